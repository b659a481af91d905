"""Each setting that Prism writes takes effect in the real client."""

import json
import os
import re
import sys
from datetime import datetime, timedelta

import pytest

from support.billing import ago, long_session, paused_session
from support.client import Sandbox
from support.extensions import SERVER, WORDS, skill
from support.failing import put
from support.installing import succeeded

pytestmark = pytest.mark.isolated


def prism(box, *arguments):
    return succeeded(box.call(sys.executable, "-m", "prism", *arguments))


def apply_savings(box):
    prism(box, "import")
    found = [fix for fix in json.loads(prism(box, "fixes", "--json"))["fixes"] if fix["kind"] == "saving"]
    prism(box, "fixes", "apply", *(fix["id"] for fix in found), "--yes")
    return found


def test_the_cache_is_asked_for_an_hour(home):
    def lifetimes():
        succeeded(box.run("-p", "Hello"))
        return set(re.findall(r'"ttl": "(\w+)"', json.dumps(box.requests[-1])))

    with Sandbox(home) as box:
        assert lifetimes() == set()
        for _ in range(3):
            paused_session().install(box.config)
        (fix,) = apply_savings(box)
        assert lifetimes() == {"1h"}
        prism(box, "fixes", "undo", fix["id"])
        assert lifetimes() == set()


def test_the_client_compacts_sooner(home):
    def compacts():
        succeeded(box.run("-p", "Hello"))
        succeeded(box.run("-p", "Grow", "--continue"))
        succeeded(box.run("-p", "Go on", "--continue"))
        return "compact_boundary" in max(box.config.glob("projects/*project/*.jsonl"), key=os.path.getmtime).read_text()

    large = {"content": "Grown.", "usage": {"input_tokens": 10, "cache_read_input_tokens": 280_000}}
    with Sandbox(home, script=[{"match": "Grow", "steps": [large]}]) as box:
        for steps in (340, 560, 800):
            long_session(steps, window=400_000, start=ago(days=1)).install(box.config)
        assert not compacts()
        apply_savings(box)
        assert compacts()


def test_what_its_own_transcripts_show_unused_is_no_longer_sent(home):
    def sent():
        succeeded(box.run("-p", "Hello"))
        return [
            each in json.dumps(box.requests[-1]) for each in ("About yak", "About feed", "count_stripes", "About gnu")
        ]

    with Sandbox(home) as box:
        put(box.config, skill("yak") | skill("gnu"))
        catalogue = {"name": "market", "owner": {"name": "x"}, "plugins": [{"name": "zoo", "source": "./"}]}
        manifests = {
            ".claude-plugin/plugin.json": '{"name": "zoo"}',
            ".claude-plugin/marketplace.json": json.dumps(catalogue),
        }
        succeeded(box.run("plugin", "marketplace", "add", put(home / "market", skill("feed") | manifests)))
        succeeded(box.run("plugin", "install", "zoo@market"))
        succeeded(box.run("mcp", "add", "-s", "user", "zebra", "--", sys.executable, "-c", SERVER, WORDS))
        succeeded(box.run("-p", "/gnu"))
        assert sent() == [True] * 4
        text = max(box.config.glob("projects/*/*.jsonl"), key=os.path.getmtime).read_text()
        for number in range(1, 12):
            (box.config / f"projects/earlier/{number}.jsonl").parent.mkdir(exist_ok=True)
            (box.config / f"projects/earlier/{number}.jsonl").write_text(earlier(text, number))
        assert len(apply_savings(box)) == 3
        assert sent() == [False, False, False, True]


def earlier(text, number):
    """The same session under other ids, twice that many days ago."""
    text = re.sub(r'("(?:sessionId|uuid|id|requestId)":")', rf"\g<1>{number}-", text)
    shift = timedelta(days=2 * number)
    return re.sub(
        r'(?<="timestamp":")[^"]+', lambda found: (datetime.fromisoformat(found[0]) - shift).isoformat(), text
    )
