"""`/prism:mute` and `prism mute`."""

import difflib
from dataclasses import dataclass
from datetime import UTC, datetime

from prism.coach import tips
from prism.coach.manners import Manners
from prism.errors import InputError
from prism.text.quoting import quoted
from prism.text.secrets import redact
from prism.views.document import Document, Paragraph, Verbatim
from prism.work.known_fixes import MUTE_CODE

CODES = {**tips.CODES, MUTE_CODE: "a known, avoidable failure has struck again"}


@dataclass(frozen=True)
class TipState:
    code: str
    about: str
    muted: bool
    rests_until: datetime | None


def mute_command(manners: Manners, arguments: str) -> Document:
    """Carry out `/prism:mute [--undo] [CODE...]`."""
    words = arguments[:4096].replace(",", " ").split()
    return mute(manners, [word for word in words if word != "--undo"], undo="--undo" in words)


def mute(manners: Manners, names: list[str], *, undo: bool) -> Document:
    """Mute the named tips or bring them back. With no name, list them all."""
    codes = [_code(name) for name in names]
    if not codes and undo:
        raise InputError("Name the tip to bring back, as in `--undo vague`.")
    if not codes:
        lines = (f"{state.code:15} {_condition(state):19} {state.about}" for state in tip_states(manners))
        return [
            Verbatim(tuple(lines)),
            Paragraph("/prism:mute CODE silences a tip, and /prism:mute --undo CODE brings it back."),
        ]
    for code in codes:
        (manners.unmute if undo else manners.mute)(code)
    if undo:
        return [Paragraph(f"Back on: {', '.join(codes)}.")]
    caution = " Credentials are still guarded, unless `hold_credentials` is off." if "risky" in codes else ""
    return [Paragraph(f"Muted: {', '.join(codes)}.{caution} To undo: /prism:mute --undo {' '.join(codes)}")]


def tip_states(manners: Manners) -> list[TipState]:
    ends = {code: manners.rests_until(code) for code in CODES}
    return [
        TipState(code, CODES[code], manners.is_muted(code), datetime.fromtimestamp(end, UTC) if end else None)
        for code, end in ends.items()
    ]


def _condition(state: TipState) -> str:
    if state.muted:
        return "muted"
    return f"rests to {state.rests_until.astimezone():%Y-%m-%d}" if state.rests_until else "on"


def _code(name: str) -> str:
    code = name.strip("[]`'\"").lower().replace("-", "_")
    if code in CODES:
        return code
    close = difflib.get_close_matches(code[:40], CODES, n=1)
    remedy = f"Did you mean `{close[0]}`?" if close else f"The tips are: {', '.join(CODES)}."
    raise InputError(f"There is no tip {quoted(redact(name))}. {remedy}")
