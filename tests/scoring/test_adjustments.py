import pytest

from prism.scoring.adjustments import find_claude_md
from prism.scoring.rubric import composite
from support import sessions
from support.sessions import REQUEST, work
from support.transcripts import Transcript


def amounts(score):
    return {adjustment.name: adjustment.amount for adjustment in score.adjustments}


def test_a_sound_session_of_several_turns_has_none(score):
    found = score(sessions.sound())
    assert (found.adjustments, found.metrics) == ((), found.raw_metrics)


@pytest.mark.parametrize(("corrections", "amount"), [(1, -0.25), (3, -0.75), (6, -1)])
def test_each_correction_costs_recovery_a_quarter_up_to_one(score, corrections, amount):
    made = work(Transcript().user(REQUEST))
    for number in range(corrections):
        work(made.user(f"No, that's wrong: `total()` gives 2.6{number}"))
    found = score(made)
    assert amounts(found)["corrections"] == amount
    assert found.metrics["recovery"] == pytest.approx(found.raw_metrics["recovery"] + amount)


def test_a_retry_storm_costs_convergence_one(score):
    found = score(sessions.retry_storm())
    assert found.metrics["convergence"] == pytest.approx(found.raw_metrics["convergence"] - 1)
    assert found.composite == composite(found.metrics)


def test_one_good_turn_earns_a_bonus_that_stays_within_bounds(score):
    found = score(work(Transcript().user(REQUEST)))
    assert found.metrics["specificity"] == pytest.approx(found.raw_metrics["specificity"] + 0.5)
    assert found.metrics["convergence"] == pytest.approx(min(10, found.raw_metrics["convergence"] + 0.5))
    assert found.metrics["recovery"] is None


@pytest.mark.parametrize(
    ("ending", "earned"),
    [
        (lambda made: made.interrupt(), False),
        (lambda made: made.bash("pytest", error=True), False),
        (lambda made: made.bash("pytest", error=True).bash("ruff check"), False),
        (lambda made: made.bash("pytest", error=True).edit().bash("pytest"), True),
    ],
)
def test_the_single_turn_must_end_well(score, ending, earned):
    assert ("single_turn" in amounts(score(ending(Transcript().user(REQUEST).edit())))) is earned


@pytest.mark.parametrize(
    ("more", "due"),
    [("", True), (" and run the tests", False), (", then review your diff", False), ("，然后运行测试", False)],
)
def test_changes_with_no_check_asked_for(score, more, due):
    assert ("no_check_asked" in amounts(score(work(Transcript().user(REQUEST + more))))) is due


def test_claude_md_raises_configuration(score):
    found = score(sessions.sound(), has_claude_md=True)
    assert found.metrics["configuration"] == pytest.approx(found.raw_metrics["configuration"] + 1)


def test_instructions_are_looked_for_above_the_folder_and_unknown_where_it_is_gone(tmp_path):
    (inner := tmp_path / "shop" / "api").mkdir(parents=True)
    assert find_claude_md(str(inner)) is False
    (tmp_path / "shop" / "CLAUDE.md").write_text("Keep totals in cents.")
    assert find_claude_md(str(inner)) is True
    assert [find_claude_md(folder) for folder in ("", "/" + "x" * 5000)] == [None, None]
