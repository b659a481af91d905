"""Trying the model in a child first. A build of its runtime that this processor cannot run kills whoever imports it."""

import json
import platform
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from prism.errors import SetupError
from prism.paths import load_paths, pointer_file
from prism.private_files import write_atomically

_SECONDS = 60
_SCRIPT = """
import json, sys
sys.path[:] = json.loads(sys.argv[1])
from prism.coach.model.runtime import load
from prism.coach.model.scene import Scene
from prism.transcript.events import Prompt
load().read(Prompt(text="fix it"), Scene())
"""


def fault() -> str | None:
    """Why the model cannot be used here, if it cannot."""
    command = [sys.executable, "-I", "-c", _SCRIPT, json.dumps(sys.path)]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return "ONNX Runtime did not start"
    if done.returncode < 0:
        return f"ONNX Runtime crashes ({signal.Signals(-done.returncode).name})"
    cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
    return f"ONNX Runtime cannot load it ({cause})" if done.returncode else None


def remembered_fault() -> str | None:
    """As `fault`. A trial that went well holds until the machine or the runtime's files change."""
    stamp, file = _stamp(), None
    with suppress(OSError, SetupError):
        if (file := load_paths().cache / "model-runs").read_bytes() == stamp:
            return None
    if (found := fault()) is None and file and pointer_file().exists():  # as a library, Prism leaves no files
        with suppress(OSError):
            write_atomically(file, stamp)
    return found


def _stamp() -> bytes:
    specs = map(find_spec, ("onnxruntime", "numpy", "sentencepiece"))
    files = [Path(spec.origin) for spec in specs if spec and spec.origin]
    return ascii((platform.node(), [(str(file), file.stat().st_mtime_ns) for file in files])).encode()
