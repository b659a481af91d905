import json
import os
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from prism import limits
from prism.errors import InputError, LimitError
from prism.transcript import reader
from prism.transcript.events import Answer, Check, Commit, Compaction, Edit, Interrupt, PlanApproved, Reply, ToolResult
from prism.transcript.reader import read_session
from prism.transcript.records import parse_line
from prism.transcript.thread import Thread
from support.hook import ROOT
from support.transcripts import Transcript


@pytest.fixture
def read(tmp_path):
    return lambda transcript: read_session(transcript.write(tmp_path))


def texts(session):
    return [turn.prompt.text for turn in session.turns]


def queue(transcript, operation, content=None):
    transcript.records.append({"type": "queue-operation", "operation": operation, "content": content})
    return transcript


def test_a_session_has_its_turns_in_order(read):
    start = datetime(2026, 3, 1, 9, tzinfo=UTC)
    made = Transcript("one", start=start).user("Fix it").edit().bash("pytest").reply("Fixed.")
    session = read(made.user("Commit").bash("git commit -m x"))
    assert (session.id, session.cwd, session.branch) == ("one", "/work/shop", "main")
    assert start < session.started < session.ended
    first, second = session.turns
    assert [event for event in first.events if isinstance(event, Edit | Check | Reply)] == [
        Edit("/work/shop/cart.py"),
        Check("test", "pytest", True),
        Reply("Fixed."),
    ]
    assert (second.number, second.all(Commit)) == (2, [Commit()])


def test_only_what_a_person_sent_starts_a_turn(read):
    made = Transcript().user("Typed").user("Scheduled", isMeta=True).user("To a sub-agent", isSidechain=True).compact()
    made.user("From a peer", origin={"kind": "peer"}).user("<task-notification>x</task-notification>").interrupt()
    made.user("<command-name>/model</command-name><command-args>opus</command-args>").command("prism:score")
    made.record("something-new", message=[1], content=5).command("ship", "to staging").user("A plan", planContent="x")
    session = read(made)
    assert [(turn.prompt.text, turn.prompt.source) for turn in session.turns] == [
        ("Typed", "typed"),
        ("/ship to staging", "command"),
        ("A plan", "plan"),
    ]
    assert session.turns[0].all(Compaction)
    assert session.turns[0].all(Interrupt)
    assert session.features == {"custom_command", "plan_mode"}


def test_clearing_is_told_from_compacting(read):
    session = read(Transcript().user("<command-name>/clear</command-name>").compact().user("Go"))
    assert session.opening == (Compaction(cleared=True), Compaction())


def test_a_turn_keeps_its_first_and_last_reply(read):
    turn = read(Transcript().user("Go").reply("First").reply("Second").edit().reply("Third").reply("Last")).turns[0]
    assert [event.text for event in turn.all(Reply)] == ["First", "Last"]
    assert len(turn.all(Edit)) == 1


def test_an_image_alone_is_a_prompt(read):
    assert read(Transcript().user([{"type": "image", "source": {}}])).turns[0].prompt.images == 1


def test_a_prompt_typed_mid_turn_counts_once_however_it_is_recorded(read):
    made = Transcript().user("Start")
    queue(queue(made, "enqueue", "Attached"), "remove", "Attached").queued("Attached")
    attached = made.parent
    queue(queue(made.reply(), "enqueue", "Rows only"), "remove").reply()
    queue(queue(made, "enqueue", "Waited"), "dequeue").user("Waited").reply()
    queue(queue(made, "enqueue", "Taken back"), "popAll").reply()
    session = read(made)
    assert texts(session) == ["Start", "Attached", "Rows only", "Waited"]
    assert session.turns[1].prompt.uuid == attached


def test_queue_rows_may_be_written_ahead_of_the_work_that_they_follow(read):
    made = Transcript().user("Start")
    removal = queue(queue(made, "enqueue", "More"), "remove").records[-1]
    removal["timestamp"] = made.bash("ls").queued("More").records[-1]["timestamp"]
    assert texts(read(made.reply())) == ["Start", "More"]


