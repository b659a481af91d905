import pytest

from prism.actions.report import write_report
from prism.config import load_settings
from prism.paths import load_paths
from support.browser import DESKTOP, SETTLED, chromium
from support.database import database, server, store  # noqa: F401


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Stores the transcripts, writes the report and opens it. The page has `written`, and its requests in `asked`."""
    contexts, errors = [], []

    def open_report(*transcripts, days=None, project=None, script=True, size=DESKTOP):
        if transcripts:
            store(*transcripts)
        permissions = ["clipboard-read", "clipboard-write"]
        options = {"java_script_enabled": script, "permissions": permissions, "viewport": size}
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.written, page.asked = write_report(load_paths(), load_settings(), days=days, project=project), []
        page.on("request", lambda request: page.asked.append(request.url))
        page.on("pageerror", errors.append)
        page.goto(page.written.file.as_uri())
        if script:
            page.wait_for_selector("body[aria-busy=false]")
            page.settle = lambda: page.evaluate(SETTLED)
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert errors == []
