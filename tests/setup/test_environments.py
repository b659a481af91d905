"""Which Python install.sh builds on, and which of its environments it keeps."""

import inspect
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

import prism
from prism.cli import install
from prism.paths import record_paths
from prism.setup import environments
from support.hook import ROOT


@pytest.fixture
def tool(home, monkeypatch):
    """Puts a script on a PATH that has no Python."""
    (folder := home / "tools").mkdir()
    for name in ("dirname", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(folder))

    def write(name, script):
        (folder / name).unlink(missing_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return write


def python(minor):
    pretend = f"import sys; sys.version_info = (3, {minor}); sys._base_executable = 'python-{minor}'"
    return f'code=$2; shift 2; exec "{sys.executable}" -c "{pretend}$code" "$@"'


@pytest.mark.parametrize(
    ("machine", "found", "chosen"),
    [
        ("Linux x86_64 0", {"python3": 14, "python3.13": 13}, "python-14"),
        ("Linux x86_64 0", {"python3": 10}, "cpython>=3.11,<3.15"),
        ("Darwin arm64 26.1", {"python3": 15, "python3.14": 14}, "python-14"),
        ("Darwin arm64 26.1", {"python3": 15}, "cpython>=3.11,<3.15"),
        ("Darwin arm64 13.7", {"python3": 14, "python3.12": 12}, "python-12"),
        ("Darwin x86_64 15.2", {"python3": 14}, "cpython>=3.11,<3.14"),
    ],
)
def test_only_a_python_with_wheels_is_chosen_and_nothing_is_compiled(tool, home, machine, found, chosen):
    system, processor, version = machine.split()
    tool("uname", f'[ "$1" = -s ] && echo {system} || echo {processor}')
    tool("sw_vers", f"echo {version}")
    tool("uv", 'echo "$@"')
    for name, minor in found.items():
        tool(name, python(minor))
    command = ["/bin/sh", ROOT / "scripts/make-environment", home / "env", "."]
    making, installing = subprocess.check_output(command, text=True).splitlines()
    assert f"--python {chosen} " in making
    assert "--only-binary :all:" in installing


def test_on_native_windows_the_installer_says_so_and_makes_nothing(tool, home):
    tool("uname", "echo MINGW64_NT-10.0")
    done = subprocess.run(["/bin/sh", ROOT / "install.sh"], capture_output=True, text=True)
    assert (done.returncode, "WSL" in done.stderr, (home / ".prism").exists()) == (1, True, False)


@pytest.mark.parametrize("arguments", [["-h"], ["--help"], ["--no-llm", "--help"]])
def test_the_installers_help_names_every_flag_and_makes_nothing(home, arguments):
    done = subprocess.run(["/bin/sh", ROOT / "install.sh", *arguments], capture_output=True, text=True)
    assert (done.returncode, (home / ".prism").exists()) == (0, False)
    for name in inspect.signature(install.command).parameters:
        assert f"--{name.replace('_', '-')} " in done.stdout


def test_an_environment_stays_while_a_command_runs_from_it(paths):
    current, busy, idle = (environments.programs_folder() / f"env.{name}{os.getpid()}" for name in "abc")
    for folder in (current, busy, idle):
        (folder / "bin").mkdir(parents=True)
        (folder / "bin/python").symlink_to(sys.executable)
    record_paths(replace(paths, python=current / "bin/python"))
    with subprocess.Popen([busy / "bin/python", "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE):
        environments.remove_unused()
        assert set(environments.programs_folder().iterdir()) == {current, busy}
    environments.remove_unused()
    assert list(environments.programs_folder().iterdir()) == [current]


def test_a_process_notices_that_its_code_is_gone(home):
    shutil.copytree(prism.__path__[0], home / "prism", ignore=shutil.ignore_patterns("*.onnx", "__pycache__"))
    check = "require_same_program()"
    script = f"import shutil; from prism.program import *; {check}; print('same'); shutil.rmtree('prism'); {check}"
    done = subprocess.run([sys.executable, "-c", script], cwd=home, capture_output=True, text=True)
    assert (done.stdout, "upgraded or removed" in done.stderr) == ("same\n", True)
