"""A failure reported with no error, no behaviour and no way to reproduce it."""

import re

from prism.coach.case import Case
from prism.coach.clauses import Clause
from prism.coach.lexicon import roles
from prism.coach.reading import Reading
from prism.coach.verdict import Kind

_FAILURE = roles("broken", "fault")
_ONE_WORD = re.compile(r"[\"'“‘]\w{1,40}[\"'”’]")
_FILE = re.compile(r"[\w/.-]{1,200}\.(?!md$|txt$|log$)[a-z]{1,4}")
_USING = re.compile(r"(?:click|press|tapp|typ|submitt|dragg|scroll|hover|select|hitt|open|upload|sav|refresh|resiz)ing")
_ENOUGH = 1.5
"""The least that describes a symptom, in telling words."""


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    if case.attached or reading.language is None or not (clause := _report(case, kind)):
        return None
    if "enclosed" in clause.roles and clause.roles & _FAILURE and _ends_without_it(case):
        return f"{reading.quote(clause)} points to an error that is not in the prompt. Paste it."
    # The agent can run a check, or open a link, and see for itself.
    linked = any(not _ONE_WORD.fullmatch(name) for name in reading.names) and not _names_only_a_file(case, clause)
    if linked or reading.roles & {"check", "number"} or clause.roles & {"routine", "proposal"}:
        return None
    if reading.relays_message or _symptom(case) >= _ENOUGH:
        return None
    advice = "Add the error, or what you did and what happened."
    return f"{reading.quote(clause)} doesn't say what you saw. {advice}{case.whereabouts if kind == 'task' else ''}"


def _report(case: Case, kind: Kind) -> Clause | None:
    """The clause that tells of a failure which the agent knows nothing of."""
    reading, context = case.reading, case.context
    if kind == "question" and (context.begun or not reading.roles & {"broken", "enclosed"} or not _asks_why(reading)):
        return None
    # "ran it, nothing" is no answer to an agent that asked no question.
    last = reading.clauses[-1].terms if len(reading.clauses) > 1 else ()
    denies = len(last) == 1 and last[0].key in ("nothing", "nope", "nah") and not context.agent.asks
    if context.begun and denies and not reading.orders:
        return reading.clauses[-1]
    if any("inspect" in clause.roles and clause.details for clause in reading.orders):
        return reading.having(roles("enclosed"))  # it says where to look
    if kind in ("reply", "chore", "other") or any(_is_other_work(clause) for clause in reading.orders):
        return None
    if clause := reading.having(roles("broken")):
        return clause if _tells_of_breakage(clause, case) else None
    if clause := reading.having(roles("fault")):
        return clause if _tells_of_fault(clause, case, kind) else None
    # "nope, it isn't" reports a failure as surely as "it failed".
    bare = kind == "correction" and not (reading.orders or reading.details or context.agent.asks)
    rejects = reading.roles & {"no", "negation"} and not reading.roles & {"dispute", "yes"}
    return reading.clauses[0] if bare and rejects else None


def _tells_of_breakage(clause: Clause, case: Case) -> bool:
    context = case.context
    if context.agent.asks and len(case.reading.terms) <= 2 and clause.terms[-1].stem in context.agent.stems:
        return False  # it answers "does it crash or hang?"
    first = next((term for term in clause.terms if term.roles & {"broken", "negation"}), clause.terms[-1])
    told = (clause.verb is None or first.start < clause.verb.start) and not (clause.asks and context.begun)
    return (told and not context.diagnosed) or not _may_know(case)


def _tells_of_fault(clause: Clause, case: Case, kind: Kind) -> bool:
    if "negation" in clause.roles or any(term.key == "any" for term in clause.terms):
        return False
    if clause.verb:
        # "fix the cart overflow bug" names its bug.
        return "mend" in case.reading.roles and len(clause.details) < 2 and not _may_know(case)
    if clause.details and (clause.roles >= {"hedge", "offer"} or "ask" in clause.terms[0].roles):
        return False  # "might be a cache problem" offers a cause, and "can we batch the issues" asks for work
    wants_mending = case.context.edited and "mend" in case.reading.roles and not _may_know(case)
    return kind == "correction" or wants_mending or not case.context.agent.is_long


