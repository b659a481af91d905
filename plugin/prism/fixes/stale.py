"""A fix for a line of an instruction file that names something which is gone."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

from prism.fixes.dismissals import KIND, choices_in, with_ids
from prism.fixes.fix import Example, Fix, Passage
from prism.fixes.history import History
from prism.fixes.kind import Found, Kind
from prism.fixes.verdict import Effect
from prism.fixes.written import Standing, text_of
from prism.project.identity import is_home
from prism.store.fixes import Choice
from prism.text.secrets import redact

_LONGEST_LINE = 500
_PROJECTS_AT_ONCE = 4
_TITLES = {
    "stale_path": "`{place}` names `{name}`, which is gone",
    "dead_command": "`{place}` runs `{name}`, which is gone",
    "broken_import": "`{place}` imports `{name}` in vain",
}


class StaleLines(Kind):
    name, is_slow = KIND, True

    def find(self, history: History) -> Iterator[Found]:
        from prism.project.instructions.stale import stale_lines

        wanted = (each for each in history.by_project if history.project in (None, each))
        projects, excluded = [each for each in wanted if history.is_there(each) and not is_home(each)], history.excluded
        with ThreadPoolExecutor(_PROJECTS_AT_ONCE) as pool:
            found = list(pool.map(lambda each: stale_lines(Path(each), excluded), projects))
        choices = choices_in(history.choices.values())
        for project, lines in zip(projects, found, strict=True):
            for id, stale in with_ids(lines, choices):
                line, place = redact(stale.mended or ""), f"{os.path.relpath(stale.file, project)}:{stale.line}"
                fix = Fix(
                    id=id,
                    kind=self.name,
                    title=_TITLES[stale.code].format(place=place, name=redact(stale.written)),
                    project=project,
                    file=str(stale.file),
                    line=line,
                    by="line" if line else None,
                    note="" if line else f"Prism is not sure what line {stale.line} should say. Edit it by hand.",
                    of=len(history.by_project[project]),
                    example=Example("", redact(stale.text)[:_LONGEST_LINE], redact(stale.note)),
                    projects=(project,),
                    place=Passage(stale.line, stale.column, stale.written, (stale.replacement or "") * stale.sure),
                )
                yield Found(fix)

    def standing(self, choice: Choice, history: History) -> Standing | None:
        new, old = (choice.written.added, choice.written.removed) if choice.written else ("", "")
        mended = (
            line for line in text_of(Path(choice.file)).split("\n") if new in line and old not in line.replace(new, "")
        )
        return next((Standing(Path(choice.file), line) for line in mended), None)

    def effect(
        self, found: Found, standing: Standing, choice: Choice | None, history: History
    ) -> tuple[datetime, Effect | None]:
        return choice.at if choice else datetime.now(UTC), None
