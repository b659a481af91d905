"""The one screen that `prism score`, the first session's line and the report open with."""

import json
import re
from dataclasses import replace

import pytest

from prism.actions.fixes import Chooser
from prism.actions.opening import note_opening
from prism.actions.options import Scoring
from prism.actions.score import look_up
from prism.coach.muting import Muting
from prism.config import load_settings
from prism.fixes.fix import Fix
from prism.fixes.savings.outcome import Outcome, Rate, Saving, Shift
from prism.fixes.verdict import effect_of
from prism.spend.account import CAUSES
from prism.stats.habits import Habit
from prism.store.queue import Backlog
from prism.views.backlog import backlog_view
from prism.views.document import as_text
from prism.views.summary import story, summary_view
from prismd.notices import Notices
from support.billing import Billed, ago, paused_session
from support.database import database, server, store  # noqa: F401
from support.failing import without_python

pytestmark = pytest.mark.usefixtures("database")


def long_session(**options):
    made = Billed(**options).user("Move the cart's pricing into its own module")
    for number in range(120):
        made.reads(f"part_{number % 7}.py", 3_000)
    return made.reply()


@pytest.fixture
def summary(paths):
    store(*(kind(start=ago(days=day)) for day in (1, 2, 3) for kind in (long_session, without_python)))
    return look_up(paths, load_settings()).summary


def habit(kind, usd):
    return Habit("context", kind, "", 4, usd, (), kind)


def test_changes_are_ranked_by_what_is_at_stake_and_each_large_cause_has_its_remedy(summary):
    told = story(summary, "prism ")
    saving, failure = told.changes
    assert saving.title.startswith("Compact at ")
    assert (failure.title, failure.command) == (
        "Fix: `python` is not on the PATH",
        f"prism fixes apply {failure.change.id}",
    )
    assert sum(part.usd for part in told.parts) == pytest.approx(summary.statement.total_usd)
    assert (told.parts[0].cause, told.parts[0].remedy) == ("files", "less with change 1")
    assert story(replace(summary, fixes=()), "prism ").parts[0].remedy == "no remedy found"


def test_a_costly_habit_leads_and_a_second_stands_beside_its_cause(summary):
    statement = summary.statement
    statement.causes["cache_lost"] = statement.total_usd / 2
    told = story(replace(summary, habits=[habit("cold", 900), habit("carried", 1000), habit("unchecked", 0)]), "prism ")
    assert [line.title[:12] for line in told.changes] == ["Send /compac", "Compact at 2", "Fix: `python"]
    assert {part.cause: part.remedy for part in told.parts}["cache_lost"] == "partly: /compact before a long break"


def test_the_fullest_screen_fits_24_lines_of_80(summary):
    statement, shift = summary.statement, Shift(Rate(1, 9), Rate(1, 9), False)
    statement = type(statement)(98_765.43, dict.fromkeys(CAUSES, 98_765.43 / 9), (), [*statement.by_session] * 900)
    fix = dict(kind="failure", title="long " * 40, project="", file="", line="x", by="line", sessions=1234, of=5432)  # noqa: C408
    outcome = Outcome(Saving(-1234.5, 2345.6, 99_999, 200), 0, shift, shift)
    applied = [
        Fix(id="abcdef", **fix | {"kind": "saving"}, state="applied", effect=outcome),
        *(Fix(id="abcdef", **fix, state="applied", effect=effect_of([True] * 999, [True] * 999)) for _ in range(2)),
    ]
    fixes = [*(Fix(id="abcdef", **fix, cost_usd=12_345.67) for _ in range(5)), *applied]
    for listed in (fixes, fixes[:-2]):
        fullest = replace(summary, statement=statement, fixes=listed, limits_hit=120, home="/work/" + "shop" * 20)
        lines = as_text(backlog_view(Backlog(5432, 17, 17, True)) + summary_view(fullest, "/prism:")).splitlines()
        assert len(lines) <= 24
        assert [line for line in lines if len(line) > 80] == []


def test_the_score_the_spend_and_the_first_sessions_line_agree(summary, paths, prism):
    store(paused_session(240, start=ago(days=4, hours=2)))  # the period cuts it in two
    note_opening(paths, load_settings())
    top, line = prism("score").stdout.splitlines(), Notices(paths, Muting(None)).greeting()
    assert line.startswith(f"Prism is on. {top[0]}: {top[1].split()[1]} on files that were read.")
    assert re.search(r"Most worth changing: compact at .* \(would save \$", line)
    totals = {
        json.loads(prism(name, "--days", "4", "--json").stdout).get("spend", {}).get("total_usd")
        for name in ("score", "report")
    }
    spent = json.loads(prism("spend", "--days", "4", "--json").stdout)["total_usd"]
    assert list(totals) == pytest.approx([spent] * len(totals))


def test_what_an_applied_change_has_done_follows_the_open_ones(summary, paths):
    chooser = Chooser(paths, load_settings())
    chooser.apply(*chooser.preview([summary.changes[1].id]))
    text = as_text(look_up(paths, load_settings()).view())
    assert "Applied\n  -  Fix: `python` is not on the PATH\n     too early to tell: in 3 of 3 sessions before" in text
    assert text.index("Worth changing") < text.index("Applied") < text.index("PRISM")


def test_beside_one_projects_spend_a_figure_for_several_says_so(summary, paths):
    store(*(kind(cwd="/work/blog") for kind in (long_session, without_python) for _ in range(3)))
    told = story(look_up(paths, load_settings(), Scoring(project="/work/blog")).summary, "prism ")
    assert [line.figure.endswith("across 2 projects") for line in told.changes] == [True, True]
