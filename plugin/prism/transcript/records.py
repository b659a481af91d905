"""A transcript's lines as records. Only the fields named here are decoded, which is what makes reading fast."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, BinaryIO

import msgspec
from msgspec import Raw, Struct

from prism import limits
from prism.errors import LimitError
from prism.text.clean import decode_json


class ToolInput(Struct, gc=False):
    """Any tool may use these names for anything, so none has a type."""

    command: Any = None
    file_path: Any = None
    notebook_path: Any = None
    pattern: Any = None
    path: Any = None
    url: Any = None
    query: Any = None
    skill: Any = None
    subagent_type: Any = None
    description: Any = None
    plan: Any = None
    run_in_background: Any = None
    server: Any = None
    content: Raw = Raw()
    old_string: Raw = Raw()
    new_string: Raw = Raw()
    prompt: Raw = Raw()
    """These four are decoded only where more than their length is needed."""


class Block(Struct, gc=False):
    type: str = ""
    text: str | None = None
    thinking: Raw = Raw()
    id: str = ""
    name: str = ""
    input: ToolInput | str | list[Any] | None = None
    tool_use_id: str = ""
    is_error: bool | None = None
    content: Raw = Raw()
    """A tool's output, which is most of a transcript and is seldom needed."""


Content = str | list[Block] | None


class CacheWrites(Struct, gc=False):
    ephemeral_1h_input_tokens: int | None = None


class ServerTools(Struct, gc=False):
    web_search_requests: int | None = None


class TokenCounts(Struct, gc=False):
    """A whole message's, or those of one of its `iterations`, which has a `type` and may have a `model`."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_creation: CacheWrites | None = None
    server_tool_use: ServerTools | None = None
    speed: str | None = None
    inference_geo: str | None = None
    iterations: "list[TokenCounts] | None" = None
    type: str | None = None
    model: str | None = None


class Diagnostics(Struct, gc=False):
    cache_miss_reason: Any = None


class Message(Struct, gc=False):
    id: str | None = None
    model: str | None = None
    content: Content = None
    usage: TokenCounts | None = None
    diagnostics: Diagnostics | None = None


class Origin(Struct, gc=False):
    kind: str = ""


class Detail(Struct, rename="camel", gc=False):
    """An attachment, a progress report or one hook's run."""

    type: str = ""
    prompt: Content = None
    command_mode: str | None = None
    origin: Origin | str | None = None
    is_meta: bool | None = None
    command: Any = None
    message: "Record | str | None" = None
    agent_id: str | None = None
    hook_event: str | None = None
    hook_name: str | None = None
    stderr: Any = None
    timed_out: bool | None = None
    files: Any = None
    filename: Any = None
    content: Raw = Raw()
    snippet: Raw = Raw()
    text: Raw = Raw()
    added_names: Any = None
    added_lines: Any = None
    added_blocks: Any = None


class Worktree(Struct, rename="camel", gc=False):
    original_cwd: str | None = None


class Quota(Struct, rename="camel", gc=False):
    rate_limit_type: Any = None
    resets_at: Any = None


class Boundary(Struct, gc=False):
    trigger: Any = None


class Record(Struct, rename="camel", gc=False):
    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    parent_uuid: str | None = None
    session_id: str | None = None
    timestamp: str | None = None
    cwd: str | None = None
    git_branch: str | None = None
    entrypoint: str | None = None
    version: str | None = None
    is_sidechain: bool | None = None
    is_meta: bool | None = None
    is_compact_summary: bool | None = None
    origin: Origin | str | None = None
    permission_mode: str | None = None
    plan_content: str | None = None
    tool_denial_kind: str | None = None
    tool_use_result: Raw = Raw()
    message: Message | str | None = None
    attachment: Detail | None = None
    data: Detail | None = None
    hook_infos: list[Detail] | None = None
    hook_errors: list[Any] | None = None
    agent_id: str | None = None
    operation: str | None = None
    content: Content = None
    command_uuid: str | None = None
    request_id: str | None = None
    pr_repository: str | None = None
    worktree_session: Worktree | None = None
    parent_call: str | None = msgspec.field(default=None, name="parentToolUseID")
    compact_metadata: Boundary | None = None
    error: Any = None
    api_error: Any = None
    quota_limits: Quota | None = None


_RECORD = msgspec.json.Decoder(Record)
_CONTENT: msgspec.json.Decoder[Content] = msgspec.json.Decoder(Content)

# A string escapes its quotes, so neither of the last two can stand inside one.
_SEAM = re.compile(rb'\x00+|(?<=\})\s*(?=\{"\w)|(?=\{"parentUuid")')
_MOST_SEAMS = 64


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    limit = limits.TRANSCRIPT_LINE_BYTES
    while line := stream.readline(limit + 1):
        if len(line) > limit:
            raise LimitError(f"{stream.name} has a line over the limit of {limit // limits.MEGABYTE} MB.")
        yield line


def parse_line(line: bytes) -> list[Record]:
    """The records on a line: nearly always one, but two writers or a crash can leave several, or none."""
    if b"{" not in line:
        return []
    try:
        return [decode_json(line, _RECORD)]
    except msgspec.ValidationError:
        return []
    except msgspec.DecodeError:
        records = []
        for piece in _SEAM.split(line.removeprefix(b"\xef\xbb\xbf"), _MOST_SEAMS):
            with suppress(msgspec.DecodeError):
                records.append(decode_json(piece, _RECORD))
        return records


def parse_time(stamp: str | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(stamp or "")
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def text_of(content: Content) -> str:
    if isinstance(content, list):
        return "\n".join(block.text for block in content if block.text)
    return content or ""


def content_of(holder: Block | Detail) -> Content:
    try:
        return decode_json(bytes(holder.content), _CONTENT)
    except msgspec.DecodeError:
        return None


def replacement_in(given: ToolInput) -> tuple[str, str]:
    """What an edit takes out and what it puts in. Both are empty where it does not say."""
    try:
        old, new = (text_of(decode_json(bytes(each), _CONTENT)) for each in (given.old_string, given.new_string))
    except msgspec.DecodeError:
        return "", ""
    return old, new


def output_of(holder: Block | Detail) -> str:
    return text_of(content_of(holder))
