"""Scores for what a user's system retrieved and answered, with no model."""
