import os

from prism.transcript.events import Check, Prompt, Reply
from prism.transcript.tail import Tail
from support.transcripts import Transcript

PLENTY = 1 << 20


def said(events):
    return [event.text for event in events if isinstance(event, Prompt | Reply)]


def test_each_event_is_given_once(tmp_path):
    made = Transcript("a")
    tail = Tail(tmp_path / "a.jsonl")
    assert tail.read(PLENTY) == []
    made.user("One").reply("Two").write(tmp_path)
    assert said(tail.read(PLENTY)) == ["One", "Two"]
    assert tail.read(PLENTY) == []
    made.user("Three").write(tmp_path)
    assert said(tail.read(PLENTY)) == ["Three"]


def test_a_half_written_result_waits_and_still_finds_its_call(tmp_path):
    path = Transcript().user("Go").bash("pytest").write(tmp_path)
    whole, tail = path.read_bytes(), Tail(path)
    path.write_bytes(whole[:-30])
    assert Check("test", "pytest", True) not in tail.read(PLENTY)
    path.write_bytes(whole)
    assert Check("test", "pytest", True) in tail.read(PLENTY)


def test_only_the_end_of_a_long_file_is_read(tmp_path):
    path = Transcript().user("Old").read("a.py", "x" * 50_000).reply("New").write(tmp_path)
    assert said(Tail(path).read(2_000)) == ["New"]


def test_a_file_that_shrank_is_read_afresh(tmp_path):
    tail = Tail(Transcript("a").user("One").reply().write(tmp_path))
    tail.read(PLENTY)
    Transcript("a").user("Anew").write(tmp_path)
    assert said(tail.read(PLENTY)) == ["Anew"]


def test_what_is_not_a_file_gives_nothing(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert [Tail(path).read(PLENTY) for path in (tmp_path / "pipe", tmp_path, "a\0b")] == [[], [], []]
