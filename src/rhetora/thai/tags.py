"""ORCHID's part-of-speech tags, and the groups of them that the parser tells apart."""

import numpy as np

GROUPS = {
    "noun": ("NCMN", "NPRP", "NTTL", "NLBL", "FIXN"),
    "pronoun": ("PPRS", "PDMN", "PNTR"),
    "verb": ("VACT", "VSTA", "VATT"),
    "auxiliary": ("XVBM", "XVAM", "XVMM", "XVBB", "NEG"),
    "adverb": ("XVAE", "ADVN", "ADVI", "ADVP", "ADVS", "FIXV", "EAFF", "EITT"),
    "number": ("NCNM", "NONM", "DCNM", "DONM"),
    "classifier": ("CNIT", "CLTV", "CMTR", "CFQC", "CVBL"),
    "determiner": ("DDAN", "DDAC", "DDBQ", "DDAQ", "DIAC", "DIBQ", "DIAQ"),
    "conjunction": ("JCRG", "JCMP", "JSBR", "PREL"),
    "preposition": ("RPRE",),
    "punctuation": ("PUNC",),
}
TAGS = tuple(tag for group in GROUPS.values() for tag in group)
TAG_INDEX = {tag: index for index, tag in enumerate(TAGS)}
GROUP_OF_TAG = np.array([index for index, group in enumerate(GROUPS.values()) for _ in group])


def in_groups(*groups: str) -> np.ndarray:
    """For each tag, by its index, whether it is in one of the groups."""
    return np.isin(TAGS, [tag for group in groups for tag in GROUPS[group]])


IS_VERB = in_groups("verb")
IS_VERBAL = in_groups("verb", "auxiliary")
IS_PUNCTUATION = in_groups("punctuation")
