"""The one failure that stands for a fix: of the chosen project, typical, and with something to tell."""

import re
from collections import Counter
from collections.abc import Sequence

from prism.fixes.failures.detection import telling_line
from prism.fixes.fix import Example
from prism.store import fixes
from prism.store.database import Database
from prism.store.fixes import FailureRow, Strike

_MOST_TRIED = 5
_UNSHAPED = re.compile(r"\S*[/\\]\S*|\d+")
_WORD = re.compile(r"[^\W\d_]{2}")
# What a runner or `set -x` puts before the command that it is about to run.
_ANNOUNCED = re.compile(r"\s*(?:[\w@/.:-]+: )?[$>+] ")
_NO_REASON = "It gave no reason."
_GRAMMAR = ("end", "done", "fi", "esac", "else")


def example_of(database: Database, strikes: Sequence[Strike], project: str | None) -> Example:
    """`strikes` come the newest first."""
    strikes = [each for each in strikes if each.project == project] or strikes
    shapes = {each: " ".join(_UNSHAPED.sub("", each.telling).split()[:2]) for each in strikes}
    counts, second_best = Counter(shapes.values()), None
    for strike in sorted(strikes, key=lambda each: -counts[shapes[each]])[:_MOST_TRIED]:
        if row := fixes.failure(database, strike):  # it may just have been forgotten
            example = _shown(row, strike.session_id)
            if (example.command, example.telling) == (row.command, row.telling):
                return example
            second_best = second_best or example
    return second_best or Example()


def _shown(row: FailureRow, session_id: str) -> Example:
    command = row.command if _WORD.search(row.command) and row.command not in _GRAMMAR else ""
    error, telling = row.error, row.telling
    if not _says_more(telling, row.command):
        lines = [line for line in error.split("\n") if not (_ANNOUNCED.match(line) or row.command.startswith(line))]
        error = "\n".join(lines)
        telling = telling_line("\n".join(line for line in lines if _says_more(line, row.command))) or _NO_REASON
    return Example(command, error or telling, telling, session_id, row.turn)


def _says_more(line: str, command: str) -> bool:
    return bool(_WORD.search(line)) and not _ANNOUNCED.match(line) and line.strip().rstrip("…") not in command
