"""What a change of setting would save, and what it has saved."""

from collections.abc import Sequence
from typing import Any

from prism.fixes.fix import Fix
from prism.fixes.savings.kind import LEAST_SHARE
from prism.fixes.savings.outcome import FEWEST_SESSIONS, Outcome, Saving, Shift
from prism.text.plural import plural
from prism.views.document import Document, Paragraph


def dollars(usd: float) -> str:
    return f"${usd:,.2f}"


def dollar_range(low: float, high: float) -> str:
    ends = (f"${each:,.0f}" if low >= 10 else dollars(each) for each in (low, high))
    return " to ".join(dict.fromkeys(ends))


def saving_json(fix: Fix) -> dict[str, Any]:
    """The keys that a saving adds to a fix's, or changes."""
    outcome = fix.effect if isinstance(fix.effect, Outcome) else None
    if not (saving := outcome.saved if outcome else fix.saving):
        return {"saving": None}
    figures = {name: round(getattr(saving, name), 4) for name in ("low_usd", "high_usd", "of_usd", "sessions")}
    if not outcome:
        return {"saving": figures | {"explanation": saving.explanation}}
    return {"saving": figures | {"corrections": outcome.corrections, "failed_calls": outcome.failures}}


def promise_text(saving: Saving) -> str:
    shares = " to ".join(
        dict.fromkeys(f"{100 * each / saving.of_usd:.0f}" for each in (saving.low_usd, saving.high_usd))
    )
    return (
        f"Replaying your last {plural(saving.sessions, 'session')}, it saves"
        f" {dollar_range(saving.low_usd, saving.high_usd)} at list prices: {shares}% of the"
        f" {dollar_range(saving.of_usd, saving.of_usd)} that they would cost with today's settings."
    )


def outcome_text(outcome: Outcome, undo: str) -> str:
    saved = outcome.saved
    unchanged = f"{plural(outcome.unchanged, 'session')} since did not run with it." * bool(outcome.unchanged)
    if not saved.sessions:
        causes = " An old Claude Code, a variable or another settings file can be why."
        return unchanged + causes if unchanged else "No session that began since has been read yet."
    shifts = {"Corrections": ("prompts", outcome.corrections), "Failed calls": ("calls", outcome.failures)}
    rates = [f"{name}: {_shift(shift, noun)}." for name, (noun, shift) in shifts.items() if shift.since.of]
    faults = ["it lost money"] * outcome.has_lost
    faults += [f"{name.lower()} rose clearly" for name, (_, shift) in shifts.items() if shift.has_risen]
    verdict = {
        "helped": "It helped.",
        "did_not_help": f"It did not help: {' and '.join(faults)}. To take it back: {undo}",
        "too_few": "Too few sessions to tell." if saved.sessions < FEWEST_SESSIONS else "No clear saving so far.",
    }[outcome.verdict]
    money = (
        f"In {plural(saved.sessions, 'session')} since, it {result_text(saved)} against a replay of the old setting."
    )
    return " ".join(filter(None, (money, unchanged, *rates, verdict)))


def savings_remark(fixes: Sequence[Fix], is_replayed: bool) -> Document:
    states = [fix.state for fix in fixes if fix.kind == "saving"]
    if states.count("proposed") > 1:
        return [Paragraph("Each saving is replayed alone, so together they save less than their sum.")]
    if not is_replayed or set(states) - {"applied"}:
        return []
    return [
        Paragraph(
            f"Nothing{' more' * bool(states)} to save for sure. At the low end of a replay of your sessions, neither"
            " earlier compaction, the other cache lifetime nor turning off unused skills, plugins or MCP servers saves"
            f" {LEAST_SHARE:.0%} of your spend."
        )
    ]


def result_text(saved: Saving) -> str:
    low, high = round(saved.low_usd, 2), round(saved.high_usd, 2)
    if low == high == 0:
        return "made no difference"
    if low >= 0:
        return f"saved {dollar_range(abs(low), high)} of {dollar_range(saved.of_usd, saved.of_usd)}"
    if high <= 0:
        return f"cost {dollar_range(abs(high), -low)} more"
    return f"came out between {dollars(-low)} lost and {dollars(high)} saved"


def _shift(shift: Shift, noun: str) -> str:
    before, since = shift.before, shift.since
    earlier = f"{before.share:.1%} of {before.of:,} {noun} before, " if before.of else ""
    return f"{earlier}{since.share:.1%} of {since.of:,}{f' {noun}' * (not earlier)} since"