@pytest.mark.parametrize(
    ("command", "output", "error", "passed"),
    [
        ("pytest", "3 passed", False, True),
        ("pytest", "", True, False),
        ("pytest | tail", "1 failed", False, False),
        ("pytest | grep FAILED", "", True, None),
        ("pytest", "Command running in background with ID: b1", False, None),
    ],
)
def test_whether_a_check_passed(read, command, output, error, passed):
    turn = read(Transcript().user("Go").bash(command, output, error=error)).turns[0]
    assert turn.all(Check) == [Check("test", "pytest", passed)]


def test_a_check_that_the_user_ran(read):
    made = Transcript().user("Go").user("<bash-input>make test</bash-input>").user("<bash-stdout>ok</bash-stdout>")
    assert read(made).turns[0].all(Check) == [Check("test", "make test", True, by_user=True)]


def test_a_call_that_failed_or_was_refused_changed_nothing(read):
    made = Transcript().user("Go").tool("Edit", {"file_path": "/a.py"}, "No match", error=True)
    turn = read(made.refuse("Bash", {"command": "pytest"}, "use tox")).turns[0]
    assert [result.outcome for result in turn.all(ToolResult)] == ["failed", "refused"]
    assert turn.all(Answer) == [Answer("use tox", refusal=True)]
    assert turn.all(Edit) == turn.all(Check) == []


def test_dialogs(read):
    made = Transcript().user("Go").tool("AskUserQuestion", {}, 'User has answered: "Which?"="Redis". Go on.')
    turn = read(made.tool("ExitPlanMode", {"plan": "# Cache"}).refuse("ExitPlanMode").interrupt()).turns[0]
    assert turn.all(Answer) == [Answer("Redis")]
    assert turn.all(PlanApproved) == [PlanApproved("# Cache")]
    assert turn.all(Interrupt) == []


def test_usage_is_the_largest_of_each_message(read):
    made = Transcript().user("Go").assistant(*[{"type": "text", "text": "a"}] * 3, output=90).reply(output=10)
    made.records[1]["message"]["usage"] = {"output_tokens": 1}
    session = read(made)
    assert (len(session.usage), session.tokens.output, session.turns[0].tokens.output) == (2, 100, 100)


def test_a_sub_agents_tokens_and_edits_belong_to_the_turn_that_ran_it(read):
    made = Transcript().user("Hello").reply().user("Go").sub_agent("Port it", lambda agent: agent.edit().reply())
    # Some clients repeat a sub-agent's messages in the main transcript.
    made.record("progress", data={"type": "agent_progress", "message": made.sub_agents[0].records[-1]})
    session = read(made.user("Thanks").reply())
    assert [turn.tokens.output for turn in session.turns] == [50, 150, 50]
    assert [len(turn.all(Edit)) for turn in session.turns] == [0, 1, 0]
    assert sum(usage.sub_agent for usage in session.usage.values()) == 2


def test_a_rewound_branch_is_marked_and_its_tokens_count(read):
    made = Transcript().user("One").reply()
    fork_point = made.parent
    made.user("Two").reply().user("Three").reply().parent = fork_point
    session = read(made.user("Two again").reply())
    assert [turn.abandoned for turn in session.turns] == [False, True, True, False]
    assert session.tokens.output == 200


def test_history_written_twice_is_read_once(read):
    made = Transcript().user("One").reply()
    made.records *= 2
    assert texts(read(made.user("Two"))) == ["One", "Two"]


def test_prisms_own_hook_is_no_sign_of_set_up(read):
    released = '/bin/sh -c [ -r "$0" ] && . "$0"; exit 0 ${CLAUDE_PLUGIN_ROOT}/hooks/launch Stop'
    events = json.loads((ROOT / "hooks/hooks.json").read_text())["hooks"].values()
    for own in (released, *(groups[0]["hooks"][0]["command"] for groups in events)):
        assert read(Transcript().user("Go").hook(own)).features == set()
    assert read(Transcript().user("Go").hook("./format.sh")).features == {"hooks"}


