"""A folder's newest conversation, recovered from its transcript, for the advisor when it runs with no daemon."""

import re
from pathlib import Path

from prism.coach.conversation import Conversation
from prism.transcript.events import Prompt
from prism.transcript.tail import Tail

_TAIL_BYTES = 32 << 20
_MOST_TRIED = 20
# The client cuts a longer name here, and adds a hash.
_LONGEST_NAME = 200


def recover_newest(transcripts: Path, cwd: Path, conversation: Conversation) -> None:
    """Take a fresh conversation through the newest transcript of `cwd` with a prompt in it."""
    folders = [cwd, conversation.project.root] if conversation.project else [cwd]
    files = next(filter(None, (_transcripts_of(transcripts, folder) for folder in folders)), [])
    for file in files[:_MOST_TRIED]:
        events = Tail(file).read(_TAIL_BYTES)
        if any(isinstance(event, Prompt) for event in events):
            for event in events:
                if isinstance(event, Prompt):
                    conversation.recall(event)
                else:
                    conversation.observe(event)
            break


def _transcripts_of(transcripts: Path, folder: Path) -> list[Path]:
    name = re.sub(r"[^A-Za-z0-9]", "-", str(folder))
    pattern = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}*"
    files = [
        file for file in transcripts.glob(f"{pattern}/*.jsonl") if file.is_file() and not file.name.startswith("agent-")
    ]
    return sorted(files, key=lambda file: file.stat().st_mtime, reverse=True)
