"""Finding connectives and their arguments in raw text (section 4)."""
