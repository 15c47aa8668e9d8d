"""Other treebanks' relations as the sets of GUM's labels that each could be. The table is model-written."""

from dataclasses import replace

from rhetora import Document, Tree
from rhetora.core.tree import Split

OPEN = "open"  # a node that is not known, and teaches nothing

# On the left, the starts of GUM's labels. A relation that is not listed teaches only its nuclearity.
_COULD_BE = {
    "joint": "joint jointmult unión bateratzea topichange topidrift",
    "joint-list joint-other": "list lista conjunction conjunción konjuntzioa",
    "joint-sequence context-circumstance": "sequence secuencia sekuentzia temporal",
    "joint-disjunction": "disjunction disyunción disjuntzioa",
    "same-unit": "same-unit same",
    "elaboration purpose-attribute": "elaboration e-elaboration elaboración elaborazioa",
    "elaboration-additional restatement explanation-evidence": "parenthetical",
    "context-background organization-preparation": "fondo testuingurua",
    "context": "background",
    "context-circumstance": "circumstance circunstancia zirkunstantzia",
    "organization context-background": "preparation preparación prestatzea",
    "attribution": "attribution",
    "adversative": "contrast contrastmult contraste kontrastea antithesis antítesis antitesia",
    "adversative-concession": "concession concesión kontzesioa unconditional ez-baldintzatzailea",
    "adversative joint-list mode-manner": "comparison",
    "contingency": "condition condición baldintza unless "
    "alderantzizko-baldintza otherwise alternativa aukera",
    "causal": "cause causa kausa result resultado ondorioa volitional-cause nonvolitional-cause "
    "volitional-result nonvolitional-result",
    "explanation causal-cause": "reason explanation",
    "explanation": "evidence evidencia ebidentzia justify justificación justifikazioa",
    "explanation-motivation": "motivation motivación motibazioa",
    "purpose": "purpose propósito helburua",
    "purpose mode-means": "enablement capacitación ahalbideratzea",
    "mode": "means medio metodoa manner-means",
    "evaluation": "evaluation evaluation-s evaluación ebaluazioa",
    "evaluation elaboration-additional causal-result": "interpretation interpretación interpretazioa "
    "conclusion",
    "restatement": "restatement restatement-mn reformulación birformulazioa birformulazioa-nn",
    "restatement organization-heading": "summary resumen laburpena",
    "topic": "solutionhood solución arazo-soluzioa",
}
_STARTS = {name: tuple(starts.split()) for starts, names in _COULD_BE.items() for name in names.split()}


def in_gum_labels(document: Document, labels: list[str]) -> Document:
    """The document with each relation replaced by those of `labels` that it could be, with `|` between."""

    def could_be(split: Split) -> str:
        options = [label[3:] for label in labels if label[:2] == split.nuclearity]
        starts = _STARTS.get(split.relation, (split.relation,))
        return "|".join([option for option in options if option.startswith(starts)] or options)

    splits = document.tree.splits() if document.tree else []
    return with_splits(document, [split._replace(relation=could_be(split)) for split in splits])


def with_splits(document: Document, splits: list[Split]) -> Document:
    """The document with a tree that has these nodes. The links that must be added to them teach nothing."""
    by_range = {(split.first, split.stop): split for split in splits}
    stops: dict[int, list[int]] = {}
    for first, stop in by_range:
        stops.setdefault(first, []).append(stop)
    pending = [(0, len(document.edus))]
    while pending:
        first, stop = pending.pop()
        if stop - first > 1:
            middle = max((end for end in stops.get(first, ()) if end < stop), default=first + 1)
            split = by_range.setdefault((first, stop), Split(first, middle, stop, "NN", OPEN))
            pending += [(first, split.middle), (split.middle, stop)]
    tree = Tree.from_splits(by_range.values(), document.edus)
    for node in tree:
        node.added = node.relation == OPEN
    return replace(document, tree=tree)
