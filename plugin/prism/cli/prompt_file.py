"""What `analyze` and `optimize` share: reading a prompt file, and the options that say how to judge it."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from prism.config import Settings
from prism.errors import InputError, LimitError
from prism.limits import FILE_BYTES, MEGABYTE
from prism.lint.analysis import check_codes, prompt_body
from prism.text.prices import DEFAULT_MODEL
from prism.text.vocabulary import start_fetch

STDIN = "-"
_BLANK = "\ufeff \t\r\n"

ModelOption = Annotated[str, Parameter(help="The model whose tokenizer and price to use.", show_default=False)]
IgnoreOption = Annotated[
    tuple[str, ...], Parameter(help="Rule codes to leave out, separated by commas.", show_default=False)
]


def label(file: str) -> str:
    return "<stdin>" if file == STDIN else file


def read_prompt(file: str) -> str:
    """The file's text as it is saved, byte order mark and line ends included."""
    try:
        if file == STDIN:
            content = sys.stdin.buffer.read(FILE_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                content = stream.read(FILE_BYTES + 1)
    except OSError as error:
        if file.startswith("--"):
            raise InputError(f"There is no option {file}. --help lists them.") from error
        raise InputError(f"{label(file)} cannot be read: {error.strerror}.") from error
    if len(content) > FILE_BYTES:
        raise LimitError(f"{label(file)} is over the limit of {FILE_BYTES // MEGABYTE} MB for a prompt file.")
    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{label(file)} is not UTF-8 text (line {line}). Save it as UTF-8.") from error
    if text.count("\0") * 4 > len(text):
        raise InputError(f"{label(file)} is full of NUL bytes, as UTF-16 and binary files are. Save it as UTF-8.")
    if not prompt_body(text):
        raise InputError(f"{label(file)} is empty{' but for its front matter' if text.strip(_BLANK) else ''}.")
    return text


def ignored_codes(options: tuple[str, ...]) -> list[str]:
    codes = [code for option in options for code in option.replace(",", " ").split()]
    check_codes(codes)
    return codes


def counting_model(option: str, settings: Settings) -> str:
    """The model to count for. A missing vocabulary is fetched for next time: this run does not wait."""
    if settings.download_vocabulary:
        start_fetch()
    return option or settings.cost_model or DEFAULT_MODEL
