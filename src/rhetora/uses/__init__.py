"""What a parse is for: summaries, chunks, features, dependencies and relation listings."""
