"""Delivering, in the background, an event that got no answer in time. Its prompt has gone to the model unchecked."""

import _signal  # type: ignore[import-not-found]
import posix
import sys
import time

from wake import make_folder, wake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _socket import socket
    from collections.abc import Callable

_SECONDS = 30
_TRIES = 3


def deliver(
    event: str,
    header: bytes,
    parts: list[bytes],
    state: str,
    connect: "Callable[[], socket | None]",
    exchange: "Callable[[socket, bytes], bytes]",
) -> None:
    """`parts` is what has been read of the payload so far."""
    _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
    _signal.setitimer(_signal.ITIMER_REAL, _SECONDS)
    posix.closerange(3, 1024)
    payload = b"".join(parts) + sys.stdin.buffer.read()
    note = _leave_note(state, payload) if event == "UserPromptSubmit" else None
    for _ in range(_TRIES):
        try:
            exchange(wake(state, connect), header + b"\tlate\n" + payload)
        except ConnectionError:
            time.sleep(1)
        else:
            if note:
                posix.unlink(note)
            return


def _leave_note(state: str, payload: bytes) -> str | None:
    """Should the daemon never get the prompt, this sends it to the transcript. It holds none of the prompt's text."""
    import re

    fields = re.findall(rb'"(?:session_id|transcript_path|cwd)": ?"(?:[^"\\]|\\.)*"', payload)
    note = f"{state}/unchecked/{time.time_ns()}-{posix.getpid()}"
    try:
        make_folder(f"{state}/unchecked")
        descriptor = posix.open(note, posix.O_WRONLY | posix.O_CREAT | posix.O_EXCL, 0o600)
        posix.write(descriptor, b'{"hook_event_name":"",' + b",".join(fields) + b"}")
        posix.close(descriptor)
    except OSError:
        return None
    return note
