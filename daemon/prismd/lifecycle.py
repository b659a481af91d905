"""The daemon's life, from the moment it holds the lock."""

import gc
import logging
import os
import signal
import sys
import threading
import time
from typing import NoReturn

import prism
from prism.coach.warm import warm_up
from prism.errors import SetupError
from prism.paths import Paths, recorded_paths
from prism.program import is_newer, program_changed
from prism.text.vocabulary import start_fetch
from prismd.current import CurrentSettings
from prismd.events import Events
from prismd.live import Conversations
from prismd.log import start_logging
from prismd.server import Server
from prismd.supervisor import Supervisor

log = logging.getLogger(__name__)

_TICK_SECONDS = 1


def run(paths: Paths) -> NoReturn:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    start_logging(paths, "daemon")
    current, supervisor = CurrentSettings(paths), Supervisor(paths)
    conversations = Conversations(paths, current)
    events = Events(paths, current, supervisor, conversations)
    warm_up(bool((settings := current.if_sound()) and settings.coach_model))
    gc.freeze()  # a full collection would otherwise walk every module in the middle of some prompt
    sys.setswitchinterval(0.0005)  # how long a prompt waits for a thread that is indexing a project
    server = Server(paths.socket, events.handle)
    log.info("Prism %s is listening", prism.__version__)
    if settings and settings.download_vocabulary:
        start_fetch()

    reason = None
    while reason is None:
        try:
            paths.wake_stamp.unlink(missing_ok=True)
            if settings := current.if_sound():
                supervisor.tick(settings)
        except OSError:
            log.exception("cannot tend the worker")
        is_in_use = events.tick() or supervisor.busy
        if stopping.wait(_TICK_SECONDS):
            reason = "asked to"
            supervisor.end_worker()
        elif not server.owns_socket():
            reason = "the socket is no longer ours"
        elif program_changed() or _superseded(paths):
            reason = "Prism was upgraded or removed"
        elif settings and time.monotonic() - events.last_active > settings.daemon_idle_seconds and not is_in_use:
            reason = "idle"
            _tidy_up(paths)
    log.info("stopping: %s", reason)
    server.close()
    events.close()
    conversations.close()
    os._exit(0)  # the watchers' threads are inside native code, which an orderly exit would abort


def _superseded(paths: Paths) -> bool:
    try:
        now = recorded_paths()
    except SetupError:
        return False
    return (
        now is None
        or now.socket != paths.socket
        or (now.python != paths.python and is_newer(now.version, prism.__version__))
    )


def _tidy_up(paths: Paths) -> None:
    try:
        from prism.setup import environments
        from prism.store import embedded

        embedded.stop(paths)
        environments.remove_unused()
    except Exception:
        log.exception("cannot tidy up")
