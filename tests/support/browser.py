"""Headless Chromium, from PATH."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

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


@contextmanager
def chromium(*flags):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        unavailable("needs `chromium` on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])
