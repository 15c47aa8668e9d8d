"""Rebuilds the multilingual model. README.md gives the commands, in order."""
