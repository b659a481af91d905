"""Each dollar of a session, traced to what put it into the context.

A request pays for all that is in its context. So a thing costs its first write, and then its share of every later
request until a compaction. Its size is its part, by length, of the growth between two requests.
"""

from collections import defaultdict
from math import inf

from prism.spend.cache import Sent, main_thread
from prism.store.accounts import ItemRow, Traced
from prism.transcript.filling import MISSES, OUTPUT, Thing

START: Thing = ("start", "the starting context")
SUMMARIES: Thing = ("start", "what compactions kept")
_UNSEEN: Thing = ("other", "not known: growth that the transcript does not show")
_SHRUNK: Thing = ("other", "not known: what was left after the context shrank")
UNTRACED: Thing = ("other", "not known: sessions stored before spend was traced")
NOT_KNOWN = (_UNSEEN, _SHRUNK, UNTRACED)

# A thing may turn out this much larger than its length suggests. More growth than that is something else's.
_MOST_FACTOR, _MOST_EXTRA = 2, 300
# Dropped thinking shrinks a context a little. After more than this share, there is no telling what is left.
_SLIGHT = 0.2

_New = tuple[Thing, float, bool]
"""A thing that enters the context, its tokens, and whether that counts as one more time."""


def items_of(session_id: str, traced: Traced, since: float = -inf, until: float = inf) -> list[ItemRow]:
    """Of its own requests from `since` to before `until`. The items' dollars add up to those of the requests."""
    books = _Books(traced.things)
    for sent in main_thread(traced):
        books.enter(sent, counts=sent.is_own and since <= sent.request.at < until)
    books.empty()
    for request in traced.trace.requests:
        if request.usd and since <= request.at < until and request.id not in traced.copied:
            if request.agent >= 0:
                books.usd[traced.things[request.agent]] += request.usd
            elif not request.context:
                books.usd[OUTPUT] += request.usd
    return [
        ItemRow(session_id, *thing, usd, books.times[thing], round(books.tokens[thing]))
        for thing, usd in books.usd.items()
        if usd > 0
    ]


def carrying_rate(traced: Traced, request_id: int) -> float:
    """What a token that was in the context before this request cost from there on, until the next compaction."""
    books, before = _Books(traced.things), None
    for sent in main_thread(traced):
        if before is not None and sent.request.restart:
            break
        if sent.request.id == request_id:
            before = books.carried
        books.enter(sent, counts=sent.is_own)
    return 0 if before is None else books.carried - before


class _Books:
    def __init__(self, things: list[Thing]) -> None:
        self.usd = defaultdict[Thing, float](float)
        self.times = defaultdict[Thing, int](int)
        self.tokens = defaultdict[Thing, float](float)
        self._things = things
        self._before: Sent | None = None
        self._start = inf
        self.carried = 0.0
        """What one token has cost since the session began."""
        self._held: dict[Thing, tuple[float, float]] = {}
        """Each thing's tokens in the context, and `carried` as it was when they were last paid for."""

    def enter(self, sent: Sent, *, counts: bool) -> None:
        request, before = sent.request, self._before
        added = [(self._things[number], float(tokens), is_new) for number, tokens, is_new in request.added]
        if before is None or request.restart:
            new = self._restart(sent.context, added)
        else:
            output = (OUTPUT, float(max(before.request.output, before.request.written)), False)
            new = self._grow(sent.context, before.context, [output, *added])
        self._before = sent
        if counts:
            self._pay(sent, new)
        for thing, tokens, _ in new:
            self._hold(thing, tokens)

    def empty(self) -> dict[Thing, float]:
        """Gives what the context held."""
        for thing in self._held:
            self._hold(thing, 0)
        held, self._held = self._held, {}
        return {thing: tokens for thing, (tokens, _) in held.items()}

    def _restart(self, context: int, added: list[_New]) -> list[_New]:
        self.empty()
        # What the client puts before the first prompt, such as its list of skills, is part of the start.
        added = [each for each in added if each[0][0] != "other"]
        added = _scaled(added, min(_size(added), context))
        rest = context - _size(added)
        self._start = min(self._start, rest)
        return [(START, self._start, True), (SUMMARIES, rest - self._start, rest > self._start), *added]

    def _grow(self, context: int, before: int, added: list[_New]) -> list[_New]:
        growth, expected = context - before, _size(added)
        if growth < 0:
            return self._shrink(context, _scaled(added, min(expected, context)))
        if growth <= expected:
            return _scaled(added, growth)
        output, *rest = added
        if not rest:
            output, rest = (OUTPUT, 0, False), [output]
        shown = min(growth - output[1], _MOST_FACTOR * _size(rest) + _MOST_EXTRA) if _size(rest) else 0
        return [output, *_scaled(rest, shown), (_UNSEEN, growth - output[1] - shown, False)]

    def _shrink(self, context: int, added: list[_New]) -> list[_New]:
        held, room = self.empty(), context - _size(added)
        self._hold(START, start := min(held.pop(START, 0), room))
        whole = sum(held.values())
        if whole and room - start >= (1 - _SLIGHT) * whole:
            for thing, tokens in held.items():
                self._hold(thing, tokens * (room - start) / whole)
        else:
            self._hold(_SHRUNK, room - start)
        return added

    def _pay(self, sent: Sent, new: list[_New]) -> None:
        """All but the loss itself is priced as if the cache had held. What was there before is read first."""
        request, read_rate, size = sent.request, sent.rates.read, _size(new)
        if sent.loss > 0:
            self._book(("cache_lost", _why_lost(sent, new)), sent.loss, sent.lost)
        read = request.read + (sent.lost if sent.fresh_rate > read_rate else 0)
        if (old := sent.context - size) >= 1:
            self.carried += (min(old, read) * read_rate + max(0, old - read) * sent.fresh_rate) / old
        read_of_new = max(0, read - old)
        for thing, tokens, is_new in new:
            read_of_this = min(tokens, read_of_new)
            read_of_new -= read_of_this
            self._book(thing, read_of_this * read_rate + (tokens - read_of_this) * sent.fresh_rate, tokens, is_new)
        sending = request.read * read_rate + (sent.context - request.read) * sent.fresh_rate
        self._book(OUTPUT, (request.usd or 0) - sending, 0)

    def _book(self, thing: Thing, usd: float, tokens: float, is_new: bool = True) -> None:
        self.usd[thing] += usd
        self.times[thing] += is_new
        self.tokens[thing] += tokens

    def _hold(self, thing: Thing, more: float) -> None:
        tokens, paid_at = self._held.get(thing, (0, 0))
        self.usd[thing] += tokens * (self.carried - paid_at)
        self._held[thing] = tokens + more, self.carried


def _why_lost(sent: Sent, new: list[_New]) -> str:
    if sent.is_expired:
        return "after a pause"
    if sent.is_another_model:
        return "after a change of model"
    is_loading = any(thing == ("other_tools", "ToolSearch") for thing, _, _ in new)
    otherwise = "after the context shrank" if sent.held == sent.context else "for no known reason"
    return MISSES.get(sent.request.miss or ("tools_changed" if is_loading else ""), otherwise)


def _size(added: list[_New]) -> float:
    return sum(tokens for _, tokens, _ in added)


def _scaled(added: list[_New], to: float) -> list[_New]:
    factor = to / size if (size := _size(added)) else 0
    return [(thing, tokens * factor, is_new) for thing, tokens, is_new in added]
