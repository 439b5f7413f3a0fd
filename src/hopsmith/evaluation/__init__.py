"""Overlap scores for predictions."""
