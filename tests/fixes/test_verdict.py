"""Whether a fix helped: which sessions count, and how much it takes."""

import random
from datetime import timedelta

import pytest

from prism.fixes.verdict import Count, effect_of
from prism.views.fixes import proof_text
from support.database import own_rows, session_of, store
from support.failing import IN_WEB, WEB_LINE, days, failed, git, play, put, thrice, without_python
from support.placebo import MOMENTS, is_fooled, steady
from support.transcripts import Transcript

OBEYED = [["cd web && npm test", "3 passed"]]


def sessions(cwd, steps, start, count=1, **options):
    return [play(Transcript(cwd=cwd, start=start, **options).user("Go on"), steps) for _ in range(count)]


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("rate", [0.1, 0.3, 0.6])
def test_with_nothing_applied_it_seldom_helps(moment, rate):
    chance = random.Random(1)
    histories = [steady(chance, rate, 120) for _ in range(100)]
    fooled = [is_fooled(each, at) for each in histories if (at := MOMENTS[moment](each))]
    assert len(fooled) >= 10
    assert sum(fooled) <= len(fooled) / 20


@pytest.mark.parametrize("before", [3, 4, 10, 50])
def test_what_struck_in_every_session_and_stops_has_helped_within_fifteen(before):
    needed = effect_of([True] * before, []).needed
    assert needed <= 15
    assert [effect_of([True] * before, [False] * n).verdict for n in (needed - 1, needed)] == ["too_few", "helped"]


@pytest.mark.parametrize(
    ("before", "since", "verdict"),
    [
        ("x" * 10, "....x....." * 2, "helped"),
        ("x." * 20, "." * 14, "helped"),
        ("." * 30 + "xxxx", "." * 20, "too_few"),
        ("xxx", "xxx", "did_not_help"),
        ("x." * 20, "x..x.x.x.x.x", "did_not_help"),
        ("x." * 20, "x...x......x", "too_few"),
        ("", "x.x.x", "did_not_help"),
    ],
)
def test_a_verdict_needs_more_than_chance(before, since, verdict):
    assert effect_of(*([each == "x" for each in side] for side in (before, since))).verdict == verdict


@pytest.fixture
def project(shop):
    put(shop, {"web/package.json": "{}", "CLAUDE.md": "# Shop\n"})
    for step in ("init -q -b main", "add .", "commit -qm a"):
        git(shop, *step.split(), at=days(-30))
    return shop


@pytest.fixture
def since(listed):
    return lambda: next(fix for fix in listed() if fix.kind == "failure").effect.since


def test_only_sessions_that_gave_it_a_chance_count(project, listed, apply):
    store(*thrice(*IN_WEB, cwd=project), session_of(cwd=project))
    apply(listed()[0])
    store(
        *sessions(project, [], days(1), 5),
        session_of(cwd=project, start=days(1)),
        *sessions("/work/b", OBEYED, days(1)),
    )
    assert proof_text(listed()[0]).startswith("Before: 3 of 3 sessions that gave it a chance; since: 0 of 0. Too few")
    store(*sessions(project, OBEYED, days(2), 15))
    assert proof_text(listed()[0]).endswith("since: 0 of 15. It helped.")
    store(*sessions(project, IN_WEB, days(3), 16))
    assert "since: 16 of 31. It did not help" in proof_text(listed()[0])


def test_a_session_that_was_never_read_counts_neither_way(project, listed, apply, since):
    store(*thrice(*IN_WEB, cwd=project))
    apply(listed()[0])
    store(*sessions(project, OBEYED, days(1), 2), *sessions(project, IN_WEB, days(1)))
    own_rows("DELETE FROM prism.marks")
    assert since() == Count(0, 0)


