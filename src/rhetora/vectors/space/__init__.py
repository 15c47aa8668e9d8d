"""From counts to word vectors (section 3)."""
