"""The real Claude Code client, with a scratch home, a made-up key and a mock API. For tests marked `isolated`."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import uuid
from pathlib import Path

from support.isolation import inside, unavailable
from support.mock_api import MockAPI, is_title_request

FAKE_KEY = "made-up-key-for-the-loopback-mock"


def cached(name):
    """Something that tests/run fetched."""
    found = Path(os.environ.get("TESTS_CACHE", "/nonexistent"), name)
    if not found.exists():
        unavailable(f"{name} is missing: tests/run fetches it")
    return found


class Sandbox:
    """`client` is "client" (the current one), "client-old" (one without display modules) or "client-VERSION"."""

    def __init__(self, home, client="client", script=None, env=None):
        assert inside(), "the client runs only in a loopback-only network: mark the test `isolated`"
        self.home = Path(home)
        self.config, self.project, self.tmp, self.bin = (self.home / n for n in (".claude", "project", "tmp", "bin"))
        for folder in (self.config, self.project, self.tmp, self.bin):
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.claude = self.bin / "claude"
        self.claude.symlink_to(cached(f"{client}/node_modules/.bin/claude").resolve())
        if self.claude.resolve().suffix == ".js":
            (self.bin / "node").symlink_to(shutil.which("node") or unavailable("needs node"))
        self._asks_first = "default" if client.startswith("client-2") else "manual"
        self.api = MockAPI(script)
        self.env = {
            "PATH": os.pathsep.join([str(self.bin), os.defpath]),
            "HOME": str(self.home),
            "CLAUDE_CONFIG_DIR": str(self.config),
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "TMPDIR": str(self.tmp),
            "CLAUDE_CODE_TMPDIR": str(self.tmp),
            "ANTHROPIC_API_KEY": FAKE_KEY,
            "ANTHROPIC_BASE_URL": self.api.url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "false",  # it would look like a draft in the input box
            "PRISM_DOWNLOAD_VOCABULARY": "false",
            **(env or {}),
        }
        first_run_answers = {
            "hasCompletedOnboarding": True,
            "theme": "dark",
            "customApiKeyResponses": {"approved": [FAKE_KEY[-20:]], "rejected": []},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        (self.config / ".claude.json").write_text(json.dumps(first_run_answers))
        self._terminals = []

    @property
    def requests(self):
        """What the model was asked, apart from session titles."""
        return [body for body in self.api.requests if not is_title_request(body)]

    def call(self, *command, stdin="", env=None):
        """Any program, in the sandbox's environment and project. A variable given as None is removed."""
        environment = {name: value for name, value in {**self.env, **(env or {})}.items() if value is not None}
        return subprocess.run(
            list(map(str, command)),
            input=stdin,
            env=environment,
            cwd=self.project,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def run(self, *arguments, **options):
        """The client, once, without a terminal: `run("-p", "hello")`."""
        return self.call(self.claude, *arguments, **options)

    def terminal(self, *arguments):
        if not shutil.which("tmux"):
            unavailable("needs tmux")
        self._terminals.append(terminal := Terminal(self))
        terminal.open("--permission-mode", self._asks_first, *arguments)
        return terminal

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for terminal in self._terminals:
            terminal.close()
        self.api.close()


class Terminal:
    """The interactive client, in a tmux server of its own."""

    def __init__(self, sandbox):
        self._sandbox = sandbox
        self._socket = sandbox.tmp / f"tmux-{uuid.uuid4().hex[:6]}"

    def open(self, *arguments):
        box = self._sandbox
        command = ["env", "-i", *(f"{name}={value}" for name, value in box.env.items()), box.claude, *arguments]
        keep = ["start-server", ";", "set", "-g", "remain-on-exit", "on", ";"]
        self._tmux(*keep, "new-session", "-d", "-x", 120, "-y", 150, "-c", box.project, *command)
        self.wait_for("❯")
        self.settle()

    def screen(self):
        """The screen and scroll-back, with runs of blank lines squeezed."""
        lines = [line.rstrip() for line in self._tmux("capture-pane", "-p", "-S", "-").splitlines()]
        return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip("\n")

    def draft(self):
        """What the input box holds. The client puts a blocked prompt back there."""
        boxes = re.split(r"(?m)^─{20,}.*$", self.screen())
        return boxes[-2].strip().removeprefix("❯").strip() if len(boxes) > 2 else ""

    def submit(self, line, wait=True):
        # A busy client takes keys that arrive together for a paste, so each step waits until the last one shows.
        deadline = time.monotonic() + 60
        while (draft := self.draft()) and not draft.startswith('Try "'):
            assert time.monotonic() < deadline, f"the input box would not clear:\n{self.screen()}"
            for key in ("C-u", "BSpace"):
                self._tmux("send-keys", key)
                time.sleep(0.2)
        # As hex, because tmux gives a trailing ";" a meaning of its own.
        self._tmux("send-keys", "-H", *(f"{byte:02x}" for byte in line.encode()))
        while line[:10] not in self.draft() and time.monotonic() < deadline:
            time.sleep(0.05)
        self.enter(wait)

    def paste(self, text):
        self._tmux("send-keys", "-H", *(f"{byte:02x}" for byte in f"\x1b[200~{text}\x1b[201~".encode()))
        self.wait_for("[Pasted text")

    def enter(self, wait=True):
        self.settle(quiet=0.4)
        self._tmux("send-keys", "Enter")
        if wait:
            self.settle()

    def wait_for(self, needle, timeout=60):
        deadline = time.monotonic() + timeout
        while needle not in self.screen():
            assert time.monotonic() < deadline, f"{needle!r} never appeared on:\n{self.screen()}"
            time.sleep(0.05)

    def settle(self, quiet=1.0, timeout=30):
        """Wait until the screen has not changed for `quiet` seconds and no turn is running."""
        deadline, last, since = time.monotonic() + timeout, None, time.monotonic()
        while time.monotonic() < deadline and time.monotonic() - since < quiet:
            now = self.screen()
            if now != last or "esc to interrupt" in now:
                last, since = now, time.monotonic()
            time.sleep(0.1)

    def exit(self, timeout=30):
        self.submit("/exit", wait=False)
        deadline = time.monotonic() + timeout
        while self._tmux("display", "-p", "#{pane_dead}").strip() != "1":
            assert time.monotonic() < deadline, f"the client did not exit:\n{self.screen()}"
            time.sleep(0.05)

    def kill(self):
        os.kill(int(self._tmux("display", "-p", "#{pane_pid}")), signal.SIGKILL)

    def close(self):
        self._tmux("kill-server", check=False)

    def _tmux(self, *arguments, check=True):
        command = [shutil.which("tmux"), "-u", "-f", os.devnull, "-S", self._socket, *map(str, arguments)]
        return subprocess.run(command, env=self._sandbox.env, capture_output=True, text=True, check=check).stdout
