from datetime import UTC, datetime, timedelta

import pytest

from prism.habits import figures
from prism.habits.changes import changes
from prism.habits.prompts import tip_results
from prism.scoring import METRICS, composite
from prism.store.report import AfterTip, Scored
from prism.views.report import charts, labels


def scored(*values, **metrics):
    """One session for each value, which all its metrics have unless they are given."""
    found = []
    for day, value in enumerate(values):
        own = dict.fromkeys(METRICS, value) | metrics
        when = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=day)
        found.append(Scored(f"s{day}", "/code/shop", when, composite(own), own, "heuristic", {}, 0, 0, "", (), ()))
    return found


def test_a_mean_counts_only_the_sessions_that_gave_something_to_judge():
    means = figures.means(scored(4, 6, review=None, validation=None) + scored(9, review=None))
    assert (means["review"], means["VD"]) == (figures.Mean(None, 0), figures.Mean(9, 1))
    assert means["PQ"] == figures.Mean(6.33, 3)


def test_one_sessions_metric_does_not_halve_a_dimension():
    assert figures.means(scored(*[9] * 8, recovery=None) + scored(9, recovery=0))["IE"] == figures.Mean(8.5, 9)


@pytest.mark.parametrize(
    ("before", "after", "change", "clear"),
    [
        ([4] * 4, [8] * 20, None, False),
        ([4, 5, 4, 5, 4], [7, 8, 7, 8, 7], 3, True),
        ([1, 9, 2, 8, 5], [2, 10, 3, 9, 6], 1, False),
        ([5] * 5, [5] * 5, 0, False),
    ],
)
def test_a_change_needs_enough_sessions_and_is_clear_only_beyond_their_scatter(before, after, change, clear):
    shift = figures.shifts(scored(*before), scored(*after))["composite"]
    assert (shift.change, shift.clear) == (change, clear)


def test_a_line_needs_three_points_of_three_sessions():
    assert figures.points(scored(*[5] * 8)) == ()
    points = figures.points(scored(1, 2, 3), scored(4, 5, 6, 7, 7, 9, 9))
    assert [(point.composite, point.sessions) for point in points] == [(2, 3), (5, 3), (8, 4)]


def test_changes_are_ranked_by_what_they_would_add_to_the_score():
    sessions = scored(9, 9, configuration=2, specificity=4, review=7, context=7.5, recovery=None)
    found = changes(sessions, [], lambda session_id: [])
    assert [change.metric for change in found] == ["specificity", "configuration", "review"]
    assert found[0].gain == pytest.approx((8 - 4) / 2 * 25 / 85, abs=0.011)
    assert [example.fact for example in found[0].examples] == ["The session that began so scored 4.0."]
    assert changes(scored(8, 9), [], lambda session_id: []) == ()


@pytest.mark.parametrize(
    ("code", "next_pq", "next_code", "checked", "better"),
    [
        ("vague", 7, None, False, 1),
        ("vague", 7, "vague", False, 0),
        ("vague", 3, None, False, 0),
        ("unchecked", 9, None, False, 0),
        ("unchecked", 3, None, True, 1),
        ("new_topic", 9, None, True, 0),
    ],
)
def test_what_counts_as_better_after_a_tip(code, next_pq, next_code, checked, better):
    (result,) = tip_results([AfterTip("s", code, 4, next_pq, next_code, checked, False)])
    assert (result.followed, result.better) == (1, better)


@pytest.mark.parametrize("values", [[0, 0, 0], [10, 10, 10], [7.1, 7.2, 7.3], [0.2, 9.9, 5]])
def test_a_lines_axis_holds_its_values_and_never_magnifies_noise(values):
    scores = list(charts.line(values).rules)
    assert 0 <= scores[0] <= min(values) <= max(values) <= scores[-1] <= 10
    assert scores[-1] - scores[0] >= 3


def test_token_counts_are_short():
    shown = [labels.tokens(number) for number in (0, 999, 1000, 86_512, 999_400, 999_600, 3 * 10**12)]
    assert shown == ["0", "999", "1k", "86.5k", "999k", "1M", "3,000B"]
