"""Faults of the shell that are ended where they arise, with no words for the model.

Each applied cure is a file of Prism's own fixed text. At the start of a session, `hooks/launch` copies these into
Claude Code's `CLAUDE_ENV_FILE`, which every later shell command is run with.
"""

from pathlib import Path

from prism.fixes.failures.causes import CAUSES
from prism.paths import Paths
from prism.private_files import write_atomically

# Another shell would complain of the option.
_TEXTS = {each.cure: f'[ -z "${{ZSH_VERSION-}}" ] || {each.cure}\n' for each in CAUSES.values() if each.cure}


def file_of(id: str, paths: Paths) -> Path:
    return paths.data / "cures" / id


def text_of(cure: str) -> str:
    return _TEXTS[cure]


def install(cure: str, file: Path) -> None:
    write_atomically(file, _TEXTS[cure].encode())


def installed(paths: Paths) -> dict[str, Path]:
    """By cure. They outlast the sessions that led to them."""
    texts = {file.read_text(errors="replace"): file for file in file_of("", paths).glob("[!.]*") if file.is_file()}
    return {cure: texts[text] for cure, text in _TEXTS.items() if text in texts}
