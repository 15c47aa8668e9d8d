"""Classifying implicit relations (section 5.2)."""