def _asks_why(reading: Reading) -> bool:
    """As a question, "why doesn't it work" still reports a failure."""
    return reading.terms[0].key == "why" and "chatter" not in reading.roles


def _is_other_work(clause: Clause) -> bool:
    return bool(
        clause.verb
        and not clause.verb.roles & {"mend", "inspect"}
        and (clause.details or clause.roles & _FAILURE)
        and "negation" not in clause.terms[0].roles
    )


def _may_know(case: Case) -> bool:
    """Whether "the bug" can be one that the agent has named or seen."""
    context, reading = case.context, case.reading
    heard = f"{context.agent.text} {' '.join(stem for turn in context.earlier for stem in turn.stems)}".lower()
    if len(context.earlier) < 4 and any(
        reading.identity(term).strip("\"'") not in heard for term in reading.details if "offer" not in term.roles
    ):
        return False
    if context.edited:  # a report of work done is long and has lists, and yet names no fault
        return context.failed or bool(context.agent.roles & _FAILURE)
    return context.failed or context.agent.is_long or context.agent.leaves_open or context.diagnosed


def _names_only_a_file(case: Case, clause: Clause) -> bool:
    """Whether it is "fix the bug in cart.py": a file can be read, but does not show which bug is meant."""
    names = case.reading.names
    one_bug = any(term.key in ("bug", "error", "issue", "problem") for term in clause.terms)
    return one_bug and not case.context.begun and len(names) == 1 and bool(_FILE.fullmatch(names[0]))


def _ends_without_it(case: Case) -> bool:
    reading = case.reading
    return not case.context.begun and not reading.names and ":" not in reading.text and "\n" not in reading.text


def _is_qualified(clause: Clause, at: int) -> bool:
    """Whether the failure comes with its occasion ("fails for big files") or its message ("an error saying")."""
    following = clause.terms[at + 1].key if at + 1 < len(clause.terms) else ""
    return following in ("saying", "says", "about") or ("broken" in clause.roles and following in ("on", "for", "at"))


def _only_locates(clause: Clause) -> bool:
    """Whether it ends "a problem with the search page", which names a part and no behaviour."""
    faults = [at for at, term in enumerate(clause.terms) if "fault" in term.roles]
    keys = [term.key for term in clause.terms[faults[-1] + 1 :]] if faults else []
    acts = clause.roles & {"negation", "when"} or any(key.endswith(("ing", "ed")) for key in keys)
    return keys[:1] in (["with"], ["in"]) and len(keys) <= 4 and not acts


def _symptom(case: Case) -> float:
    """How much is said beyond that something fails. The words before "doesn't work" only name the part."""
    total, reported = 0.0, False
    for clause in case.reading.clauses:
        marks = _FAILURE | {"working", "negation"} if "broken" in clause.roles else _FAILURE
        at = next((at for at, term in enumerate(clause.terms) if term.roles & marks), 0)
        said = case.weigh_news(clause, clause.terms[at:])
        if "when" in clause.roles and (clause.details or "concrete" in clause.roles):
            said += 1
        elif _only_locates(clause):
            said = min(said, 0.8)
        elif at > 1 and _USING.fullmatch(clause.terms[0].key):
            said += _ENOUGH  # "clicking save does nothing"
        elif _is_qualified(clause, at) and sum(term.weight for term in clause.terms[at:]) >= 0.8:
            said += _ENOUGH
        elif reported and said >= 0.8 and not clause.verb:  # "it's wrong, March is missing"
            said += 0.7
        elif not clause.details and said < _ENOUGH:  # everyday words alone seldom describe anything
            said = min(said, 0.4) * bool(clause.roles & _FAILURE)
        total += said + max(0, case.weigh_news(clause, clause.terms[:at]) - 2.5)
        reported = reported or bool(clause.roles & _FAILURE)
    return total
