"""A cause's line, with the blanks filled that its failures and their repairs agree on."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from string import Formatter
from typing import NamedTuple

from prism.fixes.failures.safe_repairs import is_safe_repair
from prism.fixes.failures.safety import is_safe
from prism.fixes.failures.wordings import BLOCKS, PROHIBITIONS, WORDINGS
from prism.store.fixes import Sighting
from prism.transcript.invocations import invocations

_SESSIONS_FOR_A_REPAIR = 2
_CODE = re.compile(r"`([^`]+)`")


class Worded(NamedTuple):
    title: str
    line: str
    marks: tuple[str, ...]


def word(seen: Sequence[Sighting]) -> Worded | None:
    """Of one failure's sightings. None where no line can be said truly."""
    wording, blanks = WORDINGS[seen[0].cause], _blanks(seen)
    line = next((line for line in wording.lines if _fillable(line, blanks)), None)
    if line is None:
        return None
    title = wording.title.format_map(blanks) if _fillable(wording.title, blanks) else "a command keeps failing"
    line = line.format_map(blanks)
    return Worded(title, line, tuple(wording.marks.split() or dict.fromkeys(_CODE.findall(line))))


def _fillable(template: str, blanks: Mapping[str, str]) -> bool:
    return all(name in blanks for _, name, _, _ in Formatter().parse(template) if name)


def _blanks(seen: Sequence[Sighting]) -> dict[str, str]:
    cause = seen[0].cause
    if cause in BLOCKS and _often(seen, "again"):
        return {}
    blanks: dict[str, str] = {}
    repairs = Counter((each.repair, each.repair_words) for each in seen if is_safe_repair(each))
    for (kind, words), count in repairs.most_common(1):
        # A cause that no table knows rests on its repair alone, so that must be the usual one.
        if count >= _SESSIONS_FOR_A_REPAIR and (cause != "unknown" or 3 * count >= len(seen)):
            blanks["at_root" if (kind, words) == ("folder", ".") else kind] = "" if words == "." else words
            seen = [each for each in seen if (each.repair, each.repair_words) == (kind, words)]
    task, subject = commonest(each.task for each in seen), commonest(each.subject for each in seen)
    has_way_through = cause in BLOCKS and not blanks.keys().isdisjoint({"branch", "first"})
    if has_way_through or cause == "auto_denied":
        task = " ".join(word for word in task.split() if not word.startswith("-"))
    if has_way_through:
        return blanks | ({"task": task} if task else {})
    if cause in BLOCKS:
        task = " ".join(word for word in task.split() if all(word in each.task.split() for each in seen)) or task
        if _often(seen, "branch") or _often(seen, "first"):
            return {}  # it went through, though never twice for the same reason
        if " " not in task and _often(seen, "other"):
            return {}  # the program as such is let through
        if subject and any(each.subject != subject for each in seen):
            return {}
    if "swap" in blanks:
        blanks["old"], blanks["new"] = blanks["swap"].split()
    if blanks.get("instead") == task.partition(" ")[2]:
        blanks["unwrapped"] = ""
    if cause == "text_too_long":
        blanks |= dict(zip(("field", "limit"), subject.split(), strict=False))
    if task and (cause in PROHIBITIONS or is_safe(task.split())):
        started = invocations(task) if cause != "no_subcommand" else ()
        blanks |= {"task": task, "program": started[0].program if started else task.split()[0]}
    return blanks | ({"subject": subject} if subject else {})


def _often(seen: Sequence[Sighting], repair: str) -> bool:
    return 3 * sum(each.repair == repair for each in seen) >= len(seen)


def commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]
