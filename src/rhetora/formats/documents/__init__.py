"""Documents that people read, as text with its layout."""
