"""Joining the claims that say the same, and weighing what they say together."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import exp, log

from rhetora.core.document import Document
from rhetora.core.spans import Range, Spans
from rhetora.text.ranges import overlap
from rhetora.uses.causes.claims import Claim, relation_claims, tree_claims
from rhetora.uses.causes.sides import Sides

# A logistic regression over `Finding.evidence`, fitted on GUM's dev split by recipes/causes/fit.py.
WEIGHTS = {
    "bias": -1.23,
    "one sentence": 0.22,
    "stated": 0.59,
    "stated odds": 1.23,
    "implicit": 0.08,
    "implicit odds": 0.59,
    "tree": 1.12,
    "tree odds": 0.24,
    "hint": 0.56,
}
_BLOCK = 256  # characters; claims are compared only with those whose cause touches the same block


@dataclass(slots=True, eq=False)
class Finding:
    """A `claim`, whose words are shown, with the `others` that agree with it."""

    claim: Claim
    in_one_sentence: bool
    others: list[Claim] = field(default_factory=list)

    @property
    def claims(self) -> list[Claim]:
        return [self.claim, *self.others]

    def evidence(self) -> dict[str, float]:
        """For each basis, 1 for having it and the log-odds of its surest claim. AltLex is weighed apart."""
        evidence = {"bias": 1.0, "one sentence": float(self.in_one_sentence)}
        for claim in sorted((each for each in self.claims if each.basis != "altlex"), key=_sureness):
            basis = claim.basis if claim.basis in ("tree", "hint", "implicit") else "stated"
            sure = min(max(_sureness(claim), 0.01), 0.99)
            evidence |= {basis: 1.0, f"{basis} odds": log(sure / (1 - sure))}
        evidence.pop("hint odds", None)  # too few to fit
        return evidence

    @property
    def confidence(self) -> float | None:
        """None for what was annotated. GUM marks few causes inside a clause, so AltLex keeps its own."""
        if self.claim.confidence is None:
            return None
        odds = sum(WEIGHTS.get(name, 0) * value for name, value in self.evidence().items())
        stated = [_sureness(claim) for claim in self.claims if claim.basis == "altlex"]
        linked = [1 / (1 + exp(-odds))] if len(stated) < len(self.claims) else []
        return round(max(stated + linked), 3)


class _Findings:
    def __init__(self) -> None:
        self.all: list[Finding] = []
        self._blocks: dict[int, list[Finding]] = defaultdict(list)

    def add(self, finding: Finding) -> None:
        self.all.append(finding)
        for block in _blocks(finding.claim.cause):
            self._blocks[block].append(finding)

    def near(self, side: Range) -> list[Finding]:
        return list(dict.fromkeys(each for block in _blocks(side) for each in self._blocks.get(block, ())))

    def like(self, cause: Range, effect: Range) -> list[Finding]:
        near = self.near(cause)
        return [each for each in near if _same(each.claim.cause, cause) and _same(each.claim.effect, effect)]


def merge(doc: Document, sides: Sides) -> list[Finding]:
    """One finding for each pair of a cause and an effect, in no order."""
    findings = _Findings()
    relations = sorted(relation_claims(doc, sides), key=lambda claim: (not claim.signal, -_sureness(claim)))
    for claim in (*relations, *tree_claims(doc, sides)):
        agreeing = [
            each for each in findings.like(claim.cause, claim.effect) if each.claim.kind == claim.kind
        ]
        for finding in agreeing:
            finding.others.append(claim)
        if not agreeing and claim.basis != "hint":
            ends = (*claim.cause, *claim.effect)
            findings.add(Finding(claim, sides.in_one_sentence(min(ends), max(ends))))
    return _without_rivals(_without_rejected(findings, doc, sides))


def _without_rejected(findings: _Findings, doc: Document, sides: Sides) -> list[Finding]:
    """In `not because A, but because B`, only B is a cause. It takes over the evidence for A.

    The sign is structural: in one sentence, two causes of one effect are set against each other.
    """
    absorbed = set()
    for turn, rejects_first in _turns(doc):
        near = [each for each in findings.near((turn - _BLOCK, turn + _BLOCK)) if each not in absorbed]
        signalled = (
            (claim.signal, claim, each)
            for each in near
            for claim in each.claims
            if claim.signal and turn <= claim.signal.start < claim.cause[1]
        )
        if not (nearest := min(signalled, key=lambda found: found[0].start, default=None)):
            continue
        signal, later, second = nearest
        earlier = (each for each in near if each.claim.cause[0] < turn and _is_alternative(each.claim, later))
        first = max(earlier, key=lambda each: each.claim.cause[0], default=None)
        if first is None or not sides.in_one_sentence(first.claim.cause[0], signal.end):
            continue
        start, end = first.claim.cause
        kept, part = (
            (later, (signal.end, later.cause[1])) if rejects_first else (first.claim, (start, min(end, turn)))
        )
        if cause := sides.trimmed(*part, Spans()):
            first.others += [first.claim, *second.claims]
            first.claim = replace(kept, cause=cause, effect=first.claim.effect)
            absorbed |= {second} - {first}
    return [finding for finding in findings.all if finding not in absorbed]


def _is_alternative(one: Claim, two: Claim) -> bool:
    return one.kind == two.kind and _same(one.effect, two.effect)


def _turns(doc: Document) -> Iterator[tuple[int, bool]]:
    """Each offset at which one thing is put in place of another, and whether the rejected one comes first."""
    for node in doc.tree or ():
        if node.relation == "adversative-antithesis" and node.role == "satellite" and node.nuclei_beside:
            nucleus = node.nuclei_beside[0]
            yield (nucleus.start, True) if node.start < nucleus.start else (node.start, False)
    for relation in doc.relations:
        if relation.arg1 and relation.arg2 and relation.has_sense("Substitution"):
            one, two = relation.arg1[0].start, relation.arg2[0].start
            yield max(one, two), (one < two) != relation.has_sense("Arg1-as-subst")


def _without_rivals(findings: list[Finding]) -> list[Finding]:
    """Where two findings read one pair of sides as different kinds, or in both directions, the surer."""
    kept = _Findings()
    for finding in sorted(findings, key=lambda each: -(each.confidence or 1)):
        cause, effect = finding.claim.cause, finding.claim.effect
        if not (kept.like(cause, effect) or kept.like(effect, cause)):
            kept.add(finding)
    return kept.all


def _sureness(claim: Claim) -> float:
    return 1.0 if claim.confidence is None else claim.confidence


def _same(one: Range, two: Range) -> bool:
    """Whether two sides share more than half of the shorter."""
    return 2 * overlap(one, two) > min(one[1] - one[0], two[1] - two[0])


def _blocks(side: Range) -> range:
    return range(side[0] // _BLOCK, side[1] // _BLOCK + 1)
