"""Words, sentences and phrases of English text."""
