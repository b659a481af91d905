"""A fix that changes one of Claude Code's settings, where a replay of the user's own requests shows it to pay."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from prism.fixes import rewriting
from prism.fixes.fix import SESSIONS, Fix, fix_id
from prism.fixes.history import History
from prism.fixes.kind import Found, Kind, no_longer_found
from prism.fixes.savings import settings_file
from prism.fixes.savings.compaction import EarlierCompaction, setting_for
from prism.fixes.savings.lever import Offer, Replayed, added_up
from prism.fixes.savings.lifetime import OtherLifetime
from prism.fixes.savings.outcome import Outcome, Rate, Saving, shift_of
from prism.fixes.savings.unused import Unused
from prism.fixes.savings.workload import Workload
from prism.fixes.written import Standing
from prism.spend.replay import LIGHT, compacted
from prism.store import accounts
from prism.store.database import Database
from prism.store.fixes import Choice, Written

LEAST_SHARE = 0.02
"""Of spend, which the low end of a saving must reach."""

_LEVERS = (EarlierCompaction, OtherLifetime, Unused)
_SESSIONS_BEFORE = 100


def can_replay(database: Database) -> bool:
    return len(accounts.latest(database, SESSIONS)) == SESSIONS


class Savings(Kind):
    name = "saving"

    def find(self, history: History) -> Iterator[Found]:
        found = {fix.id: fix for fix in sorted(self._proposed(Workload(history)), key=lambda fix: fix.by is not None)}
        yield from map(Found, found.values())
        for choice in history.choices.values():
            if choice.kind == self.name and choice.id not in found:
                projects = (choice.project,) if choice.project else tuple(history.by_project)
                latest = tuple(each.id for each in history.sessions(projects)[-1:])
                yield no_longer_found(choice, projects, latest)

    def preview(self, fix: Fix) -> Written:
        return settings_file.preview(fix)

    def apply(self, fix: Fix) -> Written:
        return settings_file.write(fix)

    def undo(self, choice: Choice, written: Written) -> None:
        settings_file.revert(choice, written)

    def standing(self, choice: Choice, history: History) -> Standing | None:
        return Standing(Path(choice.file), choice.line) if settings_file.is_in_force(choice) else None

    def effect(
        self, found: Found, standing: Standing, choice: Choice | None, history: History
    ) -> tuple[datetime, Outcome]:
        assert choice, "no setting is found standing unless Prism wrote it"
        workload, (key,) = Workload(history), settings_file.patch_of(choice.line)
        lever = next(each for each in _LEVERS if key in each.keys)(workload)
        since = [
            (each, lever.saved(choice, each, thread)) for each, thread in workload.latest(choice.at, choice.project)
        ]
        changed = [session for session, ends in since if ends]
        low, high = sorted(added_up([ends for _, ends in since if ends]))
        saved = Saving(low, high, sum(each.usd for each in changed) + (low + high) / 2, len(changed))
        # Projects differ in both rates, so the same ones stand on each side.
        earlier = [each.id for each in history.sessions({each.home for each in changed}) if each.started_at < choice.at]
        old, new = (
            accounts.troubles(history.database, ids)
            for ids in (earlier[-_SESSIONS_BEFORE:], [each.id for each in changed])
        )
        corrections = shift_of(*([Rate(each.corrections, each.prompts) for each in side] for side in (old, new)))
        failures = shift_of(*([Rate(each.failures, each.calls) for each in side] for side in (old, new)))
        return choice.at, Outcome(saved, len(since) - len(changed), corrections, failures)

    def _proposed(self, workload: Workload) -> Iterator[Fix]:
        levers, usd, count = [lever(workload) for lever in _LEVERS], 0.0, 0
        for session, thread in workload.latest():
            window = setting_for(workload, session, thread).window
            today = compacted(thread, window, window, LIGHT)
            usd, count = usd + session.usd + today.usd, count + 1
            for lever in levers:
                lever.replay(Replayed(session, thread, today))
        for lever in levers if count >= SESSIONS and usd > 0 else ():
            for offer in (each for each in lever.offers() if min(each.ends) >= LEAST_SHARE * usd):
                low, high = sorted(offer.ends)
                saving = Saving(low, high, usd, count, offer.explanation, offer.baseline, offer.lessens)
                yield self._fix(fix_id(self.name, offer.target.project, lever.keys[0], *offer.identity), offer, saving)

    def _fix(self, id: str, offer: Offer, saving: Saving) -> Fix:
        fix = Fix(
            id=id,
            kind=self.name,
            title=offer.title,
            project=offer.target.project,
            file=str(offer.target.file),
            line=settings_file.line_of(offer.patch),
            sessions=len(offer.sessions),
            of=saving.sessions,
            last_seen=offer.sessions[0].started_at,
            projects=tuple(sorted({each.home for each in offer.sessions})),
            shown_by=tuple(each.id for each in offer.sessions),
            saving=saving,
        )
        obstacle = offer.obstacle or rewriting.obstacle(fix, self.preview)
        return replace(fix, by=None if obstacle else "setting", note=obstacle)
