"""The prompt cache's other lifetime: an hour costs more to write, and five minutes are lost in more pauses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prism.fixes.savings.lever import Ends, Lever, Offer, Replayed, added_up, overruled
from prism.fixes.savings.workload import Target, Workload
from prism.spend.cache import Sent
from prism.spend.replay import FOR_LONG, FOR_SHORT, relived
from prism.store.accounts import Recent
from prism.store.fixes import Choice
from prism.text.prices import LONG_SECONDS, SHORT_SECONDS

KEY = "promptCacheTtl"

_VARIABLES = ("CLAUDE_CODE_PROMPT_CACHE_TTL", "FORCE_PROMPT_CACHING_5M", "DISABLE_PROMPT_CACHING")
_SECONDS = {"5m": SHORT_SECONDS, "1h": LONG_SECONDS}
_TELLING_SESSIONS = 5
_OFFERS = {
    SHORT_SECONDS: (
        "1h",
        "keep the prompt cache for an hour, not five minutes",
        "That is after paying 60% more for each write to the cache: your pauses would lose it less often.",
    ),
    LONG_SECONDS: (
        "5m",
        "keep the prompt cache for five minutes, not an hour",
        "Writing it then costs less, and that is after paying for the pauses in which you would lose it. On a"
        " subscription, what this does to your limits is not known.",
    ),
}


class _Setting(NamedTuple):
    lifetime: int | None
    """None where the client chooses, by how the user pays."""
    target: Target
    obstacle: str


class OtherLifetime(Lever):
    keys = (KEY,)

    def __init__(self, workload: Workload) -> None:
        super().__init__(workload)
        self._trials: dict[_Setting, list[tuple[Recent, Ends]]] = defaultdict(list)
        """What five minutes would have saved beside an hour."""
        self._seen: dict[_Setting, list[int]] = defaultdict(list)

    def replay(self, replayed: Replayed) -> None:
        session, thread, offsets = replayed.session, replayed.thread, replayed.today.offsets
        if lifetime := _lifetime_of(thread):
            self._seen[now := self._setting(session)].append(lifetime)
            one, other = (
                relived(thread, offsets, LONG_SECONDS, doubt) - relived(thread, offsets, SHORT_SECONDS, doubt)
                for doubt in (FOR_SHORT, FOR_LONG)
            )
            self._trials[now].append((session, (one, other)))

    def offers(self) -> Iterator[Offer]:
        for now, trials in self._trials.items():
            # A subscription drops to five minutes while it is past its limit, so one hour of late shows the default.
            today = now.lifetime or max(self._seen[now][:_TELLING_SESSIONS])
            (value, title, explanation), sign = _OFFERS[today], 1 if today == LONG_SECONDS else -1
            one, other = added_up([ends for _, ends in trials])
            explanation += " It needs Claude Code 2.1.243 or newer."
            sessions = [session for session, _ in trials]
            ends = sign * one, sign * other
            offer = Offer(now.target, {KEY: value}, title, ends, sessions, explanation, (), today, now.obstacle)
            yield offer._replace(lessens=("cache_lost",)) if today == SHORT_SECONDS else offer

    def saved(self, choice: Choice, session: Recent, thread: Sequence[Sent]) -> Ends | None:
        if str(self._setting(session).target.file) != choice.file or _lifetime_of(thread) in (0, choice.baseline):
            return None
        one, other = (relived(thread, [0] * len(thread), choice.baseline, doubt) for doubt in (FOR_SHORT, FOR_LONG))
        return one, other

    def _setting(self, session: Recent) -> _Setting:
        settings = self._workload.settings(session.home)
        source, _, value = settings.deciding((KEY,)) or (None, (), None)
        lifetime = _SECONDS.get(settings.variable(_VARIABLES[0]) or str(value))
        target = self._workload.target(session.home if source else "", source)
        return _Setting(lifetime, target, overruled(settings, KEY, source, _VARIABLES))


def _lifetime_of(thread: Sequence[Sent]) -> int:
    """0 where it wrote no cache."""
    written, for_an_hour = sum(each.request.write for each in thread), sum(each.request.write_1h for each in thread)
    return 0 if not written else LONG_SECONDS if 2 * for_an_hour > written else SHORT_SECONDS
