"""Reasons to refuse a ladder."""
