import pytest

from prism.lint.analysis import CODES, analyze
from prism.lint.rules import RULES
from prism.lint.staleness import EXAMPLE_PROJECT
from prism.lint.survey import survey
from support.repositories import write


def examples(sort):
    return [pytest.param(rule, text, id=f"{rule.code}-{text[:40]}") for rule in RULES for text in getattr(rule, sort)]


@pytest.fixture
def codes(tmp_path):
    """The findings on a rule's example, in a kind of file that the rule reads."""

    def find(rule, text):
        if "prompt" in rule.kinds:
            return [finding.code for finding in analyze(text).findings]
        name = "CLAUDE.md" if "instructions" in rule.kinds else ".claude/skills/deploy/SKILL.md"
        write(tmp_path, {**EXAMPLE_PROJECT, ".claude/rules/other.md": rule.beside, name: text})
        target = survey([str(tmp_path / name)]).targets[0]
        found = analyze(target.parsed, surroundings=target.surroundings, wording=CODES)
        return [finding.code for finding in found.findings]

    return find


@pytest.mark.parametrize(("rule", "text"), examples("fires_on"))
def test_rule_fires(codes, rule, text):
    assert rule.code in codes(rule, text)


@pytest.mark.parametrize(("rule", "text"), examples("passes"))
def test_rule_is_silent(codes, rule, text):
    assert rule.code not in codes(rule, text)


def test_every_rule_has_its_own_code_and_examples_of_both_sorts():
    assert len({rule.code for rule in RULES if rule.fires_on and rule.passes}) == len(RULES) >= 26


@pytest.mark.parametrize(("rule", "text"), examples("fires_on") + examples("passes"))
def test_windows_line_ends_and_curly_quotes_change_nothing(codes, rule, text):
    saved = "\ufeff" + text.replace("\n", "\r\n").replace("n't", "n’t").replace(' "', " “").replace('" ', "” ") + "\r\n"
    assert codes(rule, saved) == codes(rule, text)
