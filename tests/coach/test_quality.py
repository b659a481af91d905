import pytest

from prism.coach import Conversation
from prism.coach.lexicon import LANGUAGES, key, lexicon
from prism.transcript.events import Prompt
from support.labelled import converse, written_cases

GOOD = "In src/cart.py, make `total` skip removed items. The cart tests should pass, and don't change the API."


def pq(text):
    return converse(text).last.pq


def test_the_evidence_adds_up_to_each_score():
    scored = [verdict for case in written_cases() if (verdict := converse(*case.said).last).pq is not None]
    assert scored
    for verdict in scored:
        for metric in ("specificity", "decomposition"):
            total = sum(item.points for item in verdict.evidence if item.metric == metric)
            assert getattr(verdict, metric) == pytest.approx(min(10, max(0, total)), abs=0.01)
        assert verdict.pq == pytest.approx((verdict.specificity + verdict.decomposition) / 2)


def test_scores_follow_the_rubrics_order():
    assert pq("make it better") < 4 < pq("add pagination") < pq(GOOD)
    assert pq(GOOD) >= 8.5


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


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_of_a_word_table_can_be_matched(language):
    table = lexicon(language)
    spaced = [entry for entry in [*table.entries, *table.stems] if language not in ("zh", "ja", "ko")]
    assert table.entries
    assert [entry for entry in spaced if key(entry) != entry] == []


def test_a_slash_command_has_no_pq():
    assert Conversation().coach(Prompt(text="/commit --auto", source="command")).pq is None
