"""What a request's two scores rest on. Each signal is a strength, most often 0 or 1, and a reason in words."""

import math
import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from prism.coach.case import Case
from prism.coach.clauses import VERBS
from prism.coach.lexicon import Role, roles
from prism.coach.project import as_path
from prism.coach.reading import Reading
from prism.coach.verdict import Kind

_IDENTIFIER = re.compile(r"[\w.-]{0,80}(?:[a-z][A-Z]|_|--)[\w.()-]{0,80}")
_LINE = re.compile(r"(?i)\blines? \d|\w\.\w{1,6}:\d")
_PLACING = frozenset({"in", "to", "from", "into", "at", "on", "as"})
_STATING = frozenset({"is", "are", "does", "doesnt", "isnt", "has"})
_SAYS_SOMETHING = roles("ask", "broken", "fault", "finish", "negation", "pointer", "definite", "aux", "wh")
_EXPLAINS = roles("finish", "when", "wh", "check", "negation", "limit")
_COMMON_VERBS = ("implement", "update", "change", "create", "remove", "delete", "rename", "review", "refactor")
_MOST_NAMES = 6
_DOCUMENT = 24
_FAULTS = {
    "vague": "nothing says what to change",
    "no_symptom": "a failure with no symptom",
    "no_finish": "no way to tell when it is done",
    "repeat": "nothing new since the last attempt",
    "bundled": "too much for one turn",
    "wrong_path": "a path that is not in the project",
}


class Signal(NamedTuple):
    strength: float
    reason: str


def find_signals(case: Case, kind: Kind, faults: Collection[str]) -> dict[str, Signal]:
    reading = case.reading
    # A path or a line number helps only a prompt that says something about it.
    stuffed = _stuffing(reading) if not case.attached else 0
    signals = {
        **({"stuffed": Signal(stuffed, "names, but no sentence around them")} if stuffed else _of_names(case)),
        **_of_words(case),
        **_of_orders(case),
        "error": Signal(reading.shows_error, "shows the error"),
        "image": Signal(bool(case.prompt.images or case.prompt.selection), "comes with an image or a selection"),
        "correction": Signal(kind == "correction", "is about the last result"),
        "plan": Signal(case.prompt.source == "plan", "is an approved plan"),
        **{fault: Signal(fault in faults, reason) for fault, reason in _FAULTS.items()},
    }
    return {name: signal for name, signal in signals.items() if signal.strength}


def _stuffing(reading: Reading) -> float:
    """How far a prompt is names and loose words rather than a request, from 0 to 1."""
    words = [term for term in reading.terms if not term.roles & {"name", "number"} and term.key != "line"]
    if not reading.names or len(reading.terms) - len(words) < 2 or not all(term.key.isascii() for term in words):
        return 0
    if reading.language is None or not words:  # with no table, only its length tells a sentence from nonsense
        return len(words) <= 3 * (len(reading.terms) - len(words))
    if not (reading.roles & (VERBS | _SAYS_SOMETHING) or words[0].key in ("i", "we")):
        return not get_close_matches(words[0].key[:20], _COMMON_VERBS, 1, 0.85)  # the verb may be mistyped
    unknown = sum(not term.roles and not term.topic for term in words)
    connecting = sum("glue" in term.roles and "finish" not in term.roles for term in words)
    if len(words) < 4 or connecting * 8 > len(words):
        return 0
    if unknown * 2 > len(words) and connecting < 2:
        return 1
    return 0 if len(reading.clauses) > 1 else 0.4


def _of_names(case: Case) -> Mapping[str, Signal]:
    reading, terms = case.reading, case.reading.terms
    names = reading.names[:_MOST_NAMES]
    code = [name for name in names if as_path(name) or _IDENTIFIER.fullmatch(name) or f"`{name}`" in reading.text]
    real = [name for name in names if _exists(case, name)]
    # Only an index that has been built can say that a name is not there.
    named = [term for term in reading.details if "name" in term.roles][:_MOST_NAMES]
    expected = [name for name, term in zip(names, named, strict=True) if name in code and not reading.may_create(term)]
    unknown = expected if case.project and len(case.project.index) and not real else []
    placed = any(
        term.key in _PLACING and any("name" in later.roles for later in terms[at + 1 : at + 3])
        for at, term in enumerate(terms)
    )
    return {
        "names": Signal(min(1.5, 8 * len(reading.names) / (len(terms) + 5)), f"names {_first(names)}"),
        "code": Signal(bool(code or any(name[:1] in "\"'“" for name in names)), "spells out code or text"),
        "real": Signal(bool(real), f"{_first(real)} exists"),
        "unknown": Signal(bool(unknown), f"{_first(unknown)} was not found in the project"),
        "placed": Signal(placed, "says where"),
        "line": Signal(bool(_LINE.search(reading.text)), "gives a line"),
        "number": Signal("number" in reading.roles, "gives a number"),
    }


