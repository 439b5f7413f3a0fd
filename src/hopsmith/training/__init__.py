"""Recipes, the curriculum and the training loop."""
