"""What is stored of a session, field for column."""

from datetime import datetime

from msgspec import Struct

from prism.scoring.result import Adjustment, Method, Note, Reason
from prism.store.accounts import Account


class StoredRow(Struct, frozen=True):
    """It has no `composite` and no `method` until it is scored."""

    session_id: str
    org_id: str
    developer_id: str
    project: str
    started_at: datetime
    ended_at: datetime
    scored_at: datetime
    turns: int
    composite: float | None
    metrics: dict[str, float | None]
    method: Method | None
    scorer_version: int
    fallback_reason: str | None
    coaching_notes: str
    notes: tuple[Note, ...]
    anti_patterns: tuple[str, ...]
    anti_pattern_turns: dict[str, tuple[int, ...]]
    raw_metrics: dict[str, float | None]
    adjustments: tuple[Adjustment, ...]
    evidence: dict[str, tuple[str, ...]]
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    cost_usd: float | None
    llm_model: str | None
    llm_input_tokens: int
    llm_output_tokens: int
    llm_cost_usd: float
    llm_turns: int | None
    home: str = ""
    """The one project that it counts for. `project` is the folder that it started in."""
    automated: bool = False
    cost_estimated: bool = False
    reasons: dict[str, tuple[Reason, ...]] = {}
    """Read only with a single session or for the export. The first release stored none."""


class SessionRow(StoredRow, frozen=True):
    composite: float
    method: Method


class VerdictRow(Struct, frozen=True):
    """What the second pass adds to a turn's row."""

    number: int
    checks: int
    checks_failed: int
    kind: str
    specificity: float | None
    decomposition: float | None
    pq: float | None
    tip_code: str | None = None
    tip_text: str | None = None
    tip_shown: bool = False


class TurnRow(Struct, frozen=True, kw_only=True):
    number: int
    uuid: str
    at: datetime | None
    source: str
    text: str
    kind: str = ""
    specificity: float | None = None
    decomposition: float | None = None
    pq: float | None = None
    tip_code: str | None = None
    tip_text: str | None = None
    tip_shown: bool = False
    tool_calls: int
    tool_failures: int
    edits: int
    checks: int = 0
    checks_failed: int = 0
    interrupted: bool
    compacted: bool
    abandoned: bool
    context_tokens: int
    # The database works these out, from the messages.
    inherited: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = 0


class MessageRow(Struct, frozen=True):
    turn: int
    id: int
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    cost_usd: float | None
    model: str = ""
    at: datetime | None = None
    cache_write_1h_tokens: int = 0
    fast: bool = False
    estimated: bool = False
    rewritten_usd: float = 0


class AntiPatternRow(Struct, frozen=True):
    name: str
    turns: tuple[int, ...]
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    cost_usd: float | None


class Record(Struct, frozen=True):
    """A conversation as it goes into the database, whoever scores it."""

    session_id: str
    project: str
    started_at: datetime
    ended_at: datetime
    fingerprint: str
    turns: tuple[TurnRow, ...]
    messages: tuple[MessageRow, ...]
    account: Account
    base: str = ""
    base_sure: bool = False
    repository: str = ""
    in_git: bool = False
    folders: tuple[str, ...] = ()
    automated: bool = False
