"""The written cases in tests/coach/cases, and a way to put a conversation to the coach."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from prism.coach.conversation import Conversation
from prism.transcript.events import Prompt, Reply

CASES = Path(__file__).parents[1] / "coach" / "cases"
KINDS_OF_WEAK = {"repeat": "correction", "dump": "other"}


@dataclass(frozen=True)
class Written:
    said: tuple[str, ...]
    """User, agent, user, and so on. The last is the prompt."""
    kind: str
    reason: str | None


def converse(*said, project=None, muting=None, use_model=True):
    """A conversation that has been through user, agent, user, and so on."""
    conversation = Conversation(project, muting, use_model)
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
