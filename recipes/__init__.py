"""How each shipped model is rebuilt. These are not part of the wheel."""
