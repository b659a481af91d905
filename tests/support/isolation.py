"""Runs a test marked `isolated` in network and PID namespaces of its own.

The network there is loopback alone, and whatever the test leaves running ends with it.
"""

import functools
import os
import shutil
import socket
import subprocess
import sys

import pytest

_MARK = "TESTS_ISOLATED"


def inside():
    return bool(os.environ.get(_MARK)) and [name for _, name in socket.if_nameindex()] == ["lo"]


def unavailable(reason):
    """CI must run everything; elsewhere a test may skip, saying why."""
    (pytest.fail if os.environ.get("TESTS_REQUIRE_ALL") else pytest.skip)(reason)


def _unshare():
    user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    return ["unshare", *user, "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]


@functools.cache
def _possible():
    tools = shutil.which("unshare") and shutil.which("ip")
    return bool(tools) and subprocess.run([*_unshare(), "true"], capture_output=True).returncode == 0


def isolated_command(*command):
    # The shell stays as process 1 and reaps orphans, so that a dead daemon does not look alive.
    return [*_unshare(), "sh", "-c", f'ip link set lo up && {_MARK}=1 "$@"; exit $?', "sh", *map(str, command)]


def run_inside(item):
    if not _possible():
        unavailable("needs Linux namespaces (`unshare`) and `ip`")
    command = isolated_command(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", item.nodeid)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(command, cwd=item.config.rootpath, env=environment, capture_output=True, text=True)
    if done.returncode:
        pytest.fail(done.stdout + done.stderr, pytrace=False)
    if skipped := [line for line in done.stdout.splitlines() if line.startswith("SKIPPED")]:
        pytest.skip(skipped[0])
