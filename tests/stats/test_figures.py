from datetime import UTC, datetime, timedelta

import pytest

from prism.scoring.result import Note
from prism.scoring.rubric import METRICS, composite
from prism.stats import figures
from prism.stats.habits import habits
from prism.stats.prompts import tip_results
from prism.store.report import AfterTip, Scored
from prism.views import periods
from prism.views.report import labels


def scored(*values, notes=(), **metrics):
    """One session for each value, which all its metrics have unless they are given."""
    found = []
    for day, value in enumerate(values):
        own = dict.fromkeys(METRICS, value) | metrics
        when = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=day)
        found.append(Scored(f"s{day}", "/code/shop", when, False, 1, 0, 0, "", composite(own), own, notes=notes))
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


def test_a_mean_is_rounded_once():
    assert [f"{figures.mean([value]).value:.1f}" for value in (7.448, 7.452, 7.549)] == ["7.4", "7.5", "7.5"]


@pytest.mark.parametrize(
    ("values", "start"),
    [
        ([4, 5, 4, 5, 4, 7, 8, 7, 8, 7], "Better: 7.4 in the later half of your sessions, against 4.4"),
        ([7, 8, 7, 8, 7, 4, 5, 4, 5, 4], "Worse: 4.4"),
        ([5] * 10, "No clear change"),
        ([5] * 7, "Too few sessions to compare: that takes 10, and you have 7."),
    ],
)
def test_the_trend_is_said_in_words(values, start):
    assert periods.verdict(figures.trend(scored(*values)[::-1], None), None).startswith(start)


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


def test_projects_of_one_name_are_told_apart():
    names = labels.project_names(["/a/x/shop", "/a/y/shop", "/y/shop", "/a/blog", "/", ""])
    assert list(names.values()) == ["x/shop", "/a/y/shop", "/y/shop", "blog", "/", "Unknown project"]
    names = labels.project_names(["/Users/dev/code/shop", "/home/dev/code/shop"])
    assert list(names.values()) == ["Users/…/shop", "home/…/shop"]


def test_habits_are_the_notes_counted_with_their_cost():
    carried = Note("TU", "Text.", 2, "Go", "/clear", "context", "bloated", "carried", "it was carried", 1.25)
    by_model = Note("VD", "Look.", 2, "Go", "", "review", "model")
    found = habits([*scored(9, notes=(by_model, carried)), *scored(8, notes=(carried,))])
    assert [(each.metric, each.sessions, each.usd) for each in found] == [("context", 2, 2.5), ("review", 1, 0)]
    assert [each.examples[0].fact for each in found] == ["In that turn, it was carried.", "Look."]


def test_neither_a_low_score_nor_an_earlier_releases_note_makes_a_habit():
    assert habits(scored(2, 3, notes=(Note("VD", "Say which check.", 1, "Go", "", "validation", "unchecked"),))) == ()
