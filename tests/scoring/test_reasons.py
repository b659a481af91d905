"""The evidence record, over made-up sessions of every shape and for both scorers."""

import random

import msgspec
import pytest

from prism.coach.conversation import replay
from prism.judge.answer import Answer, score_of
from prism.scoring.heuristic import score_session
from prism.scoring.notes import KINDS
from prism.scoring.result import Note, Score
from prism.scoring.rubric import ANTI_PATTERNS, MEANINGS, METRICS
from prism.scoring.weights import WEIGHTS
from prism.transcript.reader import read_session
from prism.views.score.session import evidence_lines
from support import sessions
from support.evidence import breaches
from support.judge_api import answer
from support.sessions import REQUEST, work
from support.transcripts import Transcript

PROMPTS = [
    REQUEST,
    "yes",
    "commit",
    "CI passed",
    "make it better",
    "still broken, fix it",
    "No, that's wrong: `total()` gives 2.67",
    "Why not integers? Review the diff",
    "Also add a CSV export to reports.py.\r\nFrom now on use tabs",
    "合計を直して、テストを実行してください。" * 30,
    "\x1b[2JWrite a mailer\twith token ghp_" + "Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2" + ", then run the tests",
    "Write a Terraform module for the staging bucket. " + "It holds the logs. " * 200 + "Then run the build.",
    "Implement the following plan:\n\n# Port the router\n\n1. Move the handlers",
]
ACTIONS = [
    lambda made: made.edit(),
    lambda made: made.edit("/work/shop/README.md"),
    lambda made: [made.edit(f"/work/shop/api/{number}.py") for number in range(6)],
    lambda made: [made.read(f"/work/shop/{number}.py") for number in range(24)],
    lambda made: [made.bash("pythn x.py", "not found", error=True) for _ in range(3)],
    lambda made: made.bash("pytest", "9 passed"),
    lambda made: made.bash("pytest", "1 failed", error=True),
    lambda made: made.bash("ruff check"),
    lambda made: made.bash("git commit -am Work"),
    lambda made: made.sub_agent("Review the change"),
    lambda made: made.reply(context=made.context + 90_000),
    lambda made: made.refuse("Edit", reason="why not run the tests first?"),
    lambda made: made.interrupt(),
]


def made_up(seed):
    dice, made = random.Random(seed), Transcript()
    for _ in range(dice.randint(1, 6)):
        made.user(dice.choice(PROMPTS))
        for action in dice.choices(ACTIONS, k=dice.randint(0, 4)):
            action(made)
        made.reply()
    return made


@pytest.fixture
def judged(tmp_path):
    def run(made, **said):
        session = read_session(made.write(tmp_path))
        parsed = Answer.model_validate(answer() | said)
        found = score_of(parsed, session, replay(session), None)
        assert breaches(session, found) == []
        return found

    return run


def test_the_record_the_notes_and_the_session_agree(tmp_path):
    advised = set()
    for seed, made in enumerate([*(getattr(sessions, name)() for name in ANTI_PATTERNS), *map(made_up, range(60))]):
        session = read_session(made.write(tmp_path))
        verdicts, known = replay(session), [True, False, None][seed % 3]
        found = score_session(session, verdicts, known)
        assert breaches(session, found) == [], seed
        for notes in (None, []):
            by_model = score_of(Answer.model_validate(answer(notes=notes, review=2)), session, verdicts, known)
            assert breaches(session, by_model) == [], seed
        advised |= {note.signal for note in found.notes}
    assert advised >= {"unchecked", "failing", "run"}


def test_each_metric_is_explained_and_each_note_has_a_signal():
    assert tuple(MEANINGS) == METRICS
    unweighted = {kind.name for kind in KINDS.values() if kind.signal not in WEIGHTS[kind.metric]}
    assert unweighted == {"cold"}


def test_the_view_shows_each_example_and_an_old_rows_lines(score):
    found = score(sessions.no_verification().bash("git commit -am Work"))
    shown = evidence_lines("validation", found.reasons, found.evidence)
    assert f"           turn 2: “Do the same in `refund()`” ({found.notes[0].fact})" in shown
    assert [line.strip() for line in evidence_lines("validation", {}, found.evidence)] == list(
        found.evidence["validation"]
    )


def test_a_session_with_no_fault_gets_no_advice(score):
    assert score(sessions.sound(), has_claude_md=True).notes == ()


def test_prose_is_never_told_to_end_with_a_check(score, judged):
    made = Transcript().user("Reword the opening of README.md").edit("/work/shop/README.md").reply()
    note = {"metric": "validation", "turn": 1, "advice": "Run a check.", "better_prompt": "Test it."}
    for found in (score(made), judged(made, notes=[note], anti_patterns=[{"name": "no_verification", "turns": [1]}])):
        assert (found.anti_patterns, [note for note in found.notes if note.metric == "validation"]) == ((), [])


def test_the_models_quotes_are_taken_from_the_transcript(judged):
    made = work(Transcript().user("Look at cart.py.\nIt is old. Make   TOTAL() round half up")).user("commit it")
    cited = [
        {"metric": "Specificity", "turn": 1, "quote": "make total() round"},
        {"metric": "specificity", "turn": 2, "quote": "words that nobody typed"},
    ]
    invented = {"metric": "review", "turn": 2, "quote": "ship it blind", "advice": "Look.", "better_prompt": "Show."}
    found = judged(made, citations=cited, notes=[invented])
    assert [(each.turn, each.quote) for each in found.reasons["specificity"][0].examples] == [
        (1, "Make   TOTAL() round half up")
    ]
    assert "Look." not in [note.text for note in found.notes]


def test_the_model_cannot_deny_a_check_that_ran(judged):
    assert judged(sessions.sound(), anti_patterns=[{"name": "no_verification", "turns": [1]}]).anti_patterns == ()


def test_a_score_from_before_the_record_still_opens(score):
    stored = msgspec.to_builtins(score(sessions.no_verification()))
    del stored["reasons"]
    stored["notes"] = [{"dimension": "VD", "text": "Check.", "turn": 1, "quote": "Go", "better": "Go. Test."}]
    found = msgspec.convert(stored, Score)
    assert (found.reasons, found.notes) == ({}, (Note("VD", "Check.", 1, "Go", "Go. Test."),))


@pytest.mark.parametrize("better", ["/clear, and then: add the export", "Run <your test command> first", "x" * 3_000])
def test_a_better_prompt_of_the_models_that_cannot_be_sent_is_left_out(judged, better):
    note = {"metric": "review", "turn": 1, "advice": "Look.", "better_prompt": better}
    assert [(each.text, each.better) for each in judged(sessions.sound(), notes=[note]).notes] == [("Look.", "")]


def test_what_the_transcript_shows_is_noted_whatever_the_model_says(judged):
    made = sessions.no_verification().bash("git commit -am Work")
    assert [note.kind for note in judged(made, notes=[]).notes] == ["unchecked"]
