"""Fixes as `prism fixes`, `/prism:fixes` and the top of `prism score` show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from prism.fixes.fix import Fix
from prism.fixes.proof import Count, sessions_needed
from prism.store.fixes import Choice, FailureRow, Written
from prism.text.plural import plural
from prism.text.secrets import redact
from prism.views import periods
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim

SLASH, PROGRAM = "/prism:fixes", "prism fixes"

_MOST_SHOWN = 15
_MOST_STALE = 10
_EXAMPLE_LENGTH = 110


@dataclass(frozen=True)
class Listing:
    fixes: Sequence[Fix]
    sessions: int
    """How many were read."""

    def json(self) -> dict[str, Any]:
        return {"fixes": [fix_json(fix) for fix in self.fixes], "sessions": self.sessions}

    def view(self, command: str = PROGRAM, *, everything: bool = False) -> Document:
        if not self.sessions:
            return [Paragraph("No session has been read yet. `prism import` reads your past ones.")]
        by_state = {
            state: [f for f in self.fixes if f.state == state] for state in ("proposed", "applied", "dismissed")
        }
        lines = [fix for fix in by_state["proposed"] if fix.kind != "stale"]
        stale = [fix for fix in by_state["proposed"] if fix.kind == "stale"]
        left_out = 0 if everything else len(lines[_MOST_SHOWN:]) + len(stale[_MOST_STALE:])
        found = {0: "No open fix", 1: "1 open fix"}.get(count := len(by_state["proposed"]), f"{count:,} open fixes")
        document: Document = [Paragraph(f"{found}, from {plural(self.sessions, 'session')}.")]
        for fix in lines if everything else lines[:_MOST_SHOWN]:
            document += _proposed(fix)
        if stale:
            shown = stale if everything else stale[:_MOST_STALE]
            document += [Heading("Instructions that name what is gone"), Bullets(tuple(map(_stale, shown)))]
        if left_out:
            document.append(Paragraph(f"{left_out} more: {command} --all"))
        if applied := by_state["applied"]:
            items = (f'{fix.id}  "{fix.line.strip()}" in {fix.file}. {proof_text(fix)}'.strip() for fix in applied)
            document += [Heading("Applied"), Bullets(tuple(items))]
        if dismissed := by_state["dismissed"]:
            document += [Heading("Dismissed"), Bullets(tuple(f"{fix.id}  {_name(fix)}" for fix in dismissed))]
        if not self.fixes:
            return [*document, Paragraph("A fix appears once the same avoidable failure has struck in three sessions.")]
        return [*document, Paragraph(f"{command} apply ID shows the change and asks. Also: dismiss ID, undo ID.")]


@dataclass(frozen=True)
class Change:
    fix: Fix
    written: Written
    real_file: str
    """With links followed."""

    def view(self) -> Document:
        fix = self.fix
        file = fix.file if fix.file == self.real_file else f"{fix.file} (which is {self.real_file})"
        if fix.place:
            lines = (f"-{fix.example.error}", f"+{fix.line}")
            return [Paragraph(f"Change line {self.written.line} of {file}:"), Verbatim(lines)]
        action = f"Create {file} with" if self.written.created else f"Add to the end of {file}"
        return [Paragraph(f"{action}:"), Verbatim((f"+{self.written.added.strip()}",))]


def fix_json(fix: Fix) -> dict[str, Any]:
    example, place = fix.example, fix.place
    return {
        "id": fix.id,
        "kind": fix.kind,
        "title": fix.title,
        "project": fix.project or None,
        "projects": [each for each in fix.projects if each],
        "file": fix.file,
        "line": fix.line,
        "state": fix.state,
        "sessions": fix.sessions,
        "of": fix.of,
        "times": fix.times,
        "cost_usd": None if fix.cost_usd is None else round(fix.cost_usd, 4),
        "tokens": fix.tokens,
        "last_seen": fix.last_seen and fix.last_seen.isoformat(),
        "example": {
            "command": example.command,
            "error": example.error,
            "session_id": example.session_id or None,
            "turn": example.turn or None,
        },
        "place": place
        and {"line": place.line, "written": redact(place.written), "replacement": redact(place.replacement) or None},
        "applied_at": fix.applied_at and fix.applied_at.isoformat(),
        "before": _count_json(fix.before),
        "since": _count_json(fix.since),
        "verdict": fix.verdict,
    }


def stored_json(failures: Sequence[FailureRow], choices: Sequence[Choice]) -> dict[str, Any]:
    """One session's rows, for `prism export`."""
    return {"failures": list(map(_failure_json, failures)), "fix_choices": list(map(_choice_json, choices))}


