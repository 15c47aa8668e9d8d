"""The 17 labels that DISRPT's corpora share since 2025, following the organisers' mapping."""

import re

from rhetora.core.errors import warn
from rhetora.core.labels import coarse
from rhetora.core.senses import sense_at

# A name that is not listed takes the label of its stem, its first two levels or its class.
_MEMBERS = {
    "alternation": "alternativa, alternative, disjunction, disjuntzioa, disyunción, expansion.alternative, "
    "expansion.disjunction, joint-disjunction",
    "attribution": "",
    "causal": "causa, causation, cause, consequence, contingency.cause, "
    "contingency.negative-cause.negresult, effect, kausa, nonvolitional-cause, "
    "nonvolitional-result, ondorioa, result, resultado, volitional-cause, volitional-result",
    "comment": "ebaluazioa, evaluación, evaluation, interpretación, interpretation, interpretazioa, "
    "topic-comment",
    "concession": "adversative-concession, arg1-as-denier, arg2-as-denier, comparison, concesión, kontzesioa",
    "condition": "alderantzizko-baldintza, arg1-as-cond, arg1-as-negcond, arg2-as-cond, arg2-as-negcond, "
    "aukera, baldintza, condición, conditional, contingency, ez-baldintzatzailea, "
    "hypothetical, otherwise, unconditional",
    "conjunction": "bateratzea, conjunción, continuation, expansion.conjunction, expansion.list, "
    "gradation, joint, konjuntzioa, list, lista, parallel, topic-change, topic-drift, "
    "topic-shift, unión",
    "contrast": "adversative, antitesia, antithesis, antítesis, arg1-as-excpt, arg1-as-subst, "
    "arg2-as-excpt, arg2-as-subst, comparison.contrast, comparison.pragmatic contrast, "
    "contraste, correction, expansion.correction, expansion.exception, "
    "expansion.substitution, kontrastea, unless",
    "elaboration": "arg1-as-detail, arg1-as-instance, arg2-as-detail, arg2-as-instance, definition, "
    "definitu-gabeko elarzioa, e-elaboration, elab-addition, elab-aspect, elab-definition, "
    "elab-enumember, elab-example, elab-process_step, elaboración, elaborazioa, example, "
    "expansion, parenthetical",
    "explanation": "contingency.cause+belief, contingency.cause+speechact, contingency.pragmatic cause, "
    "ebidentzia, evidence, evidencia, exp-evidence, exp-reason, justificación, "
    "justifikazioa, justify, motibazioa, motivación, motivation, reason",
    "frame": "background, bg-compare, bg-general, bg-goal, context-background, fondo, testuingurua",
    "mode": "analogy, arg1-as-manner, arg2-as-manner, comparison.similarity, expansion.manner, "
    "manner, means, medio, metodoa, preference, proportion, similarity",
    "organization": "findings, interrupted, laburpena, preparación, preparation, prestatzea, progression, "
    "resumen, summary, textual-organization, textualorganization",
    "purpose": "ahalbideratzea, arg1-as-goal, arg2-as-goal, capacitación, contingency.goal, "
    "contingency.purpose, enablement, goal, helburua, propósito",
    "query": "acknowledgement, arazo-soluzioa, clarification_question, confirmation-q, hypophora, "
    "problem-solution, q_elab, question-answer, question_answer_pair, rhetorical-question, "
    "solución, solutionhood, statement-response, topic",
    "reformulation": "birformulazioa, conclusion, equivalence, expansion.equivalence, expansion.restatement, "
    "reformulación, repetition, restatement",
    "temporal": "circumstance, circunstancia, context-circumstance, flashback, inverted-sequence, "
    "joint-sequence, narration, precedence, secuencia, sekuentzia, sequence, succession, "
    "synchronous, temploc, zirkunstantzia",
}
_SHARED = {name: label for label, names in _MEMBERS.items() for name in (label, *names.split(", ")) if name}
_ENDING = re.compile(r"(?:-(?:e|n|s|m|mn|nn)|mult|\*)+$")  # treebanks mark embedding and nuclearity so


def old_label(name: str) -> str:
    """The label before 2025: a sense's first two levels, or a relation's class."""
    return sense_at(name.lower(), 2) if "." in name else coarse(name.lower())


def shared_label(name: str) -> str:
    """A name that DISRPT does not know is only put in lower case, with a warning."""
    name = name.lower()
    stem = _ENDING.sub("", name)
    two_levels = sense_at(stem, 2)
    for key in (name, stem, two_levels, two_levels.split("+")[0], re.split("[.-]", stem)[0]):
        if key in _SHARED:
            return _SHARED[key]
    if name:
        warn(f"none of DISRPT's 17 labels stands for {name!r}; it is written as it is")
    return name
