"""Published question sets as one example type."""
