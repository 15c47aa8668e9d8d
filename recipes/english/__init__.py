"""Rebuilds the English models. README.md gives the commands, in order."""
