"""What instruction files and descriptions add to every session in a folder, as a report and as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prism.text.plural import plural
from prism.views.document import Document, Heading, Paragraph, Verbatim

_LISTED = ("skill", "command", "agent")
_MOST_ROWS = 15
_WITHHELD = {
    "budget": "Listed by name alone, since the client's list of skills is full",
    "shadowed": "Hidden by another of the same name",
}


@dataclass(frozen=True)
class StartFile:
    file: str
    kind: str
    owner: str
    loading: str
    start_tokens: int
    tokens: int
    withheld: str | None = None


@dataclass(frozen=True)
class FirstRequest:
    tokens: int
    """The median, as the API counted it."""
    sessions: int


@dataclass(frozen=True)
class Month:
    days: int
    sessions: int
    requests: int
    unpriced_requests: int
    usd_per_token: float
    """What one token at the start of every request cost, over all of them."""


@dataclass(frozen=True)
class Startup:
    folder: str
    files: tuple[StartFile, ...]
    accuracy: str
    unloaded: tuple[str, ...]
    month: Month | None
    problem: str | None = None
    """Why the history could not be read."""
    first_request: FirstRequest | None = None

    @property
    def tokens(self) -> int:
        return sum(one.start_tokens for one in self.files)

    def usd(self, tokens: int) -> float | None:
        month = self.month
        return round(tokens * month.usd_per_token, 6) if month and month.unpriced_requests < month.requests else None


def startup_view(startup: Startup) -> Document:
    where = "" if startup.folder == "." else f" in {startup.folder}"
    if not startup.files:
        return [Paragraph(f"Claude Code loads no instruction file{where or ' here'}. Its /init writes a CLAUDE.md.")]
    sent = sorted((one for one in startup.files if one.start_tokens), key=lambda one: -one.start_tokens)
    rows = [(one.start_tokens, _label(one)) for one in sent[:_MOST_ROWS]]
    if rest := sent[_MOST_ROWS:]:
        rows.append((sum(one.start_tokens for one in rest), f"{plural(len(rest), 'more file')}; --json lists them"))
    tokens = f"{plural(startup.tokens, 'token')} ({startup.accuracy})"
    document: Document = [Heading(f"Instruction files and descriptions add {tokens} to every session{where}")]
    if rows:
        document.append(Verbatim(tuple(f"{count:7,}  {_dollars(startup.usd(count))}{text}" for count, text in rows)))
    return document + [Paragraph(note) for note in _notes(startup)]


def startup_data(startup: Startup) -> dict[str, Any]:
    month = startup.month
    return {
        "folder": startup.folder,
        "tokens": startup.tokens,
        "accuracy": startup.accuracy,
        "files": [{**vars(one), "usd": startup.usd(one.start_tokens)} for one in startup.files],
        "not_loaded": list(startup.unloaded),
        "first_request": startup.first_request,
        "last_month": month
        and {
            "days": month.days,
            "sessions": month.sessions,
            "requests": month.requests,
            "unpriced_requests": month.unpriced_requests,
            "usd": startup.usd(startup.tokens),
        },
    }


def _label(one: StartFile) -> str:
    name = one.file.replace(f"{Path.home()}/", "~/", 1) if one.owner == "user" else one.file
    part = "name" if one.withheld else "description"
    return f"{name} (its {part})" if one.kind in _LISTED else name


def _dollars(usd: float | None) -> str:
    return "" if usd is None else f"{f'${usd:,.2f}':>8}  "


def _whole(first: FirstRequest | None) -> str:
    rest = "Claude Code's own prompt and tools, plugins, MCP servers and your first message"
    if first is None:
        return f"That leaves out {rest}."
    tokens, sessions = plural(first.tokens, "token"), plural(first.sessions, "stored session")
    return f"The whole first request was {tokens}, at the median of {sessions}. It also holds {rest}."


def _notes(startup: Startup) -> list[str]:
    notes = []
    usd, month = startup.usd(startup.tokens), startup.month
    if month:
        history = f"{plural(month.sessions, 'session')} and {plural(month.requests, 'request')}"
        cost = "has no known price" if usd is None else f"comes to about ${usd:,.2f} at list prices, with caching"
        unpriced = f" No price is known for {plural(month.unpriced_requests, 'request')}." * bool(
            usd and month.unpriced_requests
        )
        notes.append(f"Over the {history} of the last {month.days} days, that {cost}.{unpriced}")
    elif startup.problem:
        notes.append(f"What that cost is unknown. {startup.problem}")
    notes.append(_whole(startup.first_request))
    for reason, words in _WITHHELD.items():
        if names := [one.file for one in startup.files if one.withheld == reason]:
            notes.append(f"{words}: {', '.join(names[:3])}{f' and {len(names) - 3:,} more' * (len(names) > 3)}.")
    usable = (one for one in startup.files if one.withheld not in ("off", "shadowed"))
    if later := [one for one in usable if one.loading == "demand" or one.kind in _LISTED]:
        tokens = plural(sum(one.tokens for one in later), "token")
        notes.append(f"Loaded only when needed: {plural(len(later), 'file')}, {tokens}.")
    if waiting := [one.file for one in startup.files if one.loading == "approval"]:
        notes.append(f"Imported from outside the project, and loaded once you approve: {', '.join(waiting[:5])}.")
    for name in startup.unloaded:
        notes.append(
            f"{name} is not loaded, since there is a CLAUDE.md. The line @{Path(name).name} there would load it."
        )
    return notes
