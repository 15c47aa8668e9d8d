"""DISRPT's files: .conllu, .tok and .rels."""

from rhetora.core.document import Relation

META_PREFIX = "disrpt_"  # of the keys in `meta` that say how to write a file back


def is_row(relation: Relation) -> bool:
    """Whether a relation is a row of a .rels file, whose columns are then its `details`."""
    return "unit1_toks" in relation.details