def test_a_worktree_has_the_line_only_once_git_has_brought_it(project, home, listed, apply, since):
    git(project, "worktree", "add", "-q", tree := home / "tree", at=days(-20))
    store(*thrice(*IN_WEB, cwd=project))
    apply(listed()[0])
    store(*sessions(tree, IN_WEB, days(1), 4), *sessions(project / ".claude/worktrees/gone", IN_WEB, days(1)))
    store(*sessions(project, OBEYED, days(1)))
    assert since() == Count(0, 1)
    git(project, "commit", "-qam", "b", at=days(2))
    git(tree, "merge", "-q", "main", at=days(4))
    store(*sessions(tree, IN_WEB, days(3)), *sessions(tree, OBEYED, days(5)))
    assert since() == Count(0, 2)


def test_a_colleagues_line_counts_from_its_arrival_and_not_on_a_branch_without_it(project, listed, since):
    git(project, "worktree", "add", "-q", theirs := project.with_name("theirs"), at=days(-20))
    git(put(theirs, {"CLAUDE.md": f"# Shop\n- {WEB_LINE}\n"}), "commit", "-qam", "b", at=days(-19))
    git(project, "branch", "old")
    for step, day in (("merge -q theirs", -10), ("switch -q old", -8), ("switch -q main", -6)):
        git(project, *step.split(), at=days(day))
    store(*sessions(project, IN_WEB, days(-15), 4), *sessions(project, IN_WEB, days(-7)))
    store(*sessions(project, OBEYED, days(-9)), *sessions(project, OBEYED, days(-5)))
    (fix,) = listed()
    assert (fix.state, fix.effect.before, fix.effect.since) == ("applied", Count(4, 4), Count(0, 2))
    assert abs(fix.applied_at - days(-10)) < timedelta(minutes=5)


def test_what_the_client_recorded_that_it_loaded_decides(project, listed, apply, since):
    store(*thrice(*IN_WEB, cwd=project))
    apply(listed()[0])
    for cwd, text, steps in (
        (project, "# Shop", IN_WEB),
        (project / ".claude/worktrees/gone", f"- {WEB_LINE}", OBEYED),
    ):
        made = Transcript(cwd=cwd, start=days(1)).attach("instructions", files=[{"content": text}])
        store(play(made.user("Go on"), steps))
    assert since() == Count(0, 1)


def test_an_upgrade_of_the_client_is_no_proof(listed, apply, since):
    store(*thrice(failed("echo ===", "(eval):1: == not found")))
    apply(listed()[0])
    store(*sessions("/work/shop", [["echo ==="]], days(1), 2))
    store(*sessions("/work/shop", [["echo ==="]], days(2), 15, client="2.1.358"))
    assert since() == Count(0, 2)


def test_nor_is_installing_what_was_missing(listed, apply, since):
    store(*(without_python() for _ in range(3)))
    apply(listed()[0])
    store(*sessions("/work/shop", [["python3 a.py"]], days(1)), *sessions("/work/shop", [["python a.py"]], days(2), 15))
    assert since() == Count(0, 1)


def test_a_session_is_clean_only_if_its_own_command_got_through(project, listed, apply, since):
    store(*thrice(*IN_WEB, cwd=project))
    apply(listed()[0])
    (real,) = sessions(project, OBEYED, days(1))
    refused = Transcript(cwd=project, start=days(1)).user("Go").refuse("Bash", {"command": "npm test"})
    store(real, real.fork().user("Thanks").reply(), refused)
    for step in (["npm test --help"], failed("npm test >/dev/null", ""), failed("npm test", "sh: 1: npm: not found")):
        store(*sessions(project, [step], days(1)))
    store(*sessions(project, [failed("npm test >/dev/null", ""), *OBEYED], days(1)))
    assert since() == Count(0, 1)
    store(*sessions(project, [failed("cd web && npm test", "2 failed, 1 passed")], days(1)))
    assert since() == Count(0, 2)


def test_what_has_come_back_has_not_been_ended():
    effect = effect_of([True] * 8, [False] * 20 + [True] * 6)
    assert (effect.verdict, effect.is_back) == ("too_few", True)
