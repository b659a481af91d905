"""Faults of the shell that are ended through `CLAUDE_ENV_FILE`."""

import shutil
import subprocess

import pytest

from prism.fixes.failures import cures
from prism.fixes.failures.causes import CAUSES
from support.database import store
from support.failing import GLOB, thrice
from support.hook import Chat
from support.isolation import unavailable


@pytest.fixture
def given_to_the_shell(home):
    def start(event="SessionStart"):
        (file := home / "env file.sh").write_text("export THEIRS=1\n")
        Chat(home, env={"CLAUDE_ENV_FILE": str(file)}).event(event)
        return file.read_text().removeprefix("export THEIRS=1\n")

    return start


@pytest.mark.parametrize("cause", [each for each in CAUSES.values() if each.cure], ids=lambda each: each.name)
def test_a_cure_ends_its_example_in_zsh_and_is_silent_in_other_shells(home, cause):
    def errors(shell, first):
        command = [shutil.which(shell) or unavailable(f"needs {shell}"), "-c", f'{first}\neval "$0"', example]
        return subprocess.run(command, cwd=home, capture_output=True, text=True).stderr

    ((example, error, _),), cure = cause.examples[0].steps, cures.text_of(cause.cure)
    assert errors("zsh", "").strip() == error
    assert [errors(shell, cure) for shell in ("zsh", "bash", "sh")] == [""] * 3


def test_it_holds_from_apply_until_undo_and_touches_no_instruction_file(
    listed, apply, chooser, shop, home, given_to_the_shell
):
    store(*thrice(*GLOB, cwd=shop))
    (fix,) = listed()
    assert (fix.by, given_to_the_shell()) == ("shell", "")
    apply(fix)
    assert given_to_the_shell() == '[ -z "${ZSH_VERSION-}" ] || setopt nonomatch nobadpattern\n'
    assert (given_to_the_shell("Stop"), list(home.rglob("CLAUDE.md"))) == ("", [])
    store(*thrice(*GLOB, cwd="/work/other"))
    assert [(each.id, each.state) for each in listed()] == [(fix.id, "applied")]
    chooser.undo(fix.id)
    assert (given_to_the_shell(), [each.state for each in listed()]) == ("", ["proposed"])


def test_it_can_be_undone_after_its_sessions_are_forgotten(listed, apply, prism, given_to_the_shell):
    store(*thrice(*GLOB))
    id = apply(listed()[0]).id
    assert prism("forget", "--all", "--yes").returncode == 0
    assert [(each.id, each.state) for each in listed()] == [(id, "applied")]
    assert prism("fixes", "undo", id).returncode == 0
    assert (given_to_the_shell(), listed()) == ("", [])
