import pytest

from prism.coach.conversation import Conversation
from prism.coach.evidence import BY_MODEL
from prism.transcript.events import Prompt
from support.labelled import converse, written_cases

GOOD = "In src/cart.py, make `total` skip removed items. The cart tests should pass, and don't change the API."


def pq(text):
    return converse(text).last.pq


def test_the_evidence_adds_up_to_each_score():
    scored = [verdict for case in written_cases()[::10] if (verdict := converse(*case.said).last).pq is not None]
    assert scored
    for verdict in scored:
        for metric in ("specificity", "decomposition"):
            total = sum(item.points for item in verdict.evidence if item.metric == metric)
            assert getattr(verdict, metric) == pytest.approx(min(10, max(0, total)), abs=0.01)
        assert verdict.pq == pytest.approx((verdict.specificity + verdict.decomposition) / 2)


def test_scores_follow_the_rubrics_order():
    assert pq("make it better") < 4 < pq("add pagination") < pq(GOOD)
    assert pq(GOOD) >= 7.5


def test_unrelated_goals_cost_decomposition_and_steps_do_not():
    bundle = converse("add stripe payments, migrate to postgres, and translate the site").last
    steps = converse("add a phone column, validate it, and show it on the profile page").last
    assert bundle.decomposition < 5 < 7 < steps.decomposition


@pytest.mark.parametrize(
    "nonsense",
    [
        "src/foo.py:42 `blorp()` wibble wobble",
        "banana banana src/app.ts line 42 `foo()` banana",
        "asdf `qwer` src/main.rs line 7 zxcv uiop hjkl must should",
        "purple monkey dishwasher in src/a.py line 3 `x_y` potato",
        "fix src/a.py:10 `foo()` `bar()` asdf qwer zxcv",
    ],
)
def test_names_stuffed_around_nonsense_earn_no_top_mark(nonsense):
    assert (pq(nonsense) or 0) < 7


@pytest.mark.parametrize("use_model", [True, False])
def test_keywords_in_no_order_score_below_a_plain_request(use_model):
    jumbled = "The widget should return error at line 1 in a.b only fix foo() must"
    plain = ["add a logout button to the header", "rss dates are off by one day", "make the header sticky"]
    assert converse(jumbled, use_model=use_model).last.pq < min(converse(t, use_model=use_model).last.pq for t in plain)


def test_evidence_says_what_to_mend_and_the_model_adds_one_entry():
    reasons = [item.reason for item in converse("the login is broken").last.evidence if item.metric == "specificity"]
    assert "does not say what you saw" in reasons
    assert reasons.count(BY_MODEL) <= 1
    assert "says where" in [item.reason for item in converse(GOOD).last.evidence]


def test_a_slash_command_has_no_pq():
    assert Conversation().coach(Prompt(text="/commit --auto", source="command")).pq is None
