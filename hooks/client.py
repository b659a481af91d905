# Relays one hook event to the daemon, unparsed, and prints its answer whole or not at all.
# Arguments: the event, the socket, the state folder, Claude Code's process id.
# The daemon's side is prismd/wire.py.
# Importing `socket`, `json` or `os` would triple its time.
import _signal  # type: ignore[import-not-found]
import _socket
import posix
import sys

VERSION = b"0.3.0"
ACKNOWLEDGE_SECONDS = 2
COMMAND_SECONDS = 10
# These beat a setting that a fix may change, and the daemon has none of Claude Code's variables.
OVERRIDING = b"""CLAUDE_CODE_AUTO_COMPACT_WINDOW CLAUDE_AUTOCOMPACT_PCT_OVERRIDE DISABLE_AUTO_COMPACT DISABLE_COMPACT
CLAUDE_CODE_PROMPT_CACHE_TTL FORCE_PROMPT_CACHING_5M DISABLE_PROMPT_CACHING"""


def allow(seconds: float) -> None:
    # It rings until it is heard: an alarm just before a blocking call does not interrupt that call.
    _signal.setitimer(_signal.ITIMER_REAL, seconds, 0.01)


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


def exchange(daemon: "_socket.socket", request: bytes) -> bytes:
    daemon.sendall(request)
    daemon.shutdown(_socket.SHUT_WR)
    answer = b""
    while part := daemon.recv(65536):
        if not answer and part[0] == 6:
            allow(COMMAND_SECONDS)
        answer += part
    if not answer.endswith(b"\n"):
        raise ConnectionError
    return answer.lstrip(b"\x06")


def time_is_up(*_: object) -> None:
    allow(0)
    raise TimeoutError


def main(event: str, path: str, state: str, client: str) -> None:
    _signal.signal(_signal.SIGALRM, time_is_up)
    variable = posix.environ.get
    fields = VERSION, variable(b"CLAUDE_CODE_ENTRYPOINT", b""), variable(b"PRISM_COACHING", b""), client.encode()
    header, parts, daemon = b"\t".join((*fields, b"%d" % posix.getpid())), list[bytes](), None
    overriding = b""
    sys.pycache_prefix, sys.dont_write_bytecode = None, True
    wait = variable(b"PRISM_HOOK_WAIT_MS", b"")
    try:
        # Starting the interpreter has already used some of the prompt's 100 ms.
        allow((int(wait) or 1) / 1000 if wait.isdigit() else 0.085)
        parts.extend(iter(sys.stdin.buffer.read1, b""))  # type: ignore[union-attr]  # no alarm can drop a part
        payload = b"".join(parts)
        # Inside a JSON string the quote would be escaped, so this finds only a value that starts so.
        if b':"/prism:' in payload or b': "/prism:' in payload:
            allow(ACKNOWLEDGE_SECONDS)
            named = (b"%s=%s" % (name, b"".join(variable(name, b"").split())[:20]) for name in OVERRIDING.split())
            overriding = b"\t\t" + b"\t".join(named)
            if (daemon := connect(path)) is None:
                from wake import wake

                allow(COMMAND_SECONDS)
                daemon = wake(state, lambda: connect(path))
        if (daemon := daemon or connect(path)) is None:
            raise ConnectionError
        answer = exchange(daemon, header + overriding + b"\n" + payload)
        allow(0)
    except OSError:
        allow(0)
        # A child that holds none of Claude Code's pipes takes over, and the prompt goes on.
        null = posix.open("/dev/null", posix.O_RDWR)
        posix.dup2(null, 1)
        posix.dup2(null, 2)
        if daemon:
            daemon.close()
        if not posix.fork():
            posix.setsid()
            from late import deliver

            deliver(event, header, parts, state, lambda: connect(path), exchange)
    else:
        if answer.endswith(b"}\n"):
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()


try:
    main(*sys.argv[1:])
finally:
    posix._exit(0)
