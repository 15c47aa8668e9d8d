"""What happens to a text before any model sees it: layout, the normalised view and the language."""
