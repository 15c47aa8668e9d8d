"""Rebuilds the Thai engine's model."""
