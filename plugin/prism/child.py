"""A function run in a process of its own, for work that is too large for its caller or can go on beside it."""

import gc
import pickle
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, Self

from prism.errors import PrismError


class Child:
    """It imports the function at once, and then waits for the arguments. Leaving the `with` block ends it."""

    def __init__(self, module: str, function: str, cwd: str | None = None) -> None:
        command, pipe = [sys.executable, "-P", "-m", __name__, module, function], subprocess.PIPE
        # In a session of its own, it is spared the terminal's Ctrl-C.
        self._process = subprocess.Popen(
            command, cwd=cwd, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        )

    def call(self, *arguments: object) -> None:
        """Once. It does not wait for the answer."""
        stream, self._process.stdin = self._process.stdin, None
        assert stream
        with suppress(BrokenPipeError), stream:
            pickle.dump(arguments, stream)

    def answer(self, failed: str, seconds: float | None = None) -> Any:
        """What the function returned. Raises its `PrismError`, or one that says `failed` if no answer comes."""
        try:
            answer = pickle.loads(self._process.communicate(timeout=seconds)[0])
        except (subprocess.TimeoutExpired, EOFError, pickle.UnpicklingError):
            raise PrismError(failed) from None
        if isinstance(answer, PrismError):
            raise answer
        return answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._process:
            self._process.kill()


def _serve(module: str, name: str) -> object:
    try:
        function = getattr(import_module(module), name)
        return function(*pickle.load(sys.stdin.buffer))
    except (PrismError, OSError) as error:
        return PrismError(str(error))


if __name__ == "__main__":
    gc.set_threshold(50_000)  # as in the CLI
    pickle.dump(_serve(*sys.argv[1:]), sys.stdout.buffer)
