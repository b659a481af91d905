import json
import os
import pty
import subprocess
import sys

import pytest

from support.client import cached

WORDY = "Please  sort the open invoices by due date.\nReturn JSON.\n"
REWRITE = "Sort the open invoices by due date.\nReturn JSON.\n"
KEY = "gh" + "p_" + "a1B2" * 9


def test_the_rewrite_is_alone_on_standard_output(prism):
    run = prism("optimize", "-", stdin=WORDY + "Say olé.\n", env={"PYTHONIOENCODING": "ascii"})
    assert (run.returncode, run.stdout) == (0, REWRITE + "Say olé.\n")
    assert '"Please sort" -> "Sort"' in run.stderr
    assert "97 -> 100" in run.stderr


def test_diff(prism):
    lines = prism("optimize", "--diff", stdin=WORDY).stdout.splitlines()
    assert lines[3:] == [f"-{WORDY.splitlines()[0]}", f"+{REWRITE.splitlines()[0]}", " Return JSON."]


def test_json_has_exact_tokens_and_cost_before_and_after(prism):
    env = {"TIKTOKEN_CACHE_DIR": str(cached("tiktoken"))}
    result = json.loads(prism("optimize", "--json", "--model", "gpt-4o", stdin=WORDY, env=env).stdout)
    assert (result["text"], result["mode"], len(result["changes"])) == (REWRITE, "balanced", 2)
    assert [one["mode"] for one in result["candidates"]] == ["original", "conservative", "balanced", "structured"]
    assert [result[side]["tokens"] for side in ("before", "after")] == [
        {"count": 13, "accuracy": "exact"},
        {"count": 11, "accuracy": "exact"},
    ]
    assert result["after"]["cost"]["usd"] == 11 * 2.5 / 1e6


def test_write_keeps_every_other_byte_the_mode_and_the_link(prism, tmp_path):
    def saved(text):
        return f"\ufeff---\na:  b\n---\n{text}Use `{KEY}\x1b[0m`.\n".replace("\n", "\r\n").encode()

    file, link = tmp_path / "prompt.md", tmp_path / "link.md"
    file.write_bytes(saved(WORDY))
    file.chmod(0o664)
    link.symlink_to(file)
    assert prism("optimize", link, "--write").stdout == ""
    assert (file.read_bytes(), file.stat().st_mode & 0o777, link.is_symlink()) == (saved(REWRITE), 0o664, True)


def test_no_secret_or_escape_is_printed(prism):
    text = f"{WORDY}Please use {KEY} \x1b[2J. Please use {KEY} \x1b[2J. Mail ada@example.org."
    runs = [prism("optimize", *options, stdin=text) for options in ([], ["--diff"], ["--json"])]
    assert "--write keeps every byte" in runs[0].stderr
    assert json.loads(runs[2].stdout)["masked"]
    for run in runs:
        assert "[redacted GitHub token]" in run.stdout
        assert "a1B2" not in run.stdout + run.stderr
        assert "ada@" not in run.stdout + run.stderr
        assert "\x1b" not in run.stdout + run.stderr


def test_bad_input_gets_its_cause(prism):
    assert prism("optimize", "-", stdin=" \n").stderr == "prism: <stdin> is empty.\n"
    assert prism("optimize", "--write", stdin=WORDY).stderr == "prism: --write needs a file.\n"
    assert prism("optimize", "--mode", "bold", stdin=WORDY).returncode == 2


@pytest.mark.parametrize(("text", "shown"), [(WORDY, REWRITE), (REWRITE, "")])
def test_a_terminal_gets_the_text_only_if_it_changed_and_a_pipe_always(prism, text, shown):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "prism", "optimize", "-"]
    report = subprocess.run(command, input=text, stdout=terminal, stderr=subprocess.PIPE, text=True).stderr
    os.write(terminal, b"$")
    seen = b""
    while not seen.endswith(b"$"):
        seen += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert (seen.decode().replace("\r", ""), "Left as it is" in report) == (f"{shown}$", not shown)
    assert prism("optimize", "-", stdin=text).stdout == REWRITE
