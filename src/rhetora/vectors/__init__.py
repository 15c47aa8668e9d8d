"""Connective-based word vectors and the implicit-sense classifier of Braud and Denis (2016)."""
