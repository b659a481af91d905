"""The weakest prompts with their rewrites, and what came after each tip. Only `prism report --json` gives them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from prism.coach.conversation import Conversation
from prism.coach.rewrite import joined, rewrite
from prism.coach.tips import CODES, WORDING
from prism.scoring.quotes import excerpt
from prism.store.report import AfterTip, WeakTurn
from prism.transcript.events import Prompt

WEAK_TIPS = sorted(WORDING - {"risky"})
_SOUND_PQ = 6.95  # shown as 7.0, in green
_WEAKEST = 6
_OF_ONE_FAULT = 2
_QUOTE_LENGTH = 240
_FIRST_GOAL = "Do only <the first goal> now, and stop when it is done."


class WeakPrompt(Struct, frozen=True):
    session_id: str
    turn: int
    quote: str
    pq: float
    fault: str
    rewrite: str


class TipResult(Struct, frozen=True):
    code: str
    about: str
    shown: int
    sessions: int
    followed: int
    """How often another request came after it in the session."""
    better: int


def weakest(turns: Sequence[WeakTurn]) -> list[WeakTurn]:
    """Of turns that come the weakest first. Each text is shown once, and no one fault crowds out the others."""
    ranked: dict[str, tuple[tuple[bool, int], WeakTurn]] = {}
    seen = Counter[str]()
    for turn in turns:
        if turn.pq < _SOUND_PQ and (text := turn.text.casefold()) not in ranked:
            # A rewrite of a prompt that is too long to quote cannot be used as it stands.
            ranked[text] = (len(turn.text) > _QUOTE_LENGTH, seen[turn.tip_code] // _OF_ONE_FAULT), turn
            seen[turn.tip_code] += 1
    chosen = [turn for _, turn in sorted(ranked.values(), key=lambda entry: entry[0])[:_WEAKEST]]
    return sorted(chosen, key=lambda turn: turn.pq)


def rewritten(turn: WeakTurn) -> WeakPrompt:
    quote = excerpt(turn.text, _QUOTE_LENGTH)
    if turn.tip_code == "bundled":
        better = joined(quote, (_FIRST_GOAL,))
    else:
        # The conversation is gone, so the fault is the one found at the time, and only the words are read again.
        case, (verdict, _) = Conversation(use_model=False).consider(Prompt(text=turn.text))
        better = rewrite(quote, case, replace(verdict, kind="task", faults=(turn.tip_code,))) or quote
    return WeakPrompt(turn.session_id, turn.number, quote, turn.pq, turn.tip_text, better)


def tip_results(tips: Sequence[AfterTip]) -> tuple[TipResult, ...]:
    """The commonest tip first."""
    by_code: dict[str, list[AfterTip]] = defaultdict(list)
    for tip in tips:
        by_code[tip.code].append(tip)
    results = []
    for code, shown in by_code.items():
        followed = [tip for tip in shown if tip.next_pq is not None]
        sessions = len({tip.session_id for tip in shown})
        better = sum(map(_is_better, followed))
        results.append(TipResult(code, CODES.get(code, ""), len(shown), sessions, len(followed), better))
    return tuple(sorted(results, key=lambda result: (-result.shown, result.code)))


def _is_better(tip: AfterTip) -> bool:
    """A tip about the situation asks for a deed, which no wording of the next request shows."""
    if tip.code == "unchecked":
        return tip.checked
    if tip.code == "new_topic":
        return tip.compacted
    rose = tip.code not in WEAK_TIPS or tip.pq is None or (tip.next_pq or 0) > tip.pq
    return rose and tip.next_code != tip.code
