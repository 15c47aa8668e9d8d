from dataclasses import replace

import pytest

import rhetora
from rhetora.uses.likely import likely_relations
from rhetora.views import svg, terminal


def test_a_linked_implicit_relation_joins_its_explicit_one(ferry):
    explicit = ferry.relations[0]
    linked = replace(ferry.relations[1], arg2=explicit.arg2, confidence=0.6)
    assert likely_relations([explicit, linked]) == ([replace(explicit, other_senses=(linked.sense,))], 0)
    assert likely_relations([replace(explicit, confidence=0.1), linked]) == ([linked], 1)
    assert explicit.other_senses == ()


@pytest.mark.parametrize("draw", [terminal.draw, svg.render])
def test_pictures_leave_out_the_unsure_and_say_so(ferry, draw):
    ferry.tree = None
    assert "Concession" not in draw(ferry)
    assert "1 less certain relation hidden" in draw(ferry)
    assert "Concession" in draw(ferry, min_confidence=0)
    assert "hidden" not in draw(ferry, min_confidence=0)


def test_the_option_changes_pictures_and_never_a_stored_parse(command, ferry, tmp_path):
    rhetora.write(ferry, path := tmp_path / "ferry.json")
    assert "Concession" in command("convert", path, "--min-confidence", 0.3)[1]
    assert "Concession" in command("convert", path, "--to", "json")[1]
    assert "json keeps every relation" in command("convert", path, "--to", "json", "--min-confidence", 0.3)[2]


def test_however_opens_the_denial():
    [relation] = rhetora.parse("The rights ended. However, the licence may be restored.").relations
    assert relation.sense == "Comparison.Concession.Arg2-as-denier"
