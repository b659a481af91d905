"""Installing Prism for real inside a sandbox, from wheels that tests/run fetched."""

import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support.client import cached
from support.hook import ROOT

UV = Path(sys.executable).with_name("uv")
FIRST_RELEASE, LAST_RELEASE = "461b168", "b37bb76"
_SHIPPED = ("pyproject.toml", "constraints.txt", "install.sh", "README.md", "LICENSE", ".gitignore")
_SHIPPED_FOLDERS = (".claude-plugin", "commands", "hooks", "daemon", "plugin", "scripts")


def offline():
    """Variables for a Sandbox."""
    wheels = cached("wheels").as_uri()  # pip splits a path at spaces
    return {
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": wheels,
        "PIP_CONFIG_FILE": "/dev/null",
        "UV_OFFLINE": "1",
        "UV_FIND_LINKS": wheels,
        "PRISM_PYTHON": sys.executable,
        "PRISM_HOOK_WAIT_MS": "5000",  # the tests beside this one keep the machine busy
    }


def checkout(folder):
    folder.mkdir()
    for name in _SHIPPED:
        shutil.copy(ROOT / name, folder)
    for name in _SHIPPED_FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def released_checkout(folder, commit=FIRST_RELEASE):
    done = subprocess.run(["git", "-c", "safe.directory=*", "archive", commit], cwd=ROOT, capture_output=True)
    if done.returncode:
        pytest.skip("needs the repository's history")
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=done.stdout, cwd=folder, check=True)
    return folder


def repository(folder):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for arguments in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Prism"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    return folder


def succeeded(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(box, *arguments, env=None, source=None):
    """Runs install.sh with uv on PATH, deletes the checkout, and gives what it printed."""
    if not (box.bin / "uv").exists():
        shutil.copy(UV, box.bin)
    source = source or checkout(box.home / "my checkout")
    printed = succeeded(box.call(source / "install.sh", *arguments, env=env))
    shutil.rmtree(source)
    return printed


def serve_git(folder):
    """The URL of a repository over loopback HTTP: Claude Code takes no file:// marketplace."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            path, _, query = self.path.partition("?")
            variables = {
                "GIT_PROJECT_ROOT": str(folder),
                "GIT_HTTP_EXPORT_ALL": "1",
                "PATH_INFO": path.replace("/prism.git", "/.git", 1),
                "QUERY_STRING": query,
                "REQUEST_METHOD": self.command,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            }
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            done = subprocess.run([shutil.which("git"), "http-backend"], input=body, env=variables, capture_output=True)
            self.wfile.write(b"HTTP/1.0 200 OK\r\n" + done.stdout)

        do_GET = do_POST = answer

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/prism.git"
