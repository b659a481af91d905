"""`/prism:mute` and `prism mute`."""

from dataclasses import dataclass
from datetime import UTC, datetime

from prism.actions.options import Unmuting, read_options
from prism.coach import tips
from prism.coach.muting import Muting
from prism.errors import InputError
from prism.fixes.known import MUTE_CODE
from prism.nearest import nearest
from prism.text.quoting import quoted
from prism.text.secrets import redact
from prism.views.document import Document, Paragraph, Verbatim

CODES = {
    **tips.CODES,
    MUTE_CODE: "a known, avoidable failure has struck again",
    "limit": "a usage limit was hit since the last session began",
    "resume": "a large conversation is resumed with its cache gone",
}


@dataclass(frozen=True)
class TipState:
    code: str
    about: str
    muted: bool
    rests_until: datetime | None


def mute_command(muting: Muting, arguments: str) -> Document:
    """Carry out `/prism:mute [--undo] [CODE...]`."""
    options, names = read_options(Unmuting, arguments.replace(",", " "), "/prism:mute", "[CODE...]")
    return mute(muting, names, undo=options.undo)


def mute(muting: Muting, names: list[str], *, undo: bool) -> Document:
    """Mute the named tips or bring them back. With no name, list them all."""
    codes = [_code(name) for name in names]
    if not codes and undo:
        raise InputError("Name the tip to bring back, as in `--undo vague`.")
    if not codes:
        lines = (f"{state.code:15} {_condition(state):19} {state.about}" for state in tip_states(muting))
        return [
            Verbatim(tuple(lines)),
            Paragraph("/prism:mute CODE silences a tip, and /prism:mute --undo CODE brings it back."),
        ]
    for code in codes:
        (muting.unmute if undo else muting.mute)(code)
    if undo:
        return [Paragraph(f"Back on: {', '.join(codes)}.")]
    caution = " Credentials are still guarded, unless `hold_credentials` is off." if "risky" in codes else ""
    return [Paragraph(f"Muted: {', '.join(codes)}.{caution} To undo: /prism:mute --undo {' '.join(codes)}")]


def tip_states(muting: Muting) -> list[TipState]:
    ends = {code: muting.rests_until(code) for code in CODES}
    return [
        TipState(code, CODES[code], muting.is_muted(code), datetime.fromtimestamp(end, UTC) if end else None)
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
    close = nearest(code[:40], CODES)
    remedy = f"Did you mean `{close}`?" if close else f"The tips are: {', '.join(CODES)}."
    raise InputError(f"There is no tip {quoted(redact(name))}. {remedy}")