def _of_words(case: Case) -> Mapping[str, Signal]:
    reading = case.reading
    found, details = reading.roles, len(reading.details)

    def keys(role: Role) -> list[str]:
        return list(dict.fromkeys(term.key for term in reading.terms if role in term.roles))

    def share(role: Role) -> float:
        return min(1.5, 10 * len(keys(role)) / (len(reading.terms) + 6)) if role in found else 0

    concrete, abstract = keys("concrete"), keys("abstract")
    return {
        "detail": Signal(min(details, 6) / 2, "has particulars"),
        "thin": Signal(details <= 1 and not case.attached, "has few particulars"),
        "concrete": Signal(share("concrete"), f"is about a definite part ({_first(concrete)})"),
        "abstract": Signal(_scale(len(abstract), 4), f"speaks in general terms ({_first(abstract)})"),
        "definite": Signal(
            _scale(sum("definite" in term.roles for term in reading.terms), 6), "refers to definite things"
        ),
        "states": Signal(any(term.key in _STATING for term in reading.terms), "says how things stand"),
        "hedged": Signal(share("hedge"), f"leaves things open ({_first(keys('hedge'))})"),
        "finish": Signal("finish" in found and details > 1, "says what should result"),
        "checked": Signal("check" in found and details > 2, "names a check"),
        "limit": Signal("limit" in found and details > 1, "sets a limit"),
        "condition": Signal("when" in found and details > 1, "says when it applies"),
        "open": Signal("polish" in found, "asks for better with no measure"),
        "sweep": Signal("whole" in found, "takes in everything"),
        "blank": Signal(bool(found & {"blank", "offstage"}), "has a placeholder where a name could be"),
        "broad": Signal(
            _scale(len({term.topic for term in reading.terms if term.topic}) - 1, 3), "spans parts of the product"
        ),
    }


def _of_orders(case: Case) -> Mapping[str, Signal]:
    reading = case.reading
    clauses, orders = reading.clauses, reading.orders
    verbs = [clause.verb.roles for clause in orders if clause.verb]
    mends = len(clauses) == 1 and any("mend" in verb for verb in verbs)
    unexplained = mends and not (case.context.begun or case.attached or reading.roles & _EXPLAINS)
    sentences = len({clause.sentence for clause in clauses})
    return {
        "edit": Signal(any("edit" in verb for verb in verbs), "asks for an exact change"),
        "edit_first": Signal(bool(verbs) and "edit" in verbs[0], "leads with the change"),
        "explore": Signal("explore" in reading.roles, "leaves the agent to find what matters"),
        "large": Signal(any("undertake" in verb and "mend" not in verb for verb in verbs), "is a large piece of work"),
        "unexplained": Signal(unexplained, "says what to fix, but not what is wrong with it"),
        "implied": Signal(not orders and reading.language is not None, "leaves the request implied"),
        "loose": Signal(bool(orders) and not any(clause.details for clause in orders), "its order names no object"),
        "orders": Signal(_scale(len(orders) - 1, 7), f"{len(orders)} things to do"),
        "length": Signal(_scale(sentences - 1, 7), f"runs to {sentences} sentences"),
        "goals": Signal(min(max(len(case.goals) - 1, 0), 4), f"{len(case.goals)} separate goals"),
        "aside": Signal(any("also" in clause.link for clause in clauses[1:]), "adds something on the side"),
        "ordered": Signal(sum("then" in clause.link for clause in clauses) > 0, "puts its steps in order"),
        "questions": Signal(any(clause.inquires for clause in clauses), "mixes in a question"),
        "document": Signal(len(clauses) > _DOCUMENT and case.prompt.source != "plan", "is a long document"),
    }


def _exists(case: Case, name: str) -> bool:
    bare = name.lstrip("@").removesuffix("()")
    if len(bare) > 3 and (bare in case.context.agent.text or any(path.endswith(bare) for path in case.context.touched)):
        return True
    return case.project is not None and case.project.has_name(bare)


def _scale(count: int, most: int) -> float:
    """Each one more counts for less."""
    return math.log2(1 + min(max(count, 0), most))


def _first(names: Collection[str]) -> str:
    first = " ".join(next(iter(names), "").split())
    return first if len(first) <= 40 else f"{first[:39]}…"
