"""Fuzz the transcript reader, and the scorer and digest behind it. Needs atheris.

    python tests/fuzz/transcript.py -max_total_time=120

Random bytes are seldom JSON, so most inputs choose a value in a valid transcript and put something else there.
"""

import copy
import json
import os
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["prism.transcript", "prism.scoring", "prism.judge"]):
    import msgspec

    from prism.coach.conversation import replay
    from prism.errors import InputError
    from prism.judge.digest import digest
    from prism.scoring.heuristic import score_session
    from prism.transcript.reader import read_session
    from prism.transcript.tail import Tail

from support.transcripts import Transcript

PIECES = [
    *(
        "<system-reminder>",
        "</system-reminder>",
        "<command-name>",
        "<command-message>",
        "<bash-input>",
        "<context ref=",
    ),
    *("<<E\n", "\nE", "'", '"', "|", "&&", " -C ", "uv run ", "npm ", "docker exec ", "sh -c '", "sed -i ", "cat > "),
    *(
        "user",
        "assistant",
        "tool_use",
        "tool_result",
        "remove",
        "dequeue",
        "Bash",
        "Edit",
        "Agent",
        "\ud800",
        "\0",
        " ",
    ),
    *("0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00", "git ", "python ", "+", "/", "\n", "still broken"),
]


def seed():
    made = (
        Transcript(start=datetime(2026, 1, 1, tzinfo=UTC)).user("Fix cart.py").edit().bash("pytest | tail", "1 failed")
    )
    made.record("queue-operation", operation="enqueue", content="More").record("queue-operation", operation="remove")
    made.queued("And this").refuse("Bash", {"command": "make"}, "no").interrupt().command(
        "ship", "now"
    ).hook().compact()
    return made.tool("AskUserQuestion").user("<bash-input>ls</bash-input>").user("<bash-stdout>").reply().records


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def text(data):
    count = data.ConsumeIntInRange(0, 6)
    return "".join(data.PickValueInList(PIECES) if data.ConsumeBool() else data.ConsumeUnicode(8) for _ in range(count))


def transcript(data):
    records = copy.deepcopy(SEED)
    spots = list(places(records))
    for _ in range(data.ConsumeIntInRange(1, 5)):
        holder, key = spots[data.ConsumeIntInRange(0, len(spots) - 1)]
        other = data.PickValueInList([None, True, -1, 10**30, 0.5, [], {}, [{}], data.PickValueInList(SEED)["uuid"]])
        holder[key] = text(data) if data.ConsumeBool() else other
    content = "".join(json.dumps(record) + "\n" for record in records).encode()
    at = data.ConsumeIntInRange(0, len(content))
    return content[:at] + data.ConsumeBytes(40) + content[at + data.ConsumeIntInRange(0, 40) :]


def check(raw):
    FILE.write_bytes(transcript(atheris.FuzzedDataProvider(raw)))
    Tail(FILE).read(1 << 20)
    try:
        session = read_session(FILE)
    except InputError:
        return
    if session:
        score = score_session(session, replay(session))
        assert 0 <= score.composite <= 10
        # Postgres takes neither NUL nor a lone surrogate, on which encoding fails.
        assert b"\\u0000" not in msgspec.json.encode([session, score]).replace(b"\\\\", b"")
        digest(session, 1_000).encode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HOME"] = scratch
        SEED, FILE = seed(), Path(scratch, "fuzz.jsonl")
        atheris.Setup(sys.argv, check)
        atheris.Fuzz()
