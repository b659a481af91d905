"""The two tiers' estimates joined into one view of a prompt."""

import math
from typing import NamedTuple, TypeVar

from prism.coach.case import Case, Sketch
from prism.coach.model.opinion import Opinion, sigmoid
from prism.coach.tips import admissible_fault, no_finish
from prism.coach.tips.shortcut import names_a_means
from prism.coach.tuning import Thresholds, Tuning
from prism.coach.verdict import REQUESTS, Kind

Key = TypeVar("Key")

_STOCK: dict[str, Kind] = {"stock_reply": "reply", "stock_chore": "chore"}
_RARE = ("check", "rule", "accepts")
_GROUNDS = (
    *("resent_request", "silent_paste", "untold_failure", "unmeasured_polish", "unnamed_thing"),
    *("short_about_check", "agent_offers", "first"),
)
_SURELY_ROUTINE = 0.8
_POSSIBLE = 0.04
_FITTING = 0.15
"""Where the likely faults are ruled out, one that is left must have had this chance of its own."""
_LIKELY = 0.5
_TINY = 1e-4


class Assessment(NamedTuple):
    kinds: dict[Kind, float]
    has: frozenset[str]
    weak: float
    """The probability that `likeliest_fault` would be a fair tip. 0 where the first tier rules a tip out."""
    likeliest_fault: str
    shortcut: float
    grounds: dict[str, float]
    """What `weak` was worked out from."""
    sure: Thresholds
    is_plain: bool
    """Nothing but the thresholds keeps the likeliest fault from a tip."""

    @property
    def fault(self) -> str | None:
        """The fault of wording, if it is sure enough to tell someone who asks."""
        if self.shortcut >= self.sure.shortcut:
            return "shortcut"
        return self.likeliest_fault if self.weak >= self.sure.asked[self.likeliest_fault] else None

    @property
    def is_worth_interrupting(self) -> bool:
        """Whether the fault is sure enough for a tip that nobody asked for."""
        is_sure = self.is_plain and self.weak >= self.sure.unasked.get(self.likeliest_fault, math.inf)
        return is_sure or self.fault == "shortcut"

    @property
    def kind(self) -> Kind:
        """Where two kinds fit, the one that causes more work wins, so a request needs less than even odds."""
        kinds = self.kinds
        if sum(kinds[kind] for kind in sorted(REQUESTS)) < self.sure.request:
            return max((kind for kind in kinds if kind not in REQUESTS), key=kinds.__getitem__)
        if kinds["correction"] > kinds["task"] + kinds["followup"]:
            return "correction"
        return "task" if kinds["task"] >= kinds["followup"] else "followup"

    @property
    def corrects(self) -> bool:
        """Whether it is surely a correction."""
        bar = _LIKELY if self.fault in ("repeat", "no_symptom") else self.sure.correction
        return self.kinds["correction"] >= bar

    @property
    def starts_task(self) -> bool:
        """Whether it surely starts a new piece of work."""
        return self.kinds["task"] >= self.sure.task


def may_be_weak(sketch: Sketch, tuned: Tuning) -> bool:
    """The gate: where this is false, no tip about wording is given, whatever the model says."""
    is_possible = sketch.estimate.weak >= tuned.gate or sketch.estimate.shortcut >= _POSSIBLE
    return is_possible and sketch.features.isdisjoint(_STOCK)


def merits_model(sketch: Sketch, tuned: Tuning) -> bool:
    """Whether the model can add anything. It was trained on typed prompts, and a plain "yes" needs no second look."""
    if sketch.description.prompt.source not in ("typed", "queued") or not sketch.features.isdisjoint(_STOCK):
        return False
    kinds = sketch.estimate.kinds
    return max(kinds["reply"], kinds["chore"], kinds["question"]) < _SURELY_ROUTINE or may_be_weak(sketch, tuned)


def assess(case: Case, opinion: Opinion | None, tuned: Tuning) -> Assessment:
    first = case.estimate
    kinds, flags, shortcut = first.kinds, first.flags, first.shortcut
    faults = _normalised(first.faults)
    if opinion:
        shares = tuned.shares
        kinds = _normalised({kind: _mean(opinion.kinds[kind], kinds[kind], shares.kind) for kind in kinds})
        faults = _normalised({code: _mean(opinion.faults[code], faults[code], shares.fault) for code in faults})
        # The model seldom finds the rarer flags, which a few words give away.
        flags = {flag: max(chance, flags[flag] * (flag in _RARE)) for flag, chance in opinion.flags.items()}
        shortcut = _joined(opinion.faults["shortcut"], shortcut, shares.fault)
    # Hardly any real prompt is labelled with this fault, so for its plainest forms a small chance is enough.
    if case.has("defeats_check") and not case.has("opens_question", "asks_why") and shortcut >= _POSSIBLE:
        shortcut = 1
    if not case.is_worded:
        kinds = {kind: float(kind == "task") for kind in kinds}
    elif stock := next((kind for name, kind in _STOCK.items() if case.has(name)), None):
        kinds = {kind: float(kind == stock) for kind in kinds}
    elif case.presses or (case.has("first") and case.has("bare_still") and case.has("broken")):
        kinds = {kind: float(kind == "correction") for kind in kinds}
    elif not (case.context.begun or case.context.scene.prompts):
        # With nothing done yet, there is nothing to follow up or to correct.
        kinds = {**kinds, "task": sum(kinds[kind] for kind in sorted(REQUESTS)), "followup": 0, "correction": 0}
    # A fault whose tip would say something untrue gives its chance to the one that fits, or loses it.
    chances = dict.fromkeys(faults, 0.0)
    is_open = case.is_worded and may_be_weak(case, tuned)
    for code, chance in faults.items() if is_open else ():
        if fitting := admissible_fault(code, case):
            chances[fitting] += chance
    fault, sure = max(chances, key=chances.__getitem__), tuned.with_model if opinion else tuned.alone
    grounds = {
        "start": 1.0,
        "first_tier": _log_odds(first.weak),
        "model": _log_odds(opinion.weak) if opinion else 0,
        "specificity": (opinion.specificity - 5) / 2 if opinion else 0,
        "question": kinds["question"],
        **{name: 1.0 for name in _GROUNDS if case.has(name)},
    }
    weak = sigmoid(sum(sure.grounds.get(name, 0) * value for name, value in grounds.items()))
    has = frozenset(flag for flag, chance in flags.items() if chance >= _LIKELY)
    return Assessment(
        kinds,
        has,
        weak * (chances[fault] >= _FITTING),
        fault,
        shortcut * (is_open and names_a_means(case)),
        grounds,
        sure,
        fault != "no_finish" or no_finish.is_plain(case),
    )


def _log_odds(chance: float) -> float:
    return math.log((chance + _TINY) / (1 - chance + _TINY))


def _mean(model: float, first: float, share: float) -> float:
    return math.pow(model + _TINY, share) * math.pow(first + _TINY, 1 - share)


def _joined(model: float, first: float, share: float) -> float:
    return sigmoid(share * _log_odds(model) + (1 - share) * _log_odds(first))


def _normalised(weights: dict[Key, float]) -> dict[Key, float]:
    total = sum(weights.values()) or 1
    return {key: weight / total for key, weight in weights.items()}
