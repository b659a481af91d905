import pytest

from prism.lint import analyze
from prism.lint.rules import RULES


def examples(sort):
    return [
        pytest.param(rule.code, text, id=f"{rule.code}-{text[:40]}") for rule in RULES for text in getattr(rule, sort)
    ]


def codes(text):
    return [finding.code for finding in analyze(text).findings]


@pytest.mark.parametrize(("code", "text"), examples("fires_on"))
def test_rule_fires(code, text):
    assert code in codes(text)


@pytest.mark.parametrize(("code", "text"), examples("passes"))
def test_rule_is_silent(code, text):
    assert code not in codes(text)


def test_every_rule_has_its_own_code_and_examples_of_both_sorts():
    assert len({rule.code for rule in RULES if rule.fires_on and rule.passes}) == len(RULES) >= 20


@pytest.mark.parametrize(("code", "text"), examples("fires_on") + examples("passes"))
def test_windows_line_ends_and_curly_quotes_change_nothing(code, text):
    saved = "\ufeff" + text.replace("\n", "\r\n").replace("n't", "n’t").replace(' "', " “").replace('" ', "” ") + "\r\n"
    assert codes(saved) == codes(text)
