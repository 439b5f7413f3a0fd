"""Bridges between passages, and the chains that they make."""
