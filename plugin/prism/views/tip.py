"""The line under a prompt, and the one under the input box."""

from datetime import date
from pathlib import PurePath

from prism.coach.evidence import worst_lack
from prism.coach.verdict import Verdict
from prism.config import Settings
from prism.lint.live import SENT_CREDENTIAL
from prism.text.clean import printable
from prism.text.secrets import redact

_GOOD = 7


def live_line(verdict: Verdict, mode: str) -> str | None:
    """What the hook says under the `coaching` setting `mode`, if anything."""
    if mode == "off":
        return None
    parts = [_scores(verdict)] if mode == "score" and verdict.pq is not None else []
    if verdict.tip and verdict.tip.shown:
        parts.append(f"{verdict.tip.text} [{verdict.tip.code}]")
    return " ".join(printable(f"Prism: {' '.join(parts)}").split()) if parts else None


def held_notice(kind: str) -> str:
    return (
        f"Prism held this prompt back, and nothing was sent: it holds a credential ({kind}).\n"
        "Take it out, or send the same prompt again to let it through."
    )


def credential_line(kind: str) -> str:
    return f"Prism: {SENT_CREDENTIAL.format(kind=kind)} [risky]"


def late_credential_lines(kind: str, cwd: str) -> tuple[str, str]:
    """As it reads in the prompt's own session, and in another."""
    folder = printable(redact(PurePath(cwd).name))[:60]
    sent = f"held a credential ({kind}), and it has been sent. Rotate it, and name a variable instead."
    where = f"in {folder} " if folder else ""
    return (
        f"Prism: A prompt of this conversation {sent} [risky]",
        f"Prism: A prompt of another session, {where}on {date.today()}, {sent} [risky]",
    )


def model_notice(settings: Settings) -> str:
    return (
        "Prism found ANTHROPIC_API_KEY when it was installed, and uses it: a masked digest of each new session goes to "
        f"a model to be scored, for at most ${settings.daily_budget_usd:.2f} a day. "
        "To stop that: prism config set llm off"
    )


def line_under_the_box(verdict: Verdict, mode: str) -> str | None:
    """Of the prompt just sent: every PQ under `coaching = score`, and otherwise only one that drew a tip."""
    is_faulted = verdict.tip and verdict.tip.shown and verdict.tip.code == verdict.fault
    return status_line(verdict) if mode == "score" or is_faulted else None


def status_line(verdict: Verdict) -> str | None:
    """The PQ, what it is, and what a low one most lacks."""
    if verdict.pq is None:
        return None
    why = f", which {lack}" if verdict.pq < _GOOD and (lack := worst_lack(verdict.evidence)) else ""
    return f"PQ {verdict.pq:.1f}/10: the wording of your last request{why} (/prism:advisor)"


def _scores(verdict: Verdict) -> str:
    return f"PQ {verdict.pq:.1f} (specificity {verdict.specificity:.1f}, decomposition {verdict.decomposition:.1f})."
