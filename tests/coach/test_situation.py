import pickle

import pytest

from prism.coach.conversation import Conversation, replay
from prism.transcript.events import Check, Commit, Compaction, Edit, Prompt, Reply, Usage
from prism.transcript.reader import read_session
from support.labelled import converse
from support.transcripts import Transcript

TESTS = Check("test", "pytest -q 2>&1 | tail", passed=True)
NEW_TOPIC = "Build a billing export for the accountants"


def tip_after(events, text):
    conversation = converse("add a legend to the sales chart", "The legend is below the chart.")
    for event in events:
        conversation.observe(event)
    return conversation.coach(Prompt(text=text)).tip


@pytest.mark.parametrize("text", ["commit this", "open a PR", "looks good, commit and push", "コミットして"])
def test_committing_code_edited_since_the_last_check(text):
    tip = tip_after([Edit("/p/a.py"), TESTS, Edit("/p/chart.py")], text)
    assert tip.code == "unchecked"
    assert "chart.py changed since the last check" in tip.text
    assert "`pytest -q`" in tip.text


@pytest.mark.parametrize(
    ("events", "text"),
    [
        ([Edit("/p/chart.py"), TESTS], "commit this"),
        ([Edit("/p/chart.py"), Commit()], "push"),
        ([Edit("/p/README.md", prose=True)], "commit this"),
        ([Edit("/p/chart.py")], "run the tests and commit"),
        ([Edit("/p/chart.py")], "don't commit yet"),
        ([Edit("/p/chart.py")], "did you commit?"),
    ],
)
def test_a_commit_that_needs_no_reminder(events, text):
    assert tip_after(events, text) is None


def test_a_new_topic_in_a_grown_context_gives_the_size():
    tip = tip_after([Usage(input=20_000), Usage(cache_read=130_000)], NEW_TOPIC)
    assert tip.code == "new_topic"
    assert all(part in tip.text for part in ("130k", "6 times the 20k", "/prism:fresh"))


@pytest.mark.parametrize(
    ("events", "text"),
    [
        ([Usage(input=20_000), Usage(input=130_000)], "move the legend above the sales chart"),
        ([Usage(input=20_000), Usage(input=30_000)], NEW_TOPIC),
        ([Usage(input=20_000), Usage(input=130_000, sub_agent=True)], NEW_TOPIC),
        ([Usage(input=20_000), Usage(input=130_000), Compaction(), Usage(input=25_000)], NEW_TOPIC),
    ],
)
def test_a_context_that_needs_no_clearing(events, text):
    assert tip_after(events, text) is None


def test_the_third_correction_in_a_run():
    conversation = converse("add a legend", "Added.")
    codes = []
    for text in (
        "that's wrong, it overlaps the axis",
        "still wrong, the labels are clipped",
        "no, it's broken on narrow screens now",
    ):
        codes.append(conversation.coach(Prompt(text=text)).faults)
        conversation.observe(Reply("Changed."))
    assert codes == [(), (), ("correction_run",)]


def test_what_follows_two_corrections_is_not_a_third():
    said = ["add a legend", "Added.", "wrong, it overlaps the axis", "Moved.", "no, now it is clipped", "Widened."]
    conversation = converse(*said)
    for text in ("#12 CI completed", "thanks, that did it", "commit"):
        assert conversation.coach(Prompt(text=text)).faults == ()
        conversation.observe(Reply("Good."))


def test_a_long_run_is_named_while_the_tip_about_wording_cools_down():
    said = ["the modal won't close", "Fixed.", "still broken", "Fixed.", "same thing", "Fixed.", "nope", "Fixed."]
    tip = converse(*said, "just fix it").last.tip
    assert (tip.code, tip.shown) == ("correction_run", True)


def test_the_agent_knows_nothing_after_clear_but_does_after_compact():
    assert tip_after([Compaction()], "fix it") is None
    assert tip_after([Compaction(cleared=True)], "fix it").code == "vague"


def test_replay_gives_what_the_live_conversation_gave(tmp_path):
    said = ["make it better", "Which part?", "the modal won't close", "I attached it.", "still won't close"]
    transcript = Transcript()
    for turn, text in enumerate(said):
        (transcript.reply if turn % 2 else transcript.user)(text)
    verdicts = replay(read_session(transcript.write(tmp_path)))
    assert verdicts == tuple(converse(*said).recent)
    assert verdicts[-1].tip.code == "repeat"


def test_memory_does_not_grow_with_the_conversation():
    conversation, sizes = Conversation(), []
    for turn in range(1000, 1400):
        conversation.coach(Prompt(text=f"rename field_{turn} in the parser"))
        conversation.observe(Edit(f"/p/{turn}.py"))
        conversation.observe(Reply("Done."))
        sizes.append(len(pickle.dumps((conversation.context, conversation.recent))))
    assert sizes[-1] <= sizes[100] * 1.05


def test_a_commit_is_left_alone_where_a_hook_checks_it_or_only_looks_changed():
    assert tip_after([Check("test", "pytest", True, via="hook"), Edit("/p/chart.py")], "commit this") is None
    assert tip_after([Edit("/p/chart.css"), Edit("/p/chart.py", cosmetic=True)], "commit this") is None


@pytest.mark.parametrize(
    "check", [Check("test", "gh pr checks 7", True), Check("test", "pytest a.py", True, scope=("a.py",))]
)
def test_only_a_whole_local_run_is_offered_as_the_check(check):
    assert "Ask for the tests" in tip_after([check, Edit("/p/chart.py")], "commit this").text
