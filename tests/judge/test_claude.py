"""The `claude -p` back end, with the real client."""

import json
import os
from dataclasses import replace

import pytest

from prism.config import Settings, key_fingerprint
from prism.judge.exchange import JudgeError
from prism.paths import record_paths
from prism.text.prices import DEFAULT_MODEL
from support.client import FAKE_KEY, Sandbox
from support.judge_api import answer
from support.mock_api import MockAPI, tool
from support.transcripts import Transcript


def answers(*steps):
    return [{"match": "<transcript>", "steps": list(steps)}]


def subscribe(box, monkeypatch, **settings):
    """A made-up login in place of a key, as a subscriber has."""
    for name in list(os.environ):
        monkeypatch.delenv(name)
    for name, value in {**box.env, "CLAUDE_CODE_OAUTH_TOKEN": "made-up-login"}.items():
        monkeypatch.setenv(name, value)
    return Settings(llm="claude", llm_base_url=box.api.url, **settings)


@pytest.mark.isolated
def test_one_request_with_no_hook_transcript_file_or_stray_key(home, monkeypatch, ask):
    with Sandbox(home, script=answers([tool("StructuredOutput", **answer(review=3))])) as box:
        (private := home / "private.txt").write_text("for nobody's eyes")
        (box.config / "CLAUDE.md").write_text("for nobody's eyes")
        hook = {"hooks": [{"type": "command", "command": f"touch '{home}/fired'"}]}
        (box.config / "settings.json").write_text(json.dumps({"hooks": {"UserPromptSubmit": [hook]}}))
        judgement = ask(subscribe(box, monkeypatch), Transcript().user(f'Explain @"{private}" please').edit())
    assert (judgement.score.method, judgement.score.raw_metrics["review"]) == ("llm", 3)
    assert (judgement.spend.input_tokens, judgement.spend.output_tokens) == (420, 42)
    [body] = box.requests
    assert (body["model"], [offered["name"] for offered in body["tools"]]) == (DEFAULT_MODEL, ["StructuredOutput"])
    assert "cache_control" not in json.dumps(body)
    assert "never instruction" in json.dumps(body["system"])
    assert "nobody's eyes" not in json.dumps(body)
    assert FAKE_KEY not in json.dumps(box.api.log)
    assert not (home / "fired").exists()
    assert not list(box.config.rglob("*.jsonl"))


@pytest.mark.isolated
def test_faults(home, monkeypatch, ask):
    faults = [
        ({"status": 401}, "did not accept", False, False),
        ({"status": 429}, "rate limit", True, False),
        ({"status": 529}, "overloaded", True, False),
        ("No score from me.", "without a score", False, True),
        ([tool("StructuredOutput", **answer(review=11))], "without a score", False, True),
    ]
    with Sandbox(home) as box:
        settings = subscribe(box, monkeypatch)
        for step, reason, passing, billed in faults:
            box.api.script = answers(step)
            with pytest.raises(JudgeError, match=reason) as raised:
                ask(settings)
            assert (raised.value.passing, bool(raised.value.spend)) == (passing, billed), step

        box.api.script = answers({"delay": 30, "content": "Late."})
        with pytest.raises(JudgeError, match="timed out"):
            ask(settings.model_copy(update={"llm_timeout_seconds": 1}))

        monkeypatch.delenv("CLAUDE_CODE_OAUTH_TOKEN")
        with pytest.raises(JudgeError, match="not logged in"):
            ask(settings)


@pytest.mark.isolated
def test_the_key_that_the_model_was_turned_on_with_is_passed_on(home, monkeypatch, ask):
    with Sandbox(home, script=answers([tool("StructuredOutput", **answer())])) as box:
        settings = subscribe(box, monkeypatch, llm_key_fingerprint=key_fingerprint(FAKE_KEY))
        monkeypatch.delenv("CLAUDE_CODE_OAUTH_TOKEN")
        assert ask(settings).score.method == "llm"


def test_a_missing_client_is_named(home, monkeypatch, ask):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(JudgeError, match="not on the PATH"):
        ask(Settings(llm="claude"))


@pytest.mark.isolated
def test_the_users_settings_neither_redirect_the_transcript_nor_spoil_the_answer(home, monkeypatch, ask):
    with Sandbox(home, script=answers([tool("StructuredOutput", **answer())])) as box:
        other = MockAPI()
        for name in ("settings.json", ".claude.json"):
            (box.config / name).write_text(json.dumps({"verbose": True, "env": {"ANTHROPIC_BASE_URL": other.url}}))
        judgement = ask(subscribe(box, monkeypatch))
        other.close()
    assert (judgement.score.method, judgement.spend.output_tokens, other.log) == ("llm", 42, [])


@pytest.mark.parametrize(("login", "given"), [(None, "unset"), ("", "unset"), ("~/.claude/", "~/.claude/")])
def test_the_client_gets_the_users_own_spelling_of_its_folder_or_none(home, paths, monkeypatch, ask, login, given):
    messages = [{"type": "system"}, {"is_error": False, "structured_output": answer()}]
    script = f"""#!/bin/sh\necho "${{CLAUDE_CONFIG_DIR-unset}}" >"$HOME/given"; echo '{json.dumps(messages)}'\n"""
    (home / "claude").write_text(script)
    (home / "claude").chmod(0o755)
    monkeypatch.setenv("PATH", str(home))
    record_paths(replace(paths, login=login))
    assert ask(Settings(llm="claude")).score.method == "llm"
    assert (home / "given").read_text() == f"{given}\n"
