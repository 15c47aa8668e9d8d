"""Rhetora inside other libraries."""
