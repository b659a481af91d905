"""The skills, agents and MCP servers that a session was told of, and those that it used.

Each is named `skill:NAME`, `agent:NAME` or `mcp:SERVER`. Only newer clients record what they tell.
"""

import re
from collections import Counter

from prism.transcript.prompts import between
from prism.transcript.records import Block, Detail, Message, Record, ToolInput, output_of, text_of

_ENTRY = re.compile(r"(?m)^- (\S+?)(?:: |$)")
_SKILL_FOLDER = re.compile(r"\bskills/([\w.-]+)")
_RESOURCE = re.compile(r"@([\w-]+):\w+://")
_MOST = 2_000


def server_name(configured: str) -> str:
    """As it stands in the names of the server's tools."""
    return "mcp:" + re.sub(r"[^A-Za-z0-9_-]", "_", configured)


class Extensions:
    """Feed it the main thread's records, and let it note the uses in those of sub-agents."""

    def __init__(self) -> None:
        self.used: set[str] = set()
        self._lines: dict[tuple[str, str], int] = {}

    @property
    def given(self) -> dict[str, int]:
        """With the characters that leaving each out would spare."""
        sizes = Counter[str]()
        for (name, _), size in self._lines.items():
            sizes[name] += size
        return dict(sizes)

    def feed(self, record: Record) -> None:
        if record.attachment and not record.is_sidechain:
            self._note_given(record.attachment)
        self.note_uses(record.data.message if record.data and isinstance(record.data.message, Record) else record)

    def note_uses(self, record: Record) -> None:
        if not isinstance(message := record.message, Message) or len(self.used) > _MOST:
            return
        if record.type == "assistant" and isinstance(message.content, list):
            for block in message.content:
                if block.type == "tool_use":
                    self._note_call(block)
        elif record.type == "user" and (text := text_of(message.content)[:20_000]):
            if command := between(text, "command-name").lstrip("/"):
                self.used.add(_server_of(command) or f"skill:{command}")
            # The body of a skill, which an agent may be given at its start, opens with the skill's folder.
            self.used.update(f"skill:{name}" for name in _SKILL_FOLDER.findall(text, 0, 500))
            self.used.update(map(server_name, _RESOURCE.findall(text)))

    def _note_call(self, block: Block) -> None:
        given = block.input if isinstance(block.input, ToolInput) else ToolInput()
        if server := _server_of(block.name) or (isinstance(given.server, str) and server_name(given.server)):
            self.used.add(server)
        if given.skill:
            self.used.add(f"skill:{str(given.skill).lstrip('/')}")
        if given.subagent_type:
            self.used.add(f"agent:{given.subagent_type}")
        if "skills/" in (target := str(given.file_path or given.command or "")):
            self.used.update(f"skill:{name}" for name in _SKILL_FOLDER.findall(target))

    def _note_given(self, detail: Detail) -> None:
        if detail.type == "skill_listing":
            entries = _entries(output_of(detail))
            # In a list that is at its limit, the room that one leaves goes to the descriptions that were cut.
            is_full = any(text == f"- {name}" for name, text in entries) or 2 * sum(
                text.endswith("…") for _, text in entries
            ) > len(entries)
            found = [(f"skill:{name}", "", "" if is_full else text) for name, text in entries]
        elif detail.type == "agent_listing_delta":
            found = [(f"agent:{name}", "", text) for name, text in _entries("\n".join(_texts(detail.added_lines)))]
        elif detail.type == "deferred_tools_delta":
            found = [(server, tool, tool) for tool in _texts(detail.added_names) if (server := _server_of(tool))]
        elif detail.type == "mcp_instructions_delta":
            blocks = zip(_texts(detail.added_names), _texts(detail.added_blocks), strict=False)
            found = [(server_name(name), "", text) for name, text in blocks]
        else:
            return
        if len(self._lines) < _MOST:
            self._lines |= {(name, part): len(text) for name, part, text in found[:_MOST]}


def _entries(listing: str) -> list[tuple[str, str]]:
    starts = list(_ENTRY.finditer(listing))
    ends = [*(each.start() for each in starts[1:]), len(listing)]
    return [(each[1], listing[each.start() : end].strip()) for each, end in zip(starts, ends, strict=False)]


def _server_of(tool: str) -> str:
    return f"mcp:{tool[5:].partition('__')[0]}" if tool.startswith("mcp__") else ""


def _texts(value: object) -> list[str]:
    return list(map(str, value)) if isinstance(value, list) else []
