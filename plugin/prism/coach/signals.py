"""What a request's two scores rest on. Each signal is a strength, most often 0 or 1, and a reason in words."""

import math
from collections.abc import Collection
from typing import NamedTuple

from prism.coach.context import Case
from prism.coach.verdict import Kind

_MOST_NAMES = 6
_FAULTS = {
    "vague": "nothing says what to change",
    "no_symptom": "a failure with no symptom",
    "no_finish": "no way to tell when it is done",
    "repeat": "nothing new since the last attempt",
    "bundled": "several unrelated goals",
    "wrong_path": "a path that is not in the project",
}


class Signal(NamedTuple):
    strength: float
    reason: str


def find_signals(case: Case, kind: Kind, faults: Collection[str]) -> dict[str, Signal]:
    reading = case.reading
    found = reading.roles
    verbs = frozenset[str]().union(*(clause.verb.roles for clause in reading.orders if clause.verb))
    words = [term for term in reading.details if not term.roles & {"name", "number"}]
    real = [name for name in reading.names[:_MOST_NAMES] if _exists(case, name)]
    # A path or a line number helps only a request that says what to do there.
    meant = (
        reading.language is None
        or (len(words) > 0 and bool(found - {"name", "number", "glue", "joint"}))
        or bool(reading.orders and reading.names)
    )
    names = len(reading.names) if meant else 0
    items = len({clause.sentence for clause in reading.clauses if clause.item})
    sentences = len({clause.sentence for clause in reading.clauses})
    signals = {
        "detail": Signal(
            math.log2(1 + min(len(words), 16)) * (1 if meant else 0.3), _count(len(words), "telling word")
        ),
        "name": Signal(min(names, 1), f"names {_listed(reading.names)}"),
        "names": Signal(math.log2(min(names, 4)) if names else 0, f"{names} names in all"),
        "real": Signal(bool(real) and meant, f"{_listed(real)} is known to exist"),
        "number": Signal("number" in found and meant, "gives a number"),
        "error": Signal(reading.shows_error, "shows the error"),
        "paste": Signal(bool(reading.pasted), "comes with a paste"),
        "image": Signal(bool(case.prompt.images or case.prompt.selection), "comes with an image or a selection"),
        "finish": Signal("finish" in found and len(words) > 1, "says what should result"),
        "check": Signal("check" in found, "names a check"),
        "limit": Signal("limit" in found and len(words) > 1, "sets a limit"),
        "condition": Signal("when" in found and len(words) > 1, "says when it applies"),
        "exact": Signal(
            bool(verbs & {"act"})
            or any(
                clause.verb
                and clause.verb.key in ("add", "remove", "delete", "change", "replace", "update", "move", "set")
                for clause in reading.orders
            ),
            "names the kind of change",
        ),
        "survey": Signal("inspect" in verbs, "leaves the agent to find what matters"),
        "open": Signal("polish" in found, "asks for better without a measure"),
        "sweep": Signal("whole" in found, "takes in everything"),
        "blank": Signal(bool(found & {"blank", "offstage"}), "has a placeholder where a name could be"),
        "statement": Signal(not reading.orders and reading.language is not None, "leaves the request implied"),
        "correction": Signal(kind == "correction", "is about the last result"),
        "followup": Signal(kind == "followup", "builds on the work in hand"),
        "orders": Signal(
            math.log2(min(len(reading.orders), 8)) if reading.orders else 0,
            _count(len(reading.orders), "thing") + " to do",
        ),
        "length": Signal(math.log2(min(sentences, 8)) if sentences else 0, _count(sentences, "sentence")),
        "goals": Signal(min(len(case.goals), 5) - 1 if case.goals else 0, _count(len(case.goals), "separate goal")),
        "aside": Signal(any("also" in clause.link for clause in reading.clauses[1:]), "adds something on the side"),
        "steps": Signal(items > 1, "is laid out as a list"),
        "sequence": Signal(any("then" in clause.link for clause in reading.clauses), "runs to several stages"),
        "broad": Signal(len({term.topic for term in reading.terms if term.topic}) > 1, "spans parts of the product"),
        "plan": Signal(case.prompt.source == "plan", "is an approved plan"),
        "nonsense": Signal(not meant and not case.attached, "has no request that the coach can find"),
        **{fault: Signal(fault in faults, reason) for fault, reason in _FAULTS.items()},
    }
    return {name: signal for name, signal in signals.items() if signal.strength}


def _exists(case: Case, name: str) -> bool:
    bare = name.lstrip("@").removesuffix("()")
    if len(bare) > 3 and (bare in case.context.agent.text or any(path.endswith(bare) for path in case.context.touched)):
        return True
    return case.project is not None and case.project.has_name(bare)


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _listed(names: Collection[str]) -> str:
    first = " ".join(next(iter(names), "").split())
    return first if len(first) <= 40 else f"…{first[-39:]}"