def best_fix_view(fixes: Sequence[Fix]) -> Document:
    """Of fixes as `ranked` gives them."""
    proposed = [fix for fix in fixes if fix.state == "proposed" and fix.line and fix.kind != "stale"]
    if not proposed:
        return []
    best, others = proposed[0], len(proposed) - 1
    more = f" {SLASH} lists {others} more." if others else ""
    return [
        Heading(f"Best fix: {best.title}"),
        Paragraph(f"{_seen(best)} One line in {best.file} would end it:"),
        Verbatim((best.line,)),
        Paragraph(f"{SLASH} apply {best.id} adds it.{more}"),
    ]


def cost_text(fix: Fix) -> str:
    """A sentence, or nothing where nothing is known to have been spent."""
    if fix.cost_usd is None:
        return f"It has cost about {fix.tokens:,} tokens." if fix.tokens else ""
    amount = "less than a cent" if fix.cost_usd < 0.005 else f"about ${fix.cost_usd:,.2f}"
    return f"{'Correcting it' if fix.kind == 'instruction' else 'It'} has cost {amount} at list prices."


def proof_text(fix: Fix) -> str:
    before, since = fix.before, fix.since
    if before is None or since is None:
        return ""
    counts = f"Before: {before.sessions} of {plural(before.of, 'session')}; since: {since.sessions} of {since.of}."
    if fix.verdict == "helped":
        return f"{counts} It helped."
    if fix.verdict == "did_not_help":
        return f"{counts} It did not help: reword the line, or mend the cause itself."
    needed = sessions_needed(before)
    return f"{counts} Too few sessions to tell" + (f": it takes {needed} or more." if needed > since.of else ".")


def applied_view(fix: Fix, command: str) -> Document:
    proof = "" if fix.kind == "stale" else f" {command} will count the sessions that begin from now on."
    return [Paragraph(f"Written to {fix.file}.{proof} To take it back: {command} undo {fix.id}")]


def dismissed_view(fix: Fix, command: str) -> Document:
    return [Paragraph(f"Dismissed: {_name(fix)}. To bring it back: {command} undo {fix.id}")]


def undone_view(was: Fix) -> Document:
    taken = f"The change to {was.file} is taken back. " if was.state == "applied" else ""
    return [Paragraph(f"{taken}{was.id} is proposed again.")]


def _proposed(fix: Fix) -> Document:
    example = fix.example
    if fix.kind == "instruction":
        shown = [f"Example: {_short(example.telling)}"]
    else:
        shown = [f"Example: {_short(example.command)}", f"         {_short(example.telling)}"]
    return [
        Heading(f"{fix.id}  {fix.title}"),
        Verbatim((_seen(fix), *shown, f"Add to {fix.file}:", f"  {fix.line}")),
    ]


def _seen(fix: Fix) -> str:
    where = f" in {len(fix.projects)} projects" if len(fix.projects) > 1 else ""
    last = f", last on {periods.day(fix.last_seen)}" if fix.last_seen else ""
    return f"In {fix.sessions} of {plural(fix.of, 'session')}{where}{last}. {cost_text(fix)}".strip()


def _stale(fix: Fix) -> str:
    place = fix.place
    remedy = f"Apply renames it to {redact(place.replacement)}." if place and place.replacement else "Edit it by hand."
    return f"{fix.id}  {fix.file}:{place.line if place else 1}  {fix.example.telling.rstrip('.')}. {remedy}"


def _name(fix: Fix) -> str:
    return fix.title if fix.kind == "failure" else _short(fix.example.telling if fix.place else fix.line).rstrip(".")


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _EXAMPLE_LENGTH else f"{text[:_EXAMPLE_LENGTH]}…"


def _failure_json(row: FailureRow) -> dict[str, Any]:
    return {
        "turn": row.turn,
        "tool": row.tool,
        "cause": row.cause,
        "program": row.task,
        "subject": row.subject,
        "command": row.command,
        "telling": row.telling,
        "error": row.error,
        "hidden": row.hidden,
        "worked": row.worked,
        "repair": row.repair,
        "repair_words": row.repair_words,
        "tokens": row.tokens,
        "cost_usd": row.cost_usd,
    }


def _choice_json(choice: Choice) -> dict[str, Any]:
    return {
        "id": choice.id,
        "kind": choice.kind,
        "state": choice.state,
        "project": choice.project or None,
        "file": choice.file,
        "line": choice.line,
        "at": choice.at.isoformat(),
        "written_by_prism": choice.written is not None,
    }


def _count_json(count: Count | None) -> dict[str, int] | None:
    return None if count is None else {"sessions": count.sessions, "of": count.of}
