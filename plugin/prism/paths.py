"""Where Prism keeps things.

The folders are decided once and written to the pointer file, which the launcher, the daemon and the CLI all read.
Variables such as `XDG_DATA_HOME` differ between shells, and would otherwise give each shell a daemon of its own.
"""

import hashlib
import os
import sys
import time
from dataclasses import astuple, dataclass
from pathlib import Path

from prism import __version__
from prism.errors import SetupError
from prism.private_files import write_atomically

# sun_path holds 104 bytes on macOS, and Postgres's socket has the longest name in the folder.
_LONGEST_RUN_FOLDER = 103 - len("/.s.PGSQL.5432.lock")


@dataclass(frozen=True)
class Paths:
    """The pointer file's lines, in order. The launcher reads the first five.

    After the ninth, each is of the form `name=value`.
    """

    python: Path
    socket: Path
    state: Path
    config: Path
    data: Path
    cache: Path
    claude: Path
    version: str
    installed_at: float
    all_claudes: tuple[Path, ...] = ()
    """Where Prism was installed for several Claude Code configurations, all of them. `claude` is the latest."""
    login: str | None = None
    """`CLAUDE_CONFIG_DIR` as it was spelled when `claude -p` was chosen to score, and empty if it was unset."""

    @property
    def run(self) -> Path:
        """The private folder of the daemon's and the embedded database's sockets."""
        return self.socket.parent

    @property
    def settings_file(self) -> Path:
        return self.config / "settings.toml"

    @property
    def report_file(self) -> Path:
        return self.data / "report.html"

    @property
    def transcripts(self) -> Path:
        return self.claude / "projects"

    @property
    def claude_folders(self) -> tuple[Path, ...]:
        """Every Claude Code configuration that Prism was installed for, the oldest first. Any may be missing."""
        return tuple(dict.fromkeys((*self.all_claudes, self.claude)))

    @property
    def transcript_folders(self) -> tuple[Path, ...]:
        return tuple(folder / "projects" for folder in self.claude_folders)

    @property
    def daemon_lock(self) -> Path:
        return self.state / "daemon.lock"

    @property
    def wake_stamp(self) -> Path:
        """Left by the hook client when it starts a daemon, so that one that cannot start is not tried at each event."""
        return self.state / "waking"

    @property
    def unannounced(self) -> Path:
        """Left by an installer that turned the model on with nobody there to ask."""
        return self.state / "unannounced"

    @property
    def worker_lock(self) -> Path:
        return self.state / "worker.lock"

    @property
    def inbox(self) -> Path:
        """One file for each session that waits for the worker, holding its transcript's path."""
        return self.state / "inbox"

    @property
    def muting_file(self) -> Path:
        """Muted and resting tips."""
        return self.data / "manners.json"

    @property
    def logs(self) -> Path:
        return self.state / "logs"


def pointer_file() -> Path:
    return (_prism_home() or Path.home() / ".prism") / "pointer"


def load_paths() -> Paths:
    """The recorded paths or, before the first install, those that it would choose. Writes nothing."""
    return recorded_paths() or default_paths()


def recorded_paths() -> Paths | None:
    try:
        lines = os.fsdecode(pointer_file().read_bytes()).removesuffix("\n").split("\n")
        python, socket, state, config, data, cache, claude = map(Path, lines[:7])
        named = [line.partition("=")[::2] for line in lines[9:]]
        claudes = tuple(Path(value) for name, value in named if name == "claude")
        login = dict(named).get("login")
        return Paths(python, socket, state, config, data, cache, claude, lines[7], float(lines[8]), claudes, login)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, IndexError) as error:
        raise SetupError(f"{pointer_file()} cannot be read. Delete it and run `prism install`.") from error


def default_paths() -> Paths:
    if home := _prism_home():
        state, config, data, cache = home / "state", home, home / "data", home / "cache"
    else:
        from platformdirs import PlatformDirs

        dirs = PlatformDirs("prism-coach", appauthor=False)
        state, config = dirs.user_state_path, dirs.user_config_path
        data, cache = dirs.user_data_path, dirs.user_cache_path
    run = state / "run"
    # libpq splits a list of socket folders at commas and quotes, and has no escape for them.
    if len(os.fsencode(run)) > _LONGEST_RUN_FOLDER or {",", '"'} & set(str(run)):
        run = Path("/tmp") / f"prism-{os.geteuid()}-{hashlib.sha256(os.fsencode(run)).hexdigest()[:16]}"
    python = Path(sys.executable)
    return Paths(python, run / "daemon.sock", state, config, data, cache, claude_folder(), __version__, time.time())


def claude_folder() -> Path:
    """Claude Code's configuration, as this shell sees it."""
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").expanduser().absolute()


def claude_variable(folder: Path) -> dict[str, str]:
    """What points Claude Code at `folder`. On macOS, naming even the default one selects another login."""
    return {} if folder == Path.home() / ".claude" else {"CLAUDE_CONFIG_DIR": str(folder)}


def record_paths(paths: Paths) -> None:
    lines = [str(value) for value in astuple(paths)[:9]]
    lines += [f"claude={folder}" for folder in paths.all_claudes]
    lines += [] if paths.login is None else [f"login={paths.login}"]
    if any("\n" in line for line in lines):
        raise SetupError("Prism cannot live in a folder with a line break in its name. Set PRISM_HOME to another.")
    write_atomically(pointer_file(), os.fsencode("\n".join(lines) + "\n"))


def settle_paths() -> Paths:
    """The recorded paths, recorded now if nothing has been. For anything that is about to store something."""
    if (paths := recorded_paths()) is None:
        record_paths(paths := default_paths())
    return paths


def _prism_home() -> Path | None:
    home = os.environ.get("PRISM_HOME")
    return Path(home).absolute() if home else None
