"""The socket: one thread for each connection, so that no client can hold up another."""

import contextlib
import logging
import os
import socket
import struct
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from prism.errors import InputError
from prism.private_files import private_folder
from prismd.wire import ACKNOWLEDGE, REQUEST_BYTES, Answer, Request, decode_request, encode_answer

log = logging.getLogger(__name__)

Handler = Callable[[Request, Callable[[], object]], Answer | None]
"""Answers a request. Its second argument tells the client to wait for a command."""

_MOST_CONNECTIONS = 256
_READ_SECONDS = 2


class Server:
    """Only the holder of the daemon's lock may make one, since it replaces whatever socket is there."""

    def __init__(self, path: Path, handler: Handler) -> None:
        self._path, self._handler = path, handler
        self._slots = threading.Semaphore(_MOST_CONNECTIONS)
        private_folder(path.parent)
        path.unlink(missing_ok=True)
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.bind(os.fspath(path))
        self._socket.listen(_MOST_CONNECTIONS)
        self._identity = self._look()
        threading.Thread(target=self._accept, daemon=True).start()

    def owns_socket(self) -> bool:
        return self._look() == self._identity

    def close(self) -> None:
        """Take no more connections, and give those in hand a moment to finish."""
        if self.owns_socket():
            with contextlib.suppress(OSError):
                self._path.unlink()
        deadline = time.monotonic() + _READ_SECONDS
        for _ in range(_MOST_CONNECTIONS):
            self._slots.acquire(timeout=max(0, deadline - time.monotonic()))

    def _look(self) -> tuple[int, int, int] | None:
        try:
            return (found := self._path.lstat()).st_dev, found.st_ino, self._path.parent.lstat().st_mode
        except OSError:
            return None

    def _accept(self) -> None:
        while True:
            try:
                connection, _ = self._socket.accept()
                if self._slots.acquire(blocking=False):
                    self._start(connection)
                else:
                    connection.close()
            except (OSError, RuntimeError):  # out of descriptors or threads
                log.exception("cannot take a connection")
                time.sleep(0.1)

    def _start(self, connection: socket.socket) -> None:
        try:
            threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
        except RuntimeError:
            self._slots.release()
            raise

    def _serve(self, connection: socket.socket) -> None:
        def send(data: bytes) -> bool:
            try:
                connection.sendall(data)
            except OSError:  # the client has stopped waiting
                return False
            return True

        try:
            with connection:
                if _peer(connection) != os.geteuid():
                    log.warning("refused a connection from another user")
                elif data := _read(connection):
                    try:
                        request = decode_request(data)
                    except InputError:
                        send(encode_answer(None))  # or the hook would send it again
                        raise
                    answer = self._handler(request, lambda: send(ACKNOWLEDGE))
                    if not send(encode_answer(answer)) and answer:
                        self._handler(replace(request, late=True), lambda: None)
        except Exception:
            log.exception("a request failed")
        finally:
            self._slots.release()


def _read(connection: socket.socket) -> bytes:
    deadline, parts, size = time.monotonic() + _READ_SECONDS, [], 0
    connection.settimeout(_READ_SECONDS)
    while part := connection.recv(1 << 16):
        parts.append(part)
        size += len(part)
        if size >= REQUEST_BYTES or time.monotonic() > deadline:
            raise InputError("too long or too slow")
    return b"".join(parts)


def _peer(connection: socket.socket) -> int:
    """The user at the other end: `struct ucred` on Linux, `struct xucred` (SOL_LOCAL, LOCAL_PEERCRED) on macOS."""
    if sys.platform == "linux":
        credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    else:
        credentials = connection.getsockopt(0, 1, 76)
    user: int = struct.unpack_from("II", credentials)[1]
    return user
