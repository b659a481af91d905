"""Which signals are faults, what a turn must show to be an example of one, and what to do about it.

A signal that is not listed costs points and gets no advice: a long session is not a mistake. A better prompt uses only
what the session went on to show, and leaves the rest in <angle brackets>.
"""

from collections.abc import Callable

from msgspec import Struct

from prism.scoring import facts
from prism.scoring.steps import Step, Steps

BLANKS = {"place": "<file or function>", "check": "<the tests or the build>", "failed": "<the check that failed>"}


class Remedy(Struct, frozen=True):
    title: str
    """What the fault is called when it becomes a habit. Signals of a metric with one title are one habit."""
    fact: Callable[[Step, Steps], str]
    """What a turn shows of the fault, as a clause. Empty where it is no plain example."""
    advice: str
    before: str = ""
    after: str = ""
    """The better prompt is the user's own, between these two. {place}, {check} and {failed} come from the session."""

    @property
    def say(self) -> str:
        """Words to add to any prompt. Anything in <angle brackets> is for the user to fill in."""
        words = [self.before, "<your request>", self.after] if self.before else [self.after]
        return " ".join(filter(None, words)).format_map(BLANKS)


_NAME_IT = "Name the place and the result you expect, so that the agent need not guess."
_START_IN = "Start in {place}. Now <what happens>; it should <what you expect>."
_ONE_GOAL = "Give one goal at a time, and finish it before opening the next."
_FIRST_GOAL = "Do only <the first goal> now, and stop when it is done."
_SOMETHING_NEW = "When something fails, give the agent something new to go on."
_THE_ERROR = "I ran <command or steps> and got <the exact error>; I expected <result>. Find the cause before editing."
_REWIND = "After two corrections, rewind and ask again with what you have learnt."
_APPROACH = "Keep to <your constraints>. Tell me your approach before you change anything more."
_RUN_CHECK = "Then run {check} and fix what fails."

REMEDIES: dict[tuple[str, str], Remedy] = {
    ("specificity", "guessing"): Remedy(
        "Requests that left the agent guessing", facts.guessing, _NAME_IT, after=_START_IN
    ),
    ("specificity", "mean"): Remedy(
        "Requests that left the agent guessing", facts.unspecific, _NAME_IT, after=_START_IN
    ),
    ("decomposition", "bundled"): Remedy("Several goals at once", facts.bundled, _ONE_GOAL, after=_FIRST_GOAL),
    ("decomposition", "creep"): Remedy(
        "New goals before the first was done",
        facts.creep,
        _ONE_GOAL,
        before="Once the work in hand is done and checked:",
    ),
    ("decomposition", "sprawl"): Remedy(
        "Large work in one piece",
        facts.sprawl,
        "Have work of this size cut into steps that can each be checked.",
        after="List the steps first, then do one at a time.",
    ),
    ("convergence", "run"): Remedy("One correction after another", facts.correction_in_run, _REWIND, after=_APPROACH),
    ("convergence", "retry_storm"): Remedy(
        "The same request sent again", facts.nothing_new, _SOMETHING_NEW, after=_THE_ERROR
    ),
    ("convergence", "repeats"): Remedy("The same request sent again", facts.resent, _SOMETHING_NEW, after=_THE_ERROR),
    ("convergence", "corrections"): Remedy(
        "Work that had to be corrected",
        facts.correction,
        "Agree on the approach before the agent changes anything.",
        after=_APPROACH,
    ),
    ("recovery", "bare"): Remedy(
        "Failures answered with nothing new", facts.nothing_new, _SOMETHING_NEW, after=_THE_ERROR
    ),
    ("review", "unseen"): Remedy(
        "Changes kept with no review",
        facts.unread,
        "Read the changes, or have them reviewed, before they are kept.",
        after="Before committing, show me the diff and point out what is most likely to be wrong.",
    ),
    ("validation", "unchecked"): Remedy(
        "The last change left unchecked", facts.unchecked, "End each change with a check.", after=_RUN_CHECK
    ),
    ("validation", "failing"): Remedy(
        "A check left failing",
        facts.failing,
        "Have a check that failed run again until it passes.",
        after="Do not finish or commit until {failed} passes.",
    ),
    ("validation", "no_check_asked"): Remedy(
        "No check asked for", facts.unasked, "Say which check must pass.", after=_RUN_CHECK
    ),
    ("selection", "failed"): Remedy(
        "Trial and error with tools",
        facts.waste,
        "Point to the files and the commands that work, to save the agent its trial and error.",
        after="Start in {place}, and check with {check}.",
    ),
    ("context", "bloated"): Remedy(
        "New work in an old context", facts.bloat, "Start other work in a fresh context.", before="/clear, and then:"
    ),
    ("context", "heavy"): Remedy(
        "Long work in a heavy context", facts.heavy, "Compact between stages of the work.", before="/compact, and then:"
    ),
    ("context", "dumped"): Remedy(
        "Pastes with no request",
        facts.dump,
        "Say what a paste is for.",
        before="This came from <command>. Find its cause and fix it:",
    ),
    ("context", "withheld"): Remedy(
        "Errors named but not shown", facts.withheld, "Paste the error, or say what you saw.", after=_THE_ERROR
    ),
    ("delegation", "alone"): Remedy(
        "Long searches in the main conversation",
        facts.searching_alone,
        "A sub-agent can do the searching and keep it out of the context.",
        after="Use sub-agents for the searching, and have them report back.",
    ),
    ("configuration", "typed_rules"): Remedy(
        "Standing rules typed by hand",
        facts.typed_rule,
        "A standing rule needs typing only once.",
        after="Add that rule to CLAUDE.md.",
    ),
    ("configuration", "no_instructions"): Remedy(
        "Work without a CLAUDE.md",
        facts.uninstructed,
        "No CLAUDE.md was found. With one, the agent starts out knowing the project's commands and rules.",
        before="/init, and then:",
    ),
    ("configuration", "no_plan"): Remedy(
        "Large work without a plan",
        facts.unplanned,
        "Start larger work in plan mode (Shift+Tab), where a wrong approach is cheap to mend.",
        after="Plan it first, and wait for my go-ahead.",
    ),
}
