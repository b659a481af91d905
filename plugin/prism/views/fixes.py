"""Fixes as `prism fixes` and `/prism:fixes` show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict

from prism.fixes.fix import Fix
from prism.fixes.savings.outcome import Outcome
from prism.fixes.verdict import Effect
from prism.store.fixes import Choice, FailureRow, Written
from prism.store.queue import Backlog
from prism.text.plural import plural
from prism.text.secrets import redact
from prism.views import periods
from prism.views.backlog import backlog_view
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim
from prism.views.savings import outcome_text, promise_text, saving_json, savings_remark

SLASH, PROGRAM = "/prism:fixes", "prism fixes"
CURE = "Set this zsh option for Claude Code's commands, which takes no tokens and leaves your own shell as it is"

_MOST_SHOWN = 15
_MOST_STALE = 10
_MOST_COUNTED = 5
_EXAMPLE_LENGTH = 110
_NOT_EXPORTED = ("key", "sign", "former_key")


@dataclass(frozen=True)
class Listing:
    fixes: Sequence[Fix]
    sessions: int
    """How many were read."""
    backlog: Backlog = Backlog()  # noqa: RUF009 - it is frozen
    is_replayed: bool = False
    """All of the history was searched for savings, and there was enough of it."""

    def json(self) -> dict[str, Any]:
        return {"fixes": list(map(fix_json, self.fixes)), "sessions": self.sessions, "waiting": self.backlog.to_read}

    def view(self, command: str = PROGRAM, *, everything: bool = False) -> Document:
        progress = backlog_view(self.backlog, scores=False)
        if not (self.sessions or self.fixes):
            return progress or [Paragraph(periods.NOTHING_READ)]
        proposed = [fix for fix in self.fixes if fix.state == "proposed"]
        counts = [fix for fix in proposed if fix.is_only_a_count]
        groups = (
            ([fix for fix in proposed if fix.kind != "stale" and not fix.is_only_a_count], _MOST_SHOWN),
            ([fix for fix in proposed if fix.kind == "stale"], _MOST_STALE),
            (counts, _MOST_COUNTED),
        )
        lines, stale, counted = (fixes if everything else fixes[:most] for fixes, most in groups)
        found = {0: "No open fix", 1: "1 open fix"}.get(count := len(proposed) - len(counts), f"{count:,} open fixes")
        document: Document = [*progress, Paragraph(f"{found}, from {plural(self.sessions, 'session')}.")]
        document += [block for fix in lines for block in _proposed(fix)]
        document += _section("Instructions that name what is gone", list(map(_stale, stale)))
        document += _section("Keeps failing, and Prism has no line for it", list(map(_counted, counted)))
        if left_out := len(proposed) - len(lines) - len(stale) - len(counted):
            document.append(Paragraph(f"{left_out} more: {command} --all"))
        document += _section("Applied", [_applied(fix, command) for fix in self.fixes if fix.state == "applied"])
        document += _section("Dismissed", [f"{fix.id}  {_name(fix)}" for fix in self.fixes if fix.state == "dismissed"])
        document += savings_remark(self.fixes, self.is_replayed)
        if not self.fixes:
            return [*document, Paragraph("A fix appears once the same avoidable failure has struck in three sessions.")]
        return [*document, Paragraph(f"{command} apply ID shows the change and asks. Also: dismiss ID, undo ID.")]


@dataclass(frozen=True)
class Proposal:
    """What `apply` would do."""

    fix: Fix
    written: Written
    real_file: str
    """With links followed."""

    def view(self) -> Document:
        fix, added = self.fix, tuple(f"+{line}" for line in self.written.added.strip().splitlines())
        if fix.by == "shell":
            return [Paragraph(f"{CURE}. Each new session gets, through CLAUDE_ENV_FILE:"), Verbatim(added)]
        file = fix.file if fix.file == self.real_file else f"{fix.file} (which is {self.real_file})"
        if fix.saving:
            private = ", which should stay out of git," * bool(fix.project)
            what = (
                f"Create {file}{private} with:" if self.written.created else f"Set in {file}, and leave all else in it:"
            )
            return [Paragraph(f"{promise_text(fix.saving)} {fix.saving.explanation}"), Paragraph(what), Verbatim(added)]
        if fix.place:
            lines = (f"-{fix.example.error}", f"+{fix.line}")
            return [Paragraph(f"Change line {self.written.line} of {file}:"), Verbatim(lines)]
        return [Paragraph(f"Create {file} with:" if self.written.created else f"Add to {file}:"), Verbatim(added)]


def fix_json(fix: Fix) -> dict[str, Any]:
    example, place, effect = fix.example, fix.place, fix.effect
    counts = effect if isinstance(effect, Effect) else None
    return {
        "id": fix.id,
        "kind": fix.kind,
        "title": fix.title,
        "project": fix.project or None,
        "projects": [each for each in fix.projects if each],
        "file": fix.file,
        "line": fix.line,
        "by": fix.by,
        "note": fix.note,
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
        "before": counts and counts.before,
        "since": counts and counts.since,
        "verdict": effect and effect.verdict,
        **saving_json(fix),
    }


def instructions_json(fixes: Sequence[Fix]) -> list[dict[str, Any]]:
    """The repeated instructions that are not written down yet, the most repeated first."""
    found = [fix for fix in fixes if fix.kind == "instruction" and fix.state == "proposed" and fix.line]
    return [
        {name: getattr(fix, name) for name in ("line", "project", "file", "sessions", "times", "sources")}
        for fix in sorted(found, key=lambda fix: (-fix.sessions, -fix.times, fix.project, fix.line))
    ]


def stored_json(failures: Sequence[FailureRow], choices: Sequence[Choice]) -> dict[str, Any]:
    """One session's rows, for `prism export`."""
    return {"failures": list(map(_failure_json, failures)), "fix_choices": list(map(_choice_json, choices))}


