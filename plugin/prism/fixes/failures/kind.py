"""A fix for a call that keeps failing: a cure, a line that has a witness, or only its count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from prism.fixes.failures import cures, orders
from prism.fixes.failures.cause import UNKNOWN, Line
from prism.fixes.failures.causes import CAUSES
from prism.fixes.failures.names import checked
from prism.fixes.failures.recurring import Recurring, by_failure
from prism.fixes.failures.repository import Repository
from prism.fixes.failures.witnesses import ADDING_SORTS, STAND_IN_SORTS
from prism.fixes.fix import SESSIONS, Fix, fix_id
from prism.fixes.history import History
from prism.fixes.kind import Found, Kind, pointing_at
from prism.fixes.written import Standing, saying
from prism.program import is_newer
from prism.store import fixes
from prism.store.fixes import Choice, Strike, Written

_NO_REPAIR = "Prism saw no repair of a sort that it passes on, so it proposes no line."


class Failures(Kind):
    name = "failure"

    def find(self, history: History) -> Iterator[Found]:
        finder = _Finder(history)
        found = [each for group in by_failure(fixes.strikes(history.database, SESSIONS)) for each in finder.of(group)]
        yield from found
        # A cure goes on working after its sessions are forgotten, and must stay in sight until it is undone.
        for cure, file in finder.cures.items():
            if all(each.fix.id != file.name for each in found):
                title = next(each.title for each in CAUSES.values() if each.cure == cure)
                fix = Fix(id=file.name, kind=self.name, title=title, project="", file=str(file), line=cure, by="shell")
                yield Found(fix, Standing(file, cure))

    def preview(self, fix: Fix) -> Written:
        return Written(cures.text_of(fix.line)) if fix.by == "shell" else super().preview(fix)

    def apply(self, fix: Fix) -> Written:
        if fix.by != "shell":
            return super().apply(fix)
        cures.install(fix.line, Path(fix.file))
        return self.preview(fix)

    def undo(self, choice: Choice, written: Written) -> Written | None:
        if choice.by != "shell":
            return super().undo(choice, written)
        Path(choice.file).unlink(missing_ok=True)
        return None

    def standing(self, choice: Choice, history: History) -> Standing | None:
        if choice.by != "shell":
            return super().standing(choice, history)
        return Standing(file, choice.line) if (file := cures.installed(history.paths).get(choice.line)) else None

    def chosen(self, found: Found) -> Choice | None:
        if not (found.standing and found.fix.by == "shell"):
            return None
        fix, at = found.fix, datetime.fromtimestamp(found.standing.file.stat().st_mtime, UTC)
        return Choice(fix.id, fix.kind, "applied", fix.title, "", fix.file, fix.line, at, self.preview(fix), "shell")


class _Finder:
    def __init__(self, history: History) -> None:
        self._history = history
        self.cures = cures.installed(history.paths)
        self._repository = cache(lambda project: Repository(project, history.paths.claude, history.excluded))

    def of(self, strikes: Sequence[Strike]) -> Iterator[Found]:
        """One fix for all the projects where the fault is the machine's, and else one for each."""
        by_project: dict[str, list[Strike]] = defaultdict(list)
        for strike in strikes:
            by_project[strike.project].append(strike)
        free = {project for project, its in by_project.items() if not self._is_settled(project, its)}
        whole = Recurring([each for each in strikes if each.project in free]) if free else None
        if whole and self._is_the_machines(whole) and (found := self._found(whole, "")):
            yield found
            by_project = {project: its for project, its in by_project.items() if project not in free}
        yield from filter(None, (self._found(Recurring(its), project) for project, its in by_project.items()))

    def _is_settled(self, project: str, strikes: Sequence[Strike]) -> bool:
        """It was chosen for this project alone, or has another repair here that belongs to the project."""
        choice, line = self._choice(strikes, [project]), Recurring(strikes).line
        return bool(choice.project) if choice else bool(line and line.scope != "machine" and len(strikes) >= SESSIONS)

    def _is_the_machines(self, whole: Recurring) -> bool:
        if whole.cause.cure or self._choice(whole.strikes, [""]):
            return True
        if not whole.line:
            return bool(whole.cause.lines) and next(iter(whole.cause.lines.values())).scope == "machine"
        # What works in some project all along is no fact of the machine.
        elsewhere = (self._history.by_id[id] for id in self._successes(whole, whole.strikes[-1].started_at))
        projects = {each.project for each in whole.strikes}
        return whole.line.scope == "machine" and all(each.project in projects for each in elsewhere)

    def _choice(self, strikes: Sequence[Strike], projects: Sequence[str]) -> Choice | None:
        keys = dict.fromkeys(key for each in strikes for key in (each.key, each.former_key) if key)
        ids = (fix_id(Failures.name, project, key) for project in projects for key in keys)
        return next(filter(None, map(self._history.choices.get, ids)), None)

    def _found(self, whole: Recurring, project: str) -> Found | None:
        """`project` is empty for the machine."""
        history, cause = self._history, whole.cause
        projects = sorted({each.project for each in whole.strikes})
        choice = self._choice(whole.strikes, [project] if project else ["", *projects])
        if not (choice or whole.is_worth_listing(sum(len(history.by_project.get(each, ())) for each in projects))):
            return None
        current = self._current(whole)
        seen = current if current and not choice else whole
        id = (
            choice.id
            if choice
            else fix_id(Failures.name, projects[0] if len(projects) == 1 else "", whole.strikes[0].key)
        )
        title = choice.title if choice and seen.is_retired else seen.title
        fix = Fix(id=id, kind=Failures.name, title=title, project=project, file="", note=_NO_REPAIR)
        standing = None
        if cause.cure:
            file = self.cures.get(cause.cure) or cures.file_of(id, history.paths)
            fix = replace(fix, id=file.name, project="", file=str(file), line=cause.cure, by="shell", note="")
            standing = Standing(file, cause.cure) if cause.cure in self.cures else None
        else:
            fix, standing = self._with_line(fix, current or whole, project, projects)
        fix = history.counted(fix, whole.strikes if standing else seen.strikes)
        if not (fix.line or fix.place) and cause.name == UNKNOWN:
            fix = self._blaming_a_line(fix, [checked(fix.example.command.removesuffix(" 2>&1").split())], "", projects)
        return Found(fix, standing, partial(self._chances, whole), is_current=current is not None)

    def _with_line(
        self, fix: Fix, seen: Recurring, project: str, projects: Sequence[str]
    ) -> tuple[Fix, Standing | None]:
        history, witness, line = self._history, seen.witness, self._line(seen, project)
        home = project if not line or line.scope == "project" else ""
        fix = replace(fix, project=home, file=str(history.instructions.file_for(home)))
        if witness and line:
            fix = replace(fix, line=line.text, by="line", note="")
        sort, right = (witness.repair, witness.repair_words) if witness and line else ("", "")
        wrong = (
            "" if sort in ADDING_SORTS or (seen.cause.name == UNKNOWN and not sort) else seen.filled(seen.cause.wrong)
        )
        wrong = seen.filled("{old}") if sort in ("manager", "launcher") else wrong
        lines = history.instructions.lines(projects if len(projects) == 1 else [""])
        if line and (standing := saying(lines, line.text)):
            return fix, standing
        if line and (standing := orders.to_that_effect(lines, wrong, right, seen.filled(seen.cause.gist))):
            return fix, standing
        # An order to use a wrapper for everything causes what the wrapper cannot do.
        wrapper = seen.filled("{program}") if sort == "unwrapped" else ""
        if sort in ("folder", "package") and (found := orders.from_the_root(lines, seen.filled("{task}"))):
            return pointing_at(fix, *found), None
        return self._blaming_a_line(
            fix, [wrong, wrapper], right if sort in (*STAND_IN_SORTS, *ADDING_SORTS) else "", projects
        ), None

    def _blaming_a_line(self, fix: Fix, wrong: Sequence[str], right: str, projects: Sequence[str]) -> Fix:
        lines = self._history.instructions.lines(projects if len(projects) == 1 else [""])
        found = orders.at_fault(lines, wrong, right)
        return pointing_at(fix, *found) if found else fix

    def _line(self, seen: Recurring, project: str) -> Line | None:
        history, witness, line = self._history, seen.witness, seen.line
        if not (witness and line):
            return None
        if project and history.is_there(project):
            repository = self._repository(project)
            if repository.contradicts(witness):
                return None
            if witness.repair == "manager" and repository.is_managed_with(witness.repair_words):
                return Line(seen.filled("This project is managed with `{repair}`: use it, not `{old}`."))
            is_whole_program = seen.cause.name == "no_manifest" and witness.repair == "folder"
            if is_whole_program and repository.has_other_packages(seen.filled("{program}"), witness.repair_words):
                return Line(
                    seen.filled("Run `{program}` in its package's folder, such as `{repair}`: the root has none.")
                )
        if line.scope == "project":
            return line if project else None
        here = Recurring([each for each in seen.strikes if each.session_id in history.own])
        if len(here.strikes) < SESSIONS or here.line != line:
            return None
        name = checked([project.rpartition("/")[2]])
        return line if not project else Line(f"In the `{name}` project: {line.text}", "both") if name else None

    def _current(self, whole: Recurring) -> Recurring | None:
        """What is left of it once later successes, a newer client and the repository have had their say."""
        history, cause, latest = self._history, whole.cause, whole.strikes[0]
        struck_on = history.by_id[latest.session_id].client if latest.session_id in history.by_id else ""
        if self._is_cured_by(history.client, whole) and not self._is_cured_by(struck_on, whole):
            return None
        projects = {each.project for each in whole.strikes}
        repository = (
            self._repository(latest.project) if len(projects) == 1 and history.is_there(latest.project) else None
        )
        if repository and repository.has_what_was_missing(whole.witness or latest):
            return None
        worked = [history.by_id[id] for id in self._successes(whole, whole.strikes[-1].started_at)]
        is_the_machines = cause.disproof and next(iter(cause.lines.values())).scope != "project"
        times = [each.started_at for each in worked if each.project in projects]
        times += [each.started_at for each in worked if is_the_machines and each.started_at > latest.started_at]
        left = Recurring([each for each in whole.strikes if not times or each.started_at > max(times)])
        if len(left.strikes) < SESSIONS:
            # Where it fails and works by turns, it is still a failure, though no line about it would be true.
            is_lasting = bool(times) and latest.started_at >= max(times)
            unmended = [replace(each, repair="", repair_words="") for each in whole.strikes]
            left = Recurring(unmended if is_lasting else [])
        if not left.strikes:
            return None
        chances = fixes.marked(history.database, whole.chance_marks, latest.started_at)
        return None if history.has_stopped(whole.strikes, chances) else left

    def _is_cured_by(self, client: str | None, whole: Recurring) -> bool:
        return bool(client and whole.cause.gone_in) and not is_newer(whole.cause.gone_in, client or "")

    def _successes(self, whole: Recurring, since: datetime) -> set[str]:
        """The sessions in which the very thing worked, on the machine where it had failed."""
        history, marks = self._history, whole.success_marks
        found = fixes.marked(history.database, marks, since) if marks else set()
        is_here = whole.strikes[0].session_id in history.own
        return {id for id in found if id in history.by_id and (id in history.own) == is_here}

    def _chances(self, whole: Recurring) -> set[str]:
        """An upgrade or an install that ended it is not the fix's doing, so no session after that had a chance."""
        history = self._history
        ids = fixes.marked(history.database, whole.chance_marks) - fixes.marked(history.database, whole.doubt_marks)
        sessions = [history.by_id[id] for id in ids if id in history.by_id]
        later = (history.by_id[id].started_at for id in self._successes(whole, whole.strikes[0].started_at))
        ended = min((at for at in later if at > whole.strikes[0].started_at), default=datetime.max.replace(tzinfo=UTC))
        return {each.id for each in sessions if each.started_at < ended and not self._is_cured_by(each.client, whole)}
