"""How far an analysis goes."""

from enum import IntEnum


class Depth(IntEnum):
    """Each has the layers before it, and they come out the same whether or not later ones follow."""

    UNITS = 1  # sentences and EDUs
    TREE = 2
    RELATIONS = 3
