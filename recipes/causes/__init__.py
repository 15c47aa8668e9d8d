"""How the confidence of a listed cause is fitted."""
