"""Made-up sessions whose usage is what the API would report: the context grows, is cached, expires and is compacted."""

import uuid
from datetime import UTC, datetime, timedelta

from support.transcripts import Transcript

MODEL = "claude-opus-5-6"
READ, WRITE, WRITE_1H, OUTPUT = (rate / 1e6 for rate in (0.2, 5, 8, 20))
START = 20_000


def text_of(tokens):
    return "x" * round(2.65 * (tokens - 15) - 2)


class Billed(Transcript):
    """`usd` is what it has cost so far, and `unrecorded_usd` what its compactions cost besides."""

    def __init__(self, *arguments, hour=False, window=None, model=MODEL, context=START, **options):
        super().__init__(*arguments, model=model, context=context, **options)
        self.hour, self.window, self.fresh = hour, window, context
        self.cached, self.asked_at, self.usd, self.unrecorded_usd = 0, None, 0, 0

    def assistant(self, *blocks, output=50, context=None):
        self.context = context or self.context
        if self.window and self.context > self.window - 33_000:
            self.unrecorded_usd += self.context * READ + 8_000 * OUTPUT
            self.compact("auto")
        is_warm = self.asked_at and self.time - self.asked_at <= timedelta(minutes=60 if self.hour else 5)
        read = min(self.cached, self.context) if is_warm else 0
        write = self.context - read
        usage = {"cache_read_input_tokens": read, "cache_creation_input_tokens": write, "output_tokens": output}
        usage["cache_creation"] = {"ephemeral_1h_input_tokens": write * self.hour}
        self.usd += read * READ + write * (WRITE_1H if self.hour else WRITE) + output * OUTPUT
        self.cached, self.asked_at, self.context = self.context, self.time, self.context + output
        message = {"id": f"msg_{uuid.uuid4().hex}", "role": "assistant", "model": self.model, "usage": usage}
        for block in blocks:
            self.record("assistant", message={**message, "content": [block]})
        return self

    def takes(self, name, input, tokens, *, error=False):
        """A call whose result has so many tokens."""
        self.tool(name, input, text_of(tokens), error=error)
        self.context += tokens
        return self

    def reads(self, path, tokens):
        return self.takes("Read", {"file_path": f"{self.cwd}/{path}"}, tokens)

    def runs(self, command, tokens, **options):
        return self.takes("Bash", {"command": command}, tokens, **options)

    def replies(self, count):
        for _ in range(count):
            self.reply()
        return self

    def compact(self, trigger="manual"):
        self.context, self.cached = self.fresh + 25_000, self.fresh
        self.record("system", subtype="compact_boundary", compactMetadata={"trigger": trigger})
        return self.user("The story so far.", isCompactSummary=True)

    def refused(self, text="You've hit your session limit", **fields):
        message = {"role": "assistant", "model": "<synthetic>", "content": [{"type": "text", "text": text}]}
        return self.record("assistant", message=message, error="rate_limit", isApiErrorMessage=True, **fields)


def ago(**delta):
    return datetime.now(UTC) - timedelta(**delta)


def long_session(steps=420, **options):
    """It grows by 1,000 tokens a request, with no pause."""
    made = Billed(**options).user("Move the cart's pricing into its own module")
    for number in range(steps):
        made.context += 930
        made.takes("Read", {"file_path": f"{made.cwd}/part_{number % 7}.py"}, 20)
    return made.reply()


def paused_session(minutes=10, **options):
    made = Billed(**options).user("Move the cart's pricing into its own module").reads("cart.py", 5_000).reply()
    for _ in range(6):
        made.wait(minutes=minutes).user("Go on with the next part").runs("pytest", 500).reply()
    return made
