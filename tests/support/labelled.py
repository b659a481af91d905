"""Labelled prompts for the coach: the written cases in tests/coach/cases, and a folder of labelled transcripts."""

import json
import tarfile
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from prism.coach import Conversation
from prism.transcript import read_session
from prism.transcript.events import Prompt, Reply

CASES = Path(__file__).parents[1] / "coach" / "cases"
KINDS_OF_WEAK = {"repeat": "correction", "dump": "other"}


@dataclass(frozen=True)
class Written:
    said: tuple[str, ...]
    """User, agent, user, and so on. The last is the prompt."""
    kind: str
    reason: str | None


@dataclass(frozen=True)
class Labelled:
    label: dict
    prompt: Prompt
    context: object
    """What the coach knew when the prompt came."""


def converse(*said, project=None, manners=None):
    """A conversation that has been through user, agent, user, and so on."""
    conversation = Conversation(project, manners)
    for turn, text in enumerate(said):
        if turn % 2:
            conversation.observe(Reply(text))
        else:
            conversation.coach(Prompt(text=text))
    return conversation


def written_cases():
    cases = []
    for file in sorted(CASES.glob("*.toml")):
        for name, rows in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for row in rows:
                said = (row,) if isinstance(row, str) else tuple(row)
                if file.stem == "sound":
                    cases.append(Written(said, "task" if name == "request" else name, None))
                else:
                    kind = "correction" if name == "no_symptom" and len(said) > 1 else KINDS_OF_WEAK.get(name, "task")
                    cases.append(Written(said, kind, name))
    return cases


def rows(file):
    return [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]


def written_in(folder):
    """The written cases of a labelled folder."""
    cases = []
    for row in rows(folder / "cases.jsonl"):
        history = [text for turn in row["history"] for text in (turn["user"], turn["agent"])]
        cases.append(Written((*history, row["prompt"]), row["kind"], row["reason"]))
    return cases


def is_held_back(number):
    """Every third transcript and every third written case of a labelled folder can be left out of a fit."""
    return number % 3 == 2


def sessions_of(folder):
    """A labelled folder's sessions by file name, from transcripts/ or transcripts.tar.xz."""
    with tempfile.TemporaryDirectory() as scratch:
        transcripts = folder / "transcripts"
        if not transcripts.is_dir():
            with tarfile.open(folder / "transcripts.tar.xz") as archive:
                archive.extractall(scratch, filter="data")
            transcripts = Path(scratch) / "transcripts"
        return {file.name: session for file in sorted(transcripts.glob("*.jsonl")) if (session := read_session(file))}


def labelled_prompts(folder, sessions):
    labels = {(label["file"], label["uuid"]): label for label in rows(folder / "prompts.jsonl")}
    for name, session in sessions.items():
        conversation = Conversation()
        for event in session.opening:
            conversation.observe(event)
        for turn in session.turns:
            if label := labels.get((name, turn.prompt.uuid)):
                yield Labelled(label, turn.prompt, conversation.context)
            conversation.coach(turn.prompt)
            for event in turn.events:
                conversation.observe(event)
