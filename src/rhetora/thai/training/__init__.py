"""Training the Thai segmenter on a user's own clauses."""

from rhetora.thai.training.adapt import train, train_from_paths

__all__ = ["train", "train_from_paths"]
