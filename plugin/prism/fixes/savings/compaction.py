"""Compacting sooner."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from prism.fixes.savings.lever import Ends, Lever, Offer, Replayed, added_up, overruled
from prism.fixes.savings.workload import Target, Workload
from prism.spend.cache import Sent
from prism.spend.replay import DEFAULT_WINDOW, HEAVY, LIGHT, MARGIN, compacted
from prism.store.accounts import Recent
from prism.store.fixes import Choice
from prism.text.plural import plural
from prism.text.prices import undated
from prism.transcript.filling import CARRIED

KEY = "autoCompactWindow"

_VARIABLES = ("CLAUDE_CODE_AUTO_COMPACT_WINDOW", "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE")
_SWITCHES = ("DISABLE_AUTO_COMPACT", "DISABLE_COMPACT")
# The best of many would be the one that happened to suit where a few sessions ended.
_WINDOWS = (300_000, 200_000)
_SMALLEST_WINDOW = 100_000
_NEVER = 100_000_000


class Setting(NamedTuple):
    window: int
    target: Target
    path: tuple[str, ...]
    obstacle: str


class _Trial(NamedTuple):
    session: Recent
    ends: Ends
    more: tuple[int, int]


def setting_for(workload: Workload, session: Recent, thread: Sequence[Sent]) -> Setting:
    """`/autocompact` saves a window for one model, which replaces the general one of the same file."""
    settings, model = workload.settings(session.home), Counter(each.rates.model for each in thread).most_common(1)[0][0]
    for_model = ("modelSettings", undated(model), KEY)
    source, path, value = settings.deciding(for_model, (KEY,)) or (None, (KEY,), None)
    value = int(text) if (text := settings.variable(_VARIABLES[0])).isdecimal() else value
    window = value if isinstance(value, int) and value >= _SMALLEST_WINDOW else DEFAULT_WINDOW
    if not settings.compacts or overruled(settings, KEY, None, _SWITCHES):
        window = _NEVER
    target = workload.target(session.home if source else "", source)
    return Setting(window, target, path, overruled(settings, KEY, source, _VARIABLES))


class EarlierCompaction(Lever):
    keys = (KEY, "modelSettings")

    def __init__(self, workload: Workload) -> None:
        super().__init__(workload)
        self._trials: dict[Setting, dict[int, list[_Trial]]] = defaultdict(lambda: defaultdict(list))

    def replay(self, replayed: Replayed) -> None:
        session, thread, light_today = replayed
        now = setting_for(self._workload, session, thread)
        if now.window == _NEVER or max(each.context for each in thread) <= min(_WINDOWS) - MARGIN:
            return
        heavy_today = compacted(thread, now.window, now.window, HEAVY)
        for window in (each for each in _WINDOWS if each < now.window):
            heavy, light = (compacted(thread, window, now.window, charges) for charges in (HEAVY, LIGHT))
            more = heavy.compactions - heavy_today.compactions, light.compactions - light_today.compactions
            if any(ends := (heavy_today.usd - heavy.usd, light_today.usd - light.usd)):
                self._trials[now][window].append(_Trial(session, ends, more))

    def offers(self) -> Iterator[Offer]:
        for now, by_window in self._trials.items():
            window, trials = max(by_window.items(), key=lambda each: min(added_up([one.ends for one in each[1]])))
            fewest, most = sorted(max(0, sum(each.more[end] for each in trials)) for end in (0, 1))
            more = f"{fewest:,} to " * (fewest < most) + plural(most, "more compaction")
            value: Any = window
            for key in reversed(now.path):
                value = {key: value}
            yield Offer(
                now.target,
                value,
                f"compact at {window - MARGIN:,} tokens, not {now.window - MARGIN:,}",
                added_up([each.ends for each in trials]),
                [each.session for each in trials],
                f"That is after paying for {more}, which take about 90 seconds each. What shorter contexts do to the"
                " quality of the work is not known, and Claude Code recommends its own default. It compacts"
                f" {MARGIN:,} tokens below the window that is set.",
                now.path,
                now.window,
                now.obstacle,
                CARRIED,
            )

    def saved(self, choice: Choice, session: Recent, thread: Sequence[Sent]) -> Ends | None:
        now = setting_for(self._workload, session, thread)
        is_ours = str(now.target.file) == choice.file and f'"{now.path[0]}"' in choice.line and not now.obstacle
        if not is_ours or max(each.context for each in thread) > now.window:
            return None
        heavy, light = (compacted(thread, choice.baseline, now.window, charges).usd for charges in (HEAVY, LIGHT))
        return heavy, light
