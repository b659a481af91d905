"""The failures that come back in session after session, and the line that their repairs bear out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import Formatter

from msgspec.structs import replace

from prism.fixes.failures import commands
from prism.fixes.failures.cause import UNKNOWN, Cause, Line
from prism.fixes.failures.causes import CAUSES, cause_named
from prism.fixes.failures.detection import COMPLAINT
from prism.fixes.failures.witnesses import PLACE_SORTS, STAND_IN_SORTS
from prism.fixes.fix import SESSIONS
from prism.fixes.known import mark
from prism.store.fixes import Strike
from prism.transcript.invocations import invocations

_SHARE_FOR_ANSWERS = 0.2


@dataclass(frozen=True)
class Recurring:
    strikes: Sequence[Strike]
    """Of one failure, one for each session, the newest first."""

    @cached_property
    def cause(self) -> Cause:
        return cause_named(self.strikes[0].cause)

    @property
    def is_retired(self) -> bool:
        """Its rows were grouped and blamed by a cause that no longer exists, so nothing true can be said from them."""
        return self.strikes[0].cause not in CAUSES

    @cached_property
    def witness(self) -> Strike | None:
        """A strike with the repair that the sessions agree on. One with words of the agent's takes two."""
        repaired = [each for each in self.strikes if each.repair in self.cause.lines]
        places = {(each.repair, each.repair_words) for each in repaired if each.repair in PLACE_SORTS}
        if len(places) > 1 and "package" in self.cause.lines and ("root", "") not in places:
            moved = (
                replace(each, repair="package", repair_words="") for each in repaired if each.repair in PLACE_SORTS
            )
            repaired = [*moved, *(each for each in repaired if each.repair not in PLACE_SORTS)]
        for repair, count in Counter((each.repair, each.repair_words) for each in repaired).most_common(1):
            agreed = [each for each in repaired if (each.repair, each.repair_words) == repair]
            is_usual = not self.cause.vague or 3 * count >= len(self.strikes)
            is_disputed = repair[0] in PLACE_SORTS and 3 * count < 2 * sum(
                each.repair in PLACE_SORTS for each in repaired
            )
            if count >= (2 if repair[1] or self.cause.vague else 1) and is_usual and not is_disputed:
                names = _commonest((each.task, each.subject) for each in agreed)
                return next(each for each in agreed if (each.task, each.subject) == names)
        return None

    @property
    def line(self) -> Line | None:
        line = self.cause.lines[self.witness.repair] if self.witness else None
        return Line(text, line.scope) if line and (text := self.filled(line.text)) else None

    @property
    def title(self) -> str:
        return self.filled(self.cause.title) or "a command keeps failing"

    def filled(self, template: str) -> str:
        """Empty unless every blank can be."""
        is_whole = all(self._blanks.get(name) for _, name, _, _ in Formatter().parse(template) if name)
        return template.format_map(self._blanks) if is_whole else ""

    @cached_property
    def _blanks(self) -> dict[str, str]:
        names = _commonest((each.task, each.subject) for each in self.strikes)
        task, subject = (self.witness.task, self.witness.subject) if self.witness else names
        step = next(iter(invocations(task)), None)
        launcher, words = commands.launched(step) if step else ("", [""])
        is_manager = self.witness and self.witness.repair == "manager"
        return {
            "task": task,
            "subject": subject,
            "program": task.partition(" ")[0],
            "old": task.partition(" ")[0] if is_manager else f"{launcher}{words[0]}",
            "repair": self.witness.repair_words if self.witness else "",
        }

    def is_worth_listing(self, sessions: int) -> bool:
        """`sessions` is how many its projects have."""
        strikes, cause = self.strikes, self.cause
        if len(strikes) < SESSIONS or self.is_retired or (cause.name == "wrong_python" and not self.witness):
            return False
        is_unexplained = cause.name == UNKNOWN and not self.witness
        # Failing checks and scripts print errors of every sort, and are ordinary work.
        is_report = any(map(commands.reports, invocations(strikes[0].task)))
        if is_unexplained and (is_report or not COMPLAINT.search(strikes[0].telling)):
            return False
        # Whoever hid the status was often only asking: whether a check passes, or whether a file exists.
        openly = sum(not (each.hidden and (cause.answers or is_unexplained)) for each in strikes)
        return openly >= SESSIONS or len(strikes) >= _SHARE_FOR_ANSWERS * sessions

    @property
    def chance_marks(self) -> list[int]:
        """Those of a session that ran what fails, or its stand-in."""
        if self.cause.chance:
            return [mark("chance", self.cause.name)]
        named = {each.task for each in self.strikes}
        sort, words = (self.witness.repair, self.witness.repair_words) if self.witness else ("", "")
        if sort == "manager" and self.cause.keyed != "subject":  # only that task fails
            named |= {f"{words} {each.partition(' ')[2]}" for each in named}
        elif sort in STAND_IN_SORTS:
            named.add(words)
        return [mark("ran", step.title) for each in named for step in invocations(each)]

    @property
    def doubt_marks(self) -> list[int]:
        """Those of a session in which the same command failed, in whatever words."""
        tasks = () if self.cause.chance else {each.task for each in self.strikes}
        return [mark("failed", step.title) for task in tasks for step in invocations(task)]

    @property
    def success_marks(self) -> list[int]:
        """Those of a session in which the very thing worked. From another folder, it may well."""
        if self.cause.works:
            return [mark("ok", self.cause.name)]
        sort = self.witness.repair if self.witness else ""
        disproof = self.filled(self.cause.disproof or ("{task}" if sort in STAND_IN_SORTS else ""))
        return [mark("ok", disproof)] if disproof and sort not in PLACE_SORTS else []


def by_failure(strikes: Sequence[Strike]) -> Iterator[list[Strike]]:
    """Each list has the newest first, as `strikes` has."""
    counts = Counter(each.key for each in strikes)
    # An error that a step was seen to mend is that step's, in the sessions that never got there too.
    mended = {each.sign: each for each in reversed(strikes) if each.key != each.sign and each.repair}
    groups: dict[str, dict[str, Strike]] = defaultdict(dict)
    for strike in strikes:
        if (known := mended.get(strike.key)) and not strike.repair:
            strike = replace(strike, key=known.key, cause=known.cause, former_key=strike.former_key or strike.key)
        elif strike.cause == "no_module" and counts[strike.key] < SESSIONS:
            # Another module missing each time is one failure too, where the project's environment has them all.
            strike = replace(strike, key="wrong_python", cause="wrong_python")
        if strike.repair or strike.session_id not in groups[strike.key]:
            groups[strike.key][strike.session_id] = strike
    return (list(group.values()) for group in groups.values() if len(group) >= SESSIONS)


def _commonest(values: Iterable[tuple[str, str]]) -> tuple[str, str]:
    return Counter(values).most_common(1)[0][0]