def cost_text(fix: Fix) -> str:
    """A sentence, or nothing where nothing is known to have been spent."""
    if fix.cost_usd is None:
        return f"It has cost about {fix.tokens:,} tokens." if fix.tokens else ""
    amount = "less than a cent" if fix.cost_usd < 0.005 else f"about ${fix.cost_usd:,.2f}"
    return f"{'Correcting it' if fix.kind == 'instruction' else 'It'} has cost {amount} at list prices."


def proof_text(fix: Fix, command: str = PROGRAM) -> str:
    if not (effect := fix.effect):
        return ""
    if isinstance(effect, Outcome):
        return outcome_text(effect, f"{command} undo {fix.id}")
    before, since = effect.before, effect.since
    counts = (
        f"Before: {before.sessions} of {plural(before.of, 'session')} that gave it a chance;"
        f" since: {since.sessions} of {since.of}."
    )
    if effect.verdict == "helped":
        return f"{counts} It helped."
    if effect.verdict == "did_not_help":
        advice = (
            "check with `prism doctor` that the plugin is on"
            if fix.by == "shell"
            else "reword the line, or mend the cause itself"
        )
        return f"{counts} It did not help: {advice}."
    if effect.is_back:
        return f"{counts} It is back in {effect.lately.sessions} of the last {effect.lately.of}."
    needed = f": it takes {effect.needed} more in which this does not happen" if effect.needed else ""
    return f"{counts} Too few to tell{needed}."


def applied_view(fix: Fix, command: str) -> Document:
    done = "Set, from the next session on." if fix.by == "shell" else f"Written to {fix.file}."
    done += " It holds from the next session on." * (fix.by == "setting")
    proof = "" if fix.kind == "stale" else f" {command} will show whether it helped."
    return [Paragraph(f"{done}{proof} To take it back: {command} undo {fix.id}")]


def dismissed_view(fix: Fix, command: str) -> Document:
    return [Paragraph(f"Dismissed: {_name(fix)}. To bring it back: {command} undo {fix.id}")]


def undone_view(was: Fix) -> Document:
    if was.state != "applied":
        return [Paragraph(f"{was.id} is no longer dismissed.")]
    taken = (
        "New sessions no longer get that option." if was.by == "shell" else f"The change to {was.file} is taken back."
    )
    return [Paragraph(taken)]


def _section(title: str, items: Sequence[str]) -> Document:
    return [Heading(title), Bullets(tuple(items))] if items else []


def _proposed(fix: Fix) -> Document:
    example = fix.example
    shown = [_short(each) for each in (example.command, example.telling) if each]
    shown = [f"{'' if at else 'Example:':8} {text}" for at, text in enumerate(shown)]
    remedy = [fix.note if fix.note else f"{_remedy(fix)}:", *([f"  {fix.line}"] if fix.line else [])]
    heading = Heading(f"{fix.id}  {fix.title}")
    if fix.saving:
        return [heading, Paragraph(_seen(fix)), Verbatim(tuple(remedy))]
    return [heading, Verbatim((_seen(fix), *shown, *remedy))]


def _remedy(fix: Fix) -> str:
    return CURE if fix.by == "shell" else f"{'Set in' if fix.by == 'setting' else 'Add to'} {fix.file}"


def _counted(fix: Fix) -> str:
    return f"{fix.id}  {fix.title}. {_seen(fix)} Example: {_short(fix.example.telling)}"


def _applied(fix: Fix, command: str) -> str:
    where = "for Claude Code's shell" if fix.by == "shell" else f"in {fix.file}"
    what = f"{fix.title}," if fix.by == "setting" else f'"{fix.line.strip()}"'
    return " ".join(filter(None, (f"{fix.id}  {what} {where}.", fix.note, proof_text(fix, command))))


def _seen(fix: Fix) -> str:
    if fix.saving:
        return f"{promise_text(fix.saving)} {fix.saving.explanation}"
    where = f" in {len(fix.projects)} projects" if len(fix.projects) > 1 else ""
    last = f", last on {periods.day(fix.last_seen)}" if fix.last_seen else ""
    times = f" ({fix.times:,} times)" if fix.kind == "hook" else ""
    return f"In {fix.sessions} of {plural(fix.of, 'session')}{where}{times}{last}. {cost_text(fix)}".strip()


def _stale(fix: Fix) -> str:
    place = fix.place
    remedy = "Apply renames it." if fix.by else "Edit it by hand."
    where = f"{fix.file}:{place.line}  {redact(place.written)}:" if place else fix.file
    return f"{fix.id}  {where} {fix.example.telling.rstrip('.')}. {remedy}"


def _name(fix: Fix) -> str:
    words = {"stale": fix.example.telling, "instruction": fix.line or fix.example.telling}.get(fix.kind)
    return _short(words).rstrip(".") if words else fix.title


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _EXAMPLE_LENGTH else f"{text[:_EXAMPLE_LENGTH]}…"


def _failure_json(row: FailureRow) -> dict[str, Any]:
    return {
        "program" if key == "task" else key: value for key, value in asdict(row).items() if key not in _NOT_EXPORTED
    }


def _choice_json(choice: Choice) -> dict[str, Any]:
    return {
        "id": choice.id,
        "kind": choice.kind,
        "state": choice.state,
        "project": choice.project or None,
        "file": choice.file,
        "line": choice.line,
        "by": choice.by,
        "at": choice.at.isoformat(),
        "written_by_prism": choice.written is not None,
    }
