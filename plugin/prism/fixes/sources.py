"""The three kinds of fix as they are found, each with the words of any file that already has its line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from prism.fixes.failures.recurring import SESSIONS, find_recurring
from prism.fixes.fix import Example, Fix, Passage, fix_id
from prism.fixes.instructions.proposing import PROMPTS_READ, line_of, quote_of, repeats_by_project
from prism.fixes.instructions.repeats import Repeat
from prism.fixes.instructions.rules import find_rules
from prism.fixes.instructions.terms import terms
from prism.fixes.written import Instructions, Standing, forbids, is_there
from prism.project.identity import is_home
from prism.store import fixes
from prism.store.database import Database
from prism.store.fixes import Choice
from prism.store.prompts import latest_prompts
from prism.text.parse import parse
from prism.text.secrets import redact
from prism.text.words import likeness

Found = tuple[Fix, Standing | None]

_ORDERS = re.compile(r"(?i)\b(?:always|before|after|instead|must|quote|prefer)\b")
_ALIKE = 0.3
_LONGEST_LINE = 500
_PROJECTS_AT_ONCE = 4
_STALE_TITLES = {
    "stale_path": "an instruction names a path that is gone",
    "dead_command": "an instruction names a command that is gone",
    "broken_import": "an import leads nowhere",
}


class Sources:
    def __init__(
        self, database: Database, claude: Path, sessions: dict[str, int], choices: Mapping[str, Choice]
    ) -> None:
        self._database, self._sessions, self._choices = database, sessions, choices
        self._instructions = Instructions(claude)

    def failures(self) -> Iterator[Found]:
        read = fixes.projects(self._database, of_failures=True)
        for found in find_recurring(fixes.sightings(self._database, SESSIONS), read, self._choices):
            seen, typical = found.sightings, found.typical
            if (row := fixes.failure(self._database, typical)) is None:
                continue  # it has just been forgotten
            costs = [each.cost_usd for each in seen if each.cost_usd is not None]
            projects = tuple(sorted({each.project for each in seen}))
            fix = Fix(
                id=found.id,
                kind="failure",
                title=found.worded.title,
                project=found.project,
                file=str(self._instructions.file_for(found.project)),
                line=found.worded.line,
                sessions=len(seen),
                of=_total(read, projects),
                times=sum(each.times for each in seen),
                cost_usd=sum(costs) if costs else None,
                tokens=sum(each.tokens for each in seen),
                last_seen=seen[0].started_at,
                example=Example(row.command, row.error, row.telling, typical.session_id, row.turn),
                projects=projects,
                signs=tuple(sorted({each.sign for each in seen})),
                shown_by=tuple(each.session_id for each in seen),
            )
            yield fix, self._holding(fix, found.worded.marks)

    def instructions(self) -> Iterator[Found]:
        groups: list[dict[str, Repeat]] = []
        for project, repeats in repeats_by_project(latest_prompts(self._database, PROMPTS_READ)).items():
            for repeat in repeats:
                folders = [project, *sorted({prompt.cwd for prompt in repeat.prompts})]
                standing = self._instructions.stating(repeat.rule, folders)
                is_own = standing and standing.file != self._instructions.file_for("")
                if is_own or self._chosen_id(repeat, project):
                    yield self._instruction({project: repeat}, standing)
                elif group := next((each for each in groups if _joins(repeat, project, each)), None):
                    group[project] = repeat
                else:
                    groups.append({project: repeat})
        for group in groups:
            yield self._instruction(group, self._instructions.stating(next(iter(group.values())).rule, [""]))

    def stale(self, projects: Sequence[str], excluded: Sequence[str]) -> Iterator[Found]:
        from prism.project.instructions.stale import stale_lines

        there = [each for each in projects if is_there(each) and not is_home(each)]
        with ThreadPoolExecutor(_PROJECTS_AT_ONCE) as pool:
            found = list(pool.map(lambda each: stale_lines(Path(each), excluded), there))
        for project, lines in zip(there, found, strict=True):
            counts: dict[tuple[Path, str], int] = {}
            for stale in lines:
                # Neither the line's number nor its other words are in the id, so that it outlasts edits near it.
                nth = counts[stale.file, stale.written] = counts.get((stale.file, stale.written), 0) + 1
                while (id := fix_id("stale", str(stale.file), stale.written, str(nth))) in self._choices and (
                    self._choices[id].state == "applied" and self._choices[id].line != redact(stale.mended or "")
                ):
                    nth = counts[stale.file, stale.written] = nth + 1
                fix = Fix(
                    id=id,
                    kind="stale",
                    title=_STALE_TITLES[stale.code],
                    project=project,
                    file=str(stale.file),
                    line=redact(stale.mended or ""),
                    of=self._sessions[project],
                    example=Example("", redact(stale.text)[:_LONGEST_LINE], redact(stale.note)),
                    projects=(project,),
                    place=Passage(
                        stale.line, stale.column, stale.written, stale.replacement or "" if stale.sure else ""
                    ),
                )
                yield fix, None

    def _instruction(self, group: dict[str, Repeat], standing: Standing | None) -> Found:
        (first, repeat), *others = sorted(group.items(), key=lambda each: (-each[1].sessions, each[0]))
        project = "" if others or self._chosen_id(repeat, "") else first
        prompts = sorted((p for each in group.values() for p in each.prompts), key=lambda p: p.at, reverse=True)
        shown_by, latest = tuple(dict.fromkeys(prompt.session_id for prompt in prompts)), repeat.prompts[0]
        quote = quote_of(latest, repeat)
        fix = Fix(
            id=self._chosen_id(repeat, project) or fix_id("instruction", project, *sorted(repeat.rule.terms)),
            kind="instruction",
            title="you keep having to say this",
            project=project,
            file=str(self._instructions.file_for(project)),
            line=line_of(repeat),
            sessions=len(shown_by),
            of=_total(self._sessions, list(group)),
            times=len(prompts),
            cost_usd=sum(prompt.corrected_usd for prompt in prompts) or None,
            last_seen=prompts[0].at,
            example=Example("", quote, quote, latest.session_id, latest.turn),
            projects=tuple(sorted(group)),
            shown_by=shown_by,
        )
        return fix, standing

    def _chosen_id(self, repeat: Repeat, project: str) -> str | None:
        """The wording that stands for a rule changes as it is said again, and the choice holds for them all."""
        for choice in self._choices.values():
            if (choice.kind, choice.project) == ("instruction", project) and (
                choice.line == line_of(repeat) or any(map(repeat.rule.agrees, find_rules(parse(choice.line))))
            ):
                return choice.id
        return None

    def _holding(self, fix: Fix, marks: Sequence[str]) -> Standing | None:
        """The line as we would write it, as we once wrote it, or as somebody put it in their own words."""
        wordings = [fix.line, *([self._choices[fix.id].line] if fix.id in self._choices else [])]
        for folder in [fix.project] if fix.project else ["", *fix.projects[: len(fix.projects) == 1]]:
            for file in self._instructions.loaded(folder):
                flowed = " ".join(file.text.split())
                if exact := next((line for line in wordings if line.rstrip(".") in flowed), None):
                    return Standing(file.file, exact.rstrip("."))
                for line in file.text.split("\n"):
                    if len(line) <= _LONGEST_LINE and _says_the_same(line, fix.line, marks):
                        return Standing(file.file, line.strip())
        return None


def _total(sessions: Mapping[str, int], projects: Sequence[str]) -> int:
    return sum(sessions.get(project, 0) for project in projects)


def _joins(repeat: Repeat, project: str, group: dict[str, Repeat]) -> bool:
    return project not in group and repeat.rule.agrees(next(iter(group.values())).rule)


def _says_the_same(theirs: str, ours: str, marks: Sequence[str]) -> bool:
    """A list of commands names them too, so the line must also give an order, or share our other words."""
    for mark in marks:
        is_code = f"`{mark}`" in ours
        pattern = rf"(?<![\w-]){re.escape(mark)}(?![\w:-])" if is_code else rf"(?i)(?<![a-z]){re.escape(mark)}"
        if not re.search(pattern, theirs):
            return False
    if not marks or (len(marks) == 1 and forbids(ours) and not forbids(theirs)):
        return False
    gives_order = forbids(theirs) or bool(_ORDERS.search(theirs))
    return gives_order and (len(marks) > 1 or likeness(terms(theirs), terms(ours)) >= _ALIKE)
