"""What a file is to Claude Code, told from its path."""

import sys
from pathlib import Path, PurePath
from typing import Literal

FileKind = Literal["prompt", "instructions", "rule", "skill", "command", "agent"]
"""`instructions` is a CLAUDE.md, an AGENTS.md or a file that one imports. A `prompt` is any other file."""

CLAUDE_NAMES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
AGENTS_NAMES = ("AGENTS.md", ".claude/AGENTS.md")
INSTRUCTION_NAMES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
EXTENSION_FOLDERS = ("skills", "commands", "agents")
MANAGED = Path("/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code")
FOLDER_KINDS: dict[str, FileKind] = {"rules": "rule", "commands": "command", "agents": "agent"}


def kind_of(path: PurePath | str) -> FileKind:
    path = PurePath(path)
    if path.name in INSTRUCTION_NAMES:
        return "instructions"
    if path.name == "SKILL.md":
        return "skill"
    inside = (inner.name for inner in path.parents if inner.parent.name == ".claude")
    return FOLDER_KINDS.get(next(inside, ""), "prompt") if path.suffix == ".md" else "prompt"
