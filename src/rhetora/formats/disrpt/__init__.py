"""DISRPT's files: .conllu, .tok and .rels."""
