"""What the prompt cache did for each request of a session's main thread."""

from collections.abc import Iterator

from msgspec import Struct

from prism.store.accounts import Rates, Request, Traced
from prism.text.prices import LONG_SECONDS, SHORT_SECONDS

# The end of a context is often written again, as when the client moves a reminder. That is no loss of the cache.
_LEAST_LOSS = 1_024


class Sent(Struct, gc=False):
    request: Request
    rates: Rates
    context: int
    is_own: bool
    """It is priced, and is not a fork's copy."""
    lifetime: int
    """In seconds, of what it wrote to the cache."""
    fresh_rate: float
    """For a token that it did not read from the cache."""
    held: int
    """The tokens that the cache should have had ready. 0 at a start."""
    lost: int
    """Those of them that it wrote again."""
    pause: float
    """In seconds since the request before."""
    is_expired: bool
    """That is longer than the cache lived."""
    is_another_model: bool

    @property
    def loss(self) -> float:
        """What writing the lost tokens again cost above reading them."""
        return self.lost * (self.fresh_rate - self.rates.read)


def main_thread(traced: Traced) -> Iterator[Sent]:
    before, all_rates = None, traced.trace.rates
    for request in traced.trace.requests:
        if request.agent >= 0 or not (context := request.context):
            continue
        rates, write, hour = all_rates[request.rates], request.write, request.write_1h
        fresh = request.input * rates.input + (write - hour) * rates.write + hour * rates.write_1h
        lifetime = before.lifetime if before and not write else LONG_SECONDS if 2 * hour > write else SHORT_SECONDS
        held = min(before.request.read + before.request.write, context) if before and not request.restart else 0
        lost = min(write, held - request.read)
        pause = request.at - before.request.at if before else 0
        before = Sent(
            request,
            rates,
            context,
            request.usd is not None and request.id not in traced.copied,
            lifetime,
            fresh / (context - request.read) if context > request.read else rates.write,
            held,
            lost if lost >= _LEAST_LOSS else 0,
            pause,
            before is not None and pause > before.lifetime,
            before is not None and rates.model != before.rates.model,
        )
        yield before
