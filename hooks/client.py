# Relays one hook event to the daemon, unparsed, and prints its answer whole or not at all.
# Arguments: the event, the socket, the state folder. The daemon's side is prismd/wire.py.
# This file is compiled at every prompt, and importing `socket`, `json` or `os` would triple its time.
import _signal  # type: ignore[import-not-found]
import _socket
import posix
import sys

VERSION = b"0.3.0"
ACKNOWLEDGE_SECONDS = 2
COMMAND_SECONDS = 10


def allow(seconds: float) -> None:
    _signal.setitimer(_signal.ITIMER_REAL, seconds)


def connect(path: str) -> "_socket.socket | None":
    try:
        folder = posix.lstat(path.rpartition("/")[0])
        if folder.st_uid != posix.geteuid() or folder.st_mode & 0o170000 != 0o40000:
            posix._exit(0)
        daemon = _socket.socket(_socket.AF_UNIX)
        daemon.connect(path)
    except (FileNotFoundError, ConnectionRefusedError):
        return None
    return None if folder.st_mode & 0o77 else daemon


def main(event: str, path: str, state: str) -> None:
    _signal.signal(_signal.SIGALRM, lambda *_: posix._exit(0))
    variable = posix.environ.get
    # Starting the interpreter has already used some of the prompt's 100 ms.
    wait = variable(b"PRISM_HOOK_WAIT_MS", b"")
    allow((int(wait) or 1) / 1000 if wait.isdigit() else 0.085)
    payload = sys.stdin.buffer.read(8 << 20)
    # Inside a JSON string the quote would be escaped, so this finds only a value that starts so.
    is_command = b':"/prism:' in payload or b': "/prism:' in payload
    if is_command:
        allow(ACKNOWLEDGE_SECONDS)
    if (daemon := connect(path)) is None:
        sys.path.append(__file__.rpartition("/")[0])
        sys.dont_write_bytecode = True
        from wake import wake

        daemon = wake(event, is_command, state, lambda: connect(path), lambda: allow(COMMAND_SECONDS))
    header = VERSION, variable(b"CLAUDE_CODE_ENTRYPOINT", b""), variable(b"PRISM_COACHING", b"")
    daemon.sendall(b"\t".join(header) + b"\n" + payload)
    daemon.shutdown(_socket.SHUT_WR)
    answer = b""
    while part := daemon.recv(65536):
        if not answer and part[0] == 6:
            allow(COMMAND_SECONDS)
        answer += part
    if answer.endswith(b"}\n"):
        allow(0)
        sys.stdout.buffer.write(answer.lstrip(b"\x06"))
        sys.stdout.buffer.flush()


try:
    main(*sys.argv[1:])
finally:
    posix._exit(0)