DAMAGE = {
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: data.replace(b"\n", b"\n\n \n"),
    "no last line break": lambda data: data.rstrip(),
    "records on one line": lambda data: data.replace(b"\n", b"", 2),
    "runs of NUL": lambda data: data.replace(b"\n", b"\n" + b"\0" * 5000),
    "half-written last line": lambda data: data + data[:70],
    "half a record, then a whole one": lambda data: data[:70] + data,
    "raw line separator": lambda data: data.replace(b"\\u2028", "\u2028".encode()),
    "escaped NUL": lambda data: data.replace(b"Second", b"Sec\\u0000ond"),
    "deep nesting": lambda data: b'{"a":' * 100_000 + b"\n" + data,
    "values that are not records": lambda data: b'1\nnull\n[]\n"x"\n' + data,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_reads_as_the_clean_one(tmp_path, damage):
    path = Transcript().user('First\u2028line }{"a').edit().reply().user("Second").reply().write(tmp_path)
    clean = read_session(path)
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    skipped = {"deep nesting": 1, "values that are not records": 4}.get(damage, 0)
    assert read_session(path) == replace(clean, skipped_lines=skipped)


def test_lone_surrogates_and_stray_bytes_become_storable(tmp_path):
    path = Transcript().user("a\ud83d b?").bash("pytest", "\udc00 x?", error=True).write(tmp_path)
    path.write_bytes(path.read_bytes().replace(b"?", b"\xff"))
    turn = read_session(path).turns[0]
    assert turn.prompt.text == "a\ufffd b\ufffd"
    assert turn.all(ToolResult)[0].error.endswith("\ufffd x\ufffd")


@pytest.mark.parametrize("content", [b"", b"\n", b'{"type":"summary"}\n', b'{"parentUuid":nu'])
def test_a_file_with_no_request_is_no_session(tmp_path, content):
    (path := tmp_path / "a.jsonl").write_bytes(content)
    assert read_session(path) is None


@pytest.mark.parametrize("content", [b"Dear diary", b'{"a": 1}\n', Transcript().user("Go").text().encode("utf-16")])
def test_a_file_of_something_else_is_named_as_such(tmp_path, content):
    (path := tmp_path / "a.jsonl").write_bytes(content)
    with pytest.raises(InputError, match="not a Claude Code transcript"):
        read_session(path)


def test_what_is_not_a_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in (("pipe", "is not a file"), (".", "is not a file"), ("gone", "does not exist")):
        with pytest.raises(InputError, match=cause):
            read_session(tmp_path / name)


def test_a_line_past_the_limit_is_refused(tmp_path):
    path = Transcript().user("Go").write(tmp_path)
    os.truncate(path, 100 * limits.TRANSCRIPT_LINE_BYTES)
    with pytest.raises(LimitError, match="limit of 32 MB"):
        read_session(path)


def test_the_text_kept_is_bounded_and_every_turn_stays(read, monkeypatch):
    monkeypatch.setattr(reader, "_TEXT_BUDGET", 150_000)
    made = Transcript()
    for number in range(20):
        made.user(f"Paste {number}\n" + "a line of log\n" * 20_000)
    kept = texts(read(made))
    assert [text.partition("\n")[0] for text in kept] == [f"Paste {number}" for number in range(20)]
    assert sum(map(len, kept)) < 210_000


def test_records_with_no_id_or_time_still_make_a_session(tmp_path):
    (path := tmp_path / "bare.jsonl").write_text('{"type":"user","timestamp":"soon","message":{"content":"Go"}}\n')
    session = read_session(path)
    assert (session.id, session.started) == ("bare", datetime.fromtimestamp(path.stat().st_mtime, UTC))


VALUES = st.recursive(st.none() | st.booleans() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3)


@given(st.data())
def test_any_field_may_hold_anything(data):
    records = Transcript().user("Go").edit().bash("pytest", error=True).queued("More").hook().records
    place = data.draw(st.sampled_from(records))
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not isinstance(place[key], dict | list) or data.draw(st.booleans()):
            break
        place = place[key]
    place[key] = data.draw(VALUES)
    thread = Thread()
    lines = [json.dumps(record).encode() for record in [*records, *Transcript().reply("Last").records]]
    assert Reply("Last") in [event for line in lines for record in parse_line(line) for event in thread.feed(record)]
