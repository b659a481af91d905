"""Hooks that keep failing."""

import json
import os

import pytest

from prism.transcript.reader import read_session
from support.database import everything, store
from support.failing import days, put
from support.transcripts import Transcript

COMMAND = "sh .claude/notify.sh"
FAILED = "Failed with non-blocking status code: "


def settings(command=COMMAND):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})


def stopped(cwd, *others, error=f"{FAILED}notify.sh: line 2: osascript: not found", **options):
    return (
        Transcript(cwd=cwd, **options)
        .user("Fix the total")
        .reply()
        .hook(COMMAND, *others, errors=[error] * bool(error))
    )


def test_it_says_which_where_how_often_and_why_and_edits_nothing(listed, shop, prism):
    put(shop, {".claude/settings.json": settings()})
    store(*(stopped(shop, "./other.sh") for _ in range(3)), stopped(shop, error=""))
    (fix,) = json.loads(prism("fixes", "--json").stdout)["fixes"]
    assert (fix["kind"], fix["by"], fix["file"]) == ("hook", None, f"{shop}/.claude/settings.json")
    assert (fix["sessions"], fix["of"], fix["times"], fix["example"]["command"]) == (3, 4, 3, COMMAND)
    assert all(
        each in prism("fixes").stdout
        for each in ("the Stop hook `notify.sh` keeps failing", "osascript: not found", fix["file"])
    )
    assert prism("fixes", "apply", fix["id"], "--yes").returncode == 2
    assert (shop / ".claude/settings.json").read_text() == settings()
    assert prism("fixes", "dismiss", fix["id"]).returncode == 0
    assert [each.state for each in listed()] == ["dismissed"]


def test_one_of_the_users_own_is_one_fix_for_all_projects(listed, home, paths):
    put(paths.claude, {"settings.json": settings()})
    store(*(stopped(home / name) for name in "abc"))
    assert [(fix.project, fix.file, fix.sessions) for fix in listed()] == [("", f"{paths.claude}/settings.json", 3)]


def test_a_plugins_hook_is_found_and_its_error_masked(listed, home, paths):
    token, command = "ghp_" + "Zx81kQ7vB2mN4pL9" * 2 + "aB3d", "${CLAUDE_PLUGIN_ROOT}/sync"
    installed = {"plugins": {"a@b": [{"installPath": str(put(home / "a", {"hooks/hooks.json": settings(command)}))}]}}
    put(paths.claude, {"plugins/installed_plugins.json": json.dumps(installed)})
    for _ in range(3):
        made = Transcript().user("Fix the total").reply()
        made.attach("hook_non_blocking_error", hookEvent="Stop", command=command, stderr=f"{FAILED}{token} refused")
        store(made.hook(command, errors=[f"{FAILED}{token} refused"]))
    assert [(fix.file, fix.times) for fix in listed()] == [(f"{home}/a/hooks/hooks.json", 3)]
    assert token[:12] not in str(everything())


@pytest.mark.parametrize("how", ["taken out", "mended"])
def test_it_goes_once_it_has_ended(listed, shop, how):
    put(shop, {".claude/settings.json": settings()})
    store(*(stopped(shop) for _ in range(3)))
    if how == "mended":
        store(*(stopped(shop, error="", start=days(1)) for _ in range(5)))
    else:
        os.utime(put(shop, {".claude/settings.json": "{}"}) / ".claude/settings.json")
    assert listed() == []


def test_a_hook_that_blocks_on_purpose_has_not_failed(listed, shop):
    store(*(stopped(shop, error=f"[{COMMAND}]: Two tasks are still open.") for _ in range(3)))
    assert listed() == []


@pytest.mark.parametrize(
    ("others", "error", "counts"), [((), "", True), ((), f"{FAILED}no", False), (["./a.sh"], f"{FAILED}no", True)]
)
def test_the_score_gives_no_points_for_a_hook_that_fails(tmp_path, others, error, counts):
    assert ("hooks" in read_session(stopped("/work/shop", *others, error=error).write(tmp_path)).features) == counts


def after_an_edit(command, stderr, **options):
    made = Transcript(**options).user("Fix the total").edit()
    fields = {"hookEvent": "PostToolUse", "hookName": "PostToolUse:Edit", "command": command, "stderr": stderr}
    return made.attach("hook_non_blocking_error", **fields).reply()


@pytest.mark.parametrize("form", ["curl https://push.example.com/{}/done", "curl -F user={} https://push.example.com"])
def test_a_key_in_a_hooks_command_is_not_stored(listed, form):
    key = "zq7kx9lm2np4rs6tv8wy1a"
    store(*(after_an_edit(form.format(key), f"curl: (22) {key} was refused") for _ in range(3)))
    assert [fix.kind for fix in listed()] == ["hook"]
    assert key not in str(everything())


def test_the_line_that_names_the_error_is_shown_and_sessions_that_never_ran_the_hook_do_not_end_it(listed):
    trace = "Traceback (most recent call last):\n" + '  File "a.py", line 1\n' * 40 + "KeyError: 'path'"
    store(*(after_an_edit("python3 a.py", trace) for _ in range(3)))
    store(*(Transcript(start=days(1)).user("Why?").bash("ls").reply() for _ in range(8)))
    assert [fix.example.telling for fix in listed()] == ["KeyError: 'path'"]


def test_a_guard_whose_script_is_missing_has_failed(listed):
    error = "PreToolUse:Bash hook error: [python3 g.py]: python3: can't open file 'g.py': No such file or directory"
    store(*(Transcript().user("Go").tool("Bash", {"command": "ls"}, error, error=True).reply() for _ in range(3)))
    assert [(fix.title, fix.example.command) for fix in listed()] == [
        ("the PreToolUse hook `g.py` keeps failing", "python3 g.py")
    ]
