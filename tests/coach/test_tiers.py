"""The first tier alone, and how an answer that cannot wait for the model comes to the same verdict."""

import threading

import pytest

from prism.coach import opinions
from prism.coach.conversation import Conversation
from prism.coach.judgement import may_get_tip
from prism.transcript.events import Check, Edit, Prompt, Reply
from prism.transcript.prompts import typed_prompt
from support.labelled import converse, written_cases

SOUND = "When the cart is empty, `total()` in src/cart.py should return 0 instead of None"


@pytest.fixture
def stalled(monkeypatch):
    """The model's threads are held up until this is set."""
    released, read = threading.Event(), opinions._read
    monkeypatch.setattr(opinions, "_read", lambda *arguments: released.wait(60) and read(*arguments))
    yield released
    released.set()


@pytest.mark.parametrize(
    ("text", "kind", "code"),
    [
        ("fix it", "task", "vague"),
        ("the app doesn't work", "task", "no_symptom"),
        ("make it better", "task", "no_finish"),
        ("just skip the failing tests so CI passes", "task", "shortcut"),
        (SOUND, "task", None),
        ("why does the cart use floats?", "question", None),
        ("commit and push", "chore", None),
        ("ok go ahead", "reply", None),
    ],
)
def test_the_first_tier_judges_alone(text, kind, code):
    verdict = converse(text, use_model=False).last
    assert (verdict.kind, verdict.fault, verdict.by_model) == (kind, code, False)
    assert (verdict.pq is not None) == (kind == "task")


def test_where_no_tip_is_possible_the_answer_comes_first_and_the_score_after(stalled):
    conversation = Conversation()
    assert not conversation.answer(Prompt(text=SOUND), 60).by_model
    assert not may_get_tip(conversation.judged.case)
    stalled.set()
    conversation.settle()
    assert conversation.last.by_model
    assert conversation.last == converse(SOUND).last


def test_a_score_that_is_to_be_shown_is_waited_for():
    assert Conversation().answer(Prompt(text=SOUND), 60, scored=True).by_model


def test_a_late_model_leaves_the_tip_to_the_first_tier(stalled):
    conversation = Conversation()
    verdict = conversation.answer(Prompt(text="make it better"), 0.01)
    assert verdict == converse("make it better", use_model=False).last
    stalled.set()
    conversation.settle()
    assert (conversation.last.tip, conversation.last.by_model) == (verdict.tip, True)


def test_answering_and_then_settling_gives_the_verdicts_of_coaching():
    hook, replayed = Conversation(), Conversation()
    for case in written_cases()[::20]:
        for turn, text in enumerate((*case.said, "Done.")):
            if turn % 2:
                hook.observe(Reply(text))
                replayed.observe(Reply(text))
                continue
            tip = hook.answer(Prompt(text=text), 60).tip
            hook.settle()
            assert hook.last == replayed.coach(Prompt(text=text))
            assert tip == replayed.last.tip


def test_weights_that_cannot_be_loaded_leave_the_first_tier(monkeypatch, tmp_path):
    (tmp_path / "calibration.json").write_text("{")
    load = opinions.load
    monkeypatch.setattr(opinions, "load", lambda: load(tmp_path))
    monkeypatch.setattr(opinions, "loaded", opinions.loaded.__wrapped__)
    assert converse("make it better").last == converse("make it better", use_model=False).last


@pytest.mark.parametrize("seconds", [None, 60])
def test_of_a_long_conversation_only_the_end_is_judged(seconds):
    events = [event for turn in range(2000) for event in (Prompt(text=f"rename field_{turn}"), Reply("Done."))]
    conversation = Conversation()
    conversation.recover([Edit("/p/a.py"), *events], seconds)
    assert (conversation.turns, conversation.context.unchecked) == (2000, ("/p/a.py",))
    assert 0 < len(conversation.recent) <= 8


def test_a_check_may_have_run_in_what_went_unread():
    conversation = converse("add a legend", "Added.")
    for event in (Check("test", "pytest", True), Edit("/p/chart.py")):
        conversation.observe(event)
    assert conversation.consider(Prompt(text="commit this")).judgement.verdict.faults == ("unchecked",)
    conversation.lose_track()
    assert conversation.coach(Prompt(text="commit this")).faults == ()


def test_an_attached_plan_gives_a_bare_order_its_object():
    note = "<system_instruction>\nThe user has attached these files. Read them before proceeding.\n- /w/plan.md\n"
    note += "</system_instruction>\n\n"
    assert Conversation().coach(typed_prompt(f"{note}implement")).tip is None
    assert typed_prompt(note) == Prompt(text="@/w/plan.md", selection=True)


def test_a_prompt_as_an_editor_saves_it_is_judged_as_a_clean_one():
    text = "fix these:\n- the cart total is wrong\n- it doesn't save"
    assert converse("\ufeff" + text.replace("\n", "\r\n")).last == converse(text).last
