"""Headless Chromium and Firefox, from PATH."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from support.hook import eventually
from support.isolation import unavailable

# Without these the browser calls home when it starts.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 667}
# The report says with `aria-busy` whether it has drawn what its address names.
SETTLED = """async () => {
    do await new Promise(done => setTimeout(done)); while (document.body.getAttribute("aria-busy") !== "false");
}"""
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or unavailable(f"needs `{names[0]}` on PATH")


@contextmanager
def chromium(*flags):
    program = _program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])


def axe():
    """The source of axe-core, which tests/run installs."""
    file = Path(os.environ.get("TESTS_CACHE", ""), "axe/node_modules/axe-core/axe.min.js")
    return file.read_text() if file.is_file() else unavailable("needs axe-core, which tests/run installs with npm")


class Firefox:
    """A few of Playwright's calls over Marionette, since Playwright cannot open a page in Debian's Firefox."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._ask("NewSession", timeouts={"script": 120_000})

    def goto(self, url):
        self._ask("Navigate", url=url)

    def go_back(self):
        self._ask("Back")

    def go_forward(self):
        self._ask("Forward")

    def reload(self):
        self._ask("Refresh")

    def evaluate(self, function, argument=None):
        return self._ask("ExecuteScript", script=f"return ({function})(arguments[0])", args=[argument])["value"]

    def click(self, selector):
        self._ask("ElementClick", id=self._find(selector))

    def type(self, selector, text):
        self._ask("ElementSendKeys", id=self._find(selector), text=text)

    def select_option(self, selector, value):
        self.click(f"{selector} [value={json.dumps(value)}]")

    def _find(self, selector):
        (name,) = self._ask("FindElement", using="css selector", value=selector)["value"].values()
        return name

    def _ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        digits = b""
        while (byte := self._stream.read(1)).isdigit():
            digits += byte
        return json.loads(self._stream.read(int(digits)))


@contextmanager
def firefox():
    program = _program("firefox-esr", "firefox")
    with tempfile.TemporaryDirectory(prefix="prism-firefox-", ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _FIREFOX_PREFERENCES.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        command, null = [program, "--headless", "--marionette", "--no-remote", "--profile", profile], subprocess.DEVNULL
        with subprocess.Popen(command, stdout=null, stderr=null, env={**os.environ, "HOME": profile}) as process:
            try:
                file = Path(profile, "MarionetteActivePort")
                eventually(lambda: file.exists() and file.read_text(), 120)
                with socket.create_connection(("127.0.0.1", int(file.read_text())), 180) as connection:
                    yield Firefox(connection.makefile("rwb"))
            finally:
                process.terminate()


@contextmanager
def opened_in(name, page):
    """Chromium's page itself, or its address in Firefox."""
    if name == "chromium":
        yield page
    else:
        with firefox() as other:
            other.goto(page.url)
            yield other
