"""Stages 13 to 17: a candidate for each mode, and the choice among them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from prism.lint.analysis import CODES, Analysis, Stage, analyze
from prism.lint.reading import Reading
from prism.lint.surroundings import Surroundings
from prism.optimize.blocks import remove_repeated_blocks
from prism.optimize.duplicates import remove_duplicates
from prism.optimize.edits import Change, Transform
from prism.optimize.filler import remove_filler
from prism.optimize.offers import FEWEST_TOKENS, Offer, find_offers
from prism.optimize.sections import arrange_sections, wrap_variables
from prism.optimize.verification import verify
from prism.optimize.whitespace import normalize_whitespace
from prism.project.instructions.outline import plain_lines
from prism.text.parse import Parsed, parse

Mode = Literal["conservative", "balanced", "structured"]
Goal = Literal["tokens", "quality", "balanced"]

# Each mode goes on from the result of the one before it.
_TRANSFORMS: dict[Mode, tuple[Transform, ...]] = {
    "conservative": (normalize_whitespace, remove_duplicates),
    "balanced": (remove_filler, normalize_whitespace, remove_duplicates),
    "structured": (wrap_variables, arrange_sections, remove_filler, normalize_whitespace, remove_duplicates),
}
# A file that the client loads keeps its own order, and has no variables.
_FILE_TRANSFORMS: dict[Mode, tuple[Transform, ...]] = {
    "conservative": (remove_repeated_blocks, normalize_whitespace, remove_duplicates),
    "balanced": _TRANSFORMS["balanced"],
    "structured": (),
}
_BALANCED_BUDGET = 1.15
_MOST_ROUNDS = 6


@dataclass(frozen=True)
class Candidate:
    mode: Mode | Literal["original"]
    text: str
    score: int
    tokens: int
    eligible: bool
    checks: dict[str, bool]
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Optimization:
    """`text`, here and in each candidate, is not masked."""

    text: str
    mode: Mode | Literal["original"]
    changes: tuple[Change, ...]
    candidates: tuple[Candidate, ...]
    before: Analysis
    after: Analysis
    stages: tuple[Stage, ...]
    """All seventeen."""
    offers: tuple[Offer, ...] = ()
    """For a file that the client loads: savings that are left to its author. Their lines are those of `text`."""


def optimize(
    text: str,
    *,
    mode: Mode | None = None,
    goal: Goal = "balanced",
    model: str | None = None,
    ignore: Collection[str] = (),
    surroundings: Surroundings | None = None,
) -> Optimization:
    """`mode` gives that mode's candidate if it is eligible, else the original. Without it, `goal` chooses."""
    mark = "\ufeff" * text.startswith("\ufeff")
    line_end = _line_end(text)
    plain = text.removeprefix(mark)
    original = parse(plain if line_end == "\n" else plain.replace("\r\n", "\n").replace(line_end, "\n"))
    around = surroundings or Surroundings()
    is_prompt = around.kind == "prompt"

    def analyzed(parsed: Parsed) -> Analysis:
        return analyze(parsed, model=model, ignore=ignore, surroundings=around.with_text(parsed.text), wording=CODES)

    before = analyzed(original)
    candidates = [Candidate("original", text, before.score, before.tokens.count, True, {}, ())]
    analyses = {"original": before}
    parsed, analysis = original, before
    changes: tuple[Change, ...] = ()
    for name, transforms in (_TRANSFORMS if is_prompt else _FILE_TRANSFORMS).items():
        parsed, made, settled = _settle(parsed, transforms)
        if made:
            changes = (*changes, *made)
            analysis = analyzed(parsed)
        checks = verify(original, before, parsed, analysis, may_grow=name == "structured")
        written = mark + parsed.text.replace("\n", line_end)
        eligible = settled and all(checks.values())
        candidates.append(Candidate(name, written, analysis.score, analysis.tokens.count, eligible, checks, changes))
        analyses[name] = analysis
    chosen = _choose(candidates, mode, goal)
    offers: tuple[Offer, ...] = ()
    if not is_prompt:
        chosen = chosen if mode or _is_worth_it(chosen, candidates[0]) else candidates[0]
        kept = plain_lines(chosen.text)
        offers = find_offers(Reading(parse(kept), around.with_text(kept)), model)
    stages = (*before.stages, *_stages(f"mode {mode}" if mode else f"goal {goal}", candidates, chosen))
    return Optimization(
        chosen.text, chosen.mode, chosen.changes, tuple(candidates), before, analyses[chosen.mode], stages, offers
    )


def _line_end(text: str) -> str:
    """Where CRLF and LF are mixed, each line keeps its own."""
    windows, unix = text.count("\r\n"), text.count("\n")
    return "\r" if text.count("\r") - windows > unix else "\r\n" if windows == unix > 0 else "\n"


def _is_worth_it(chosen: Candidate, original: Candidate) -> bool:
    removes_repeat = any(change.transform in ("duplicate", "block") for change in chosen.changes)
    return removes_repeat or original.tokens - chosen.tokens >= FEWEST_TOKENS


def _settle(parsed: Parsed, transforms: Sequence[Transform]) -> tuple[Parsed, list[Change], bool]:
    """Repeat until nothing changes, since one removal can lay bare another, and a second run must find nothing."""
    changes: list[Change] = []
    for _ in range(_MOST_ROUNDS):
        count = len(changes)
        for transform in transforms:
            parsed, made = transform(parsed)
            changes += made
        if len(changes) == count:
            return parsed, changes, True
    return parsed, changes, False


def _choose(candidates: Sequence[Candidate], mode: Mode | None, goal: Goal) -> Candidate:
    """A tie goes to the earlier candidate, and the original is the first."""
    original = candidates[0]
    eligible = [one for one in candidates if one.eligible]
    if mode:
        return next((one for one in eligible if one.mode == mode), original)
    if goal == "tokens":
        return min(eligible, key=lambda one: (one.tokens, -one.score))
    if goal == "balanced":
        eligible = [one for one in eligible if one.tokens <= _BALANCED_BUDGET * original.tokens]
    return min(eligible, key=lambda one: (-one.score, one.tokens))


def _stages(strategy: str, candidates: Sequence[Candidate], chosen: Candidate) -> tuple[Stage, ...]:
    original, *rewrites = candidates
    eligible = ", ".join(one.mode for one in candidates if one.eligible)
    return (
        Stage("strategy", "Optimization strategy", strategy),
        Stage(
            "transform",
            "Prompt transformation",
            ", ".join(f"{one.mode} {len(one.changes)} changes" for one in rewrites),
        ),
        Stage("validation", "Validation", f"eligible: {eligible}"),
        Stage("evaluation", "Quality evaluation", f"chose {chosen.mode}: score {original.score} to {chosen.score}"),
        Stage("comparison", "Token and cost comparison", f"tokens {original.tokens} to {chosen.tokens}"),
    )
