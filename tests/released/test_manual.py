"""A program that follows the released manual keeps working. manual.toml lists what that shows."""

import json
import pkgutil
import re
import tomllib
from pathlib import Path

from rich.console import Console

from prism.cli import _app
from prism.config import Settings
from support import demo, sessions
from support.database import session_of
from support.failing import without_python
from support.hook import ROOT

MANUAL = tomllib.loads((Path(__file__).parent / "manual.toml").read_text())
DRAFT = "Please could you maybe write some code. Keep it short. Keep it short. Write a long, detailed answer.\n"


def test_every_python_name_is_there():
    names = MANUAL["python"].split()
    assert [pkgutil.resolve_name(name).__name__ for name in names] == [name.rpartition(":")[2] for name in names]


def test_the_python_examples_run(home, monkeypatch, capsys):
    monkeypatch.chdir(home)
    session_of(session_id="session").write(home)
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(example, {})
    assert "no_symptom" in capsys.readouterr().out


def test_every_setting_is_there():
    assert set(MANUAL["settings"].split()) <= set(Settings.model_fields)


def test_every_flag_is_there():
    lost = []
    for command, flags in MANUAL["flags"].items():
        console = Console(width=200, color_system=None)
        with console.capture() as page:
            _app().help_print(command.split(), console=console)
        lost += [f"{command} {flag}" for flag in flags.split() if not re.search(rf" {flag}(?![\w-])", page.get())]
    assert lost == []


def keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield path + key
            yield from keys(item, f"{path}{key}.")


def spelled_out(listed):
    """`a.{b,c}` stands for `a.b` and `a.c`."""
    for entry in listed.split():
        start, _, ends = entry.removesuffix("}").partition("{")
        yield from (start + end for end in ends.split(","))


def test_every_json_key_is_printed(database, home, prism):
    (home / "draft.md").write_text(DRAFT)
    (home / "shop").mkdir()
    (home / "shop/CLAUDE.md").write_text("Keep totals in cents.\n")
    made = (*demo.history(24, 20), *(without_python() for _ in range(3)), sessions.retry_storm())
    for transcript in made:
        transcript.write(home / "made")
    sessions.retry_storm().write(home).rename(home / "storm.jsonl")
    assert prism("import", home / "made").returncode == 0
    lost = []
    for command, listed in MANUAL["json"].items():
        printed = prism(*command.format(session=made[-1].id).split(), "--json", cwd=home).stdout
        found = {key for line in printed.splitlines() for key in keys(json.loads(line))}
        lost += [f"{command}: {key}" for key in spelled_out(listed) if key not in found]
    assert lost == []
