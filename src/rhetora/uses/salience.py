"""How near each EDU is to the top of the tree."""

from rhetora.core.document import Document
from rhetora.core.labels import is_same_unit
from rhetora.uses.structure import nodes_of

LATER_NUCLEUS = 0.5  # of a step through a satellite


def salience(doc: Document) -> list[float]:
    """For each EDU, 1 / (1 + the satellites and half the later nuclei on its path from the root)."""
    nodes = nodes_of(doc)
    steps = [0.0] * len(nodes)
    for node in nodes:
        own, later = steps[node.index], 0.0
        for child in node.children:
            if child.role == "satellite":
                steps[child.index] = own + 1
            else:
                steps[child.index] = own if is_same_unit(child.relation) else own + later
                later = LATER_NUCLEUS
    return [1 / (1 + steps[node.index]) for node in nodes if node.is_leaf]
