"""What every subcommand prints with."""

import json
import sys
from collections.abc import Iterable
from typing import Annotated

import msgspec
from cyclopts import Parameter

from prism.text.clean import printable

JsonFlag = Annotated[bool, Parameter(name="--json", help="Print JSON.")]


def say(text: str = "") -> None:
    print(printable(text))


def complain(message: str) -> None:
    print(f"prism: {printable(message)}", file=sys.stderr)


def say_json(value: object) -> None:
    print(json_line(value))


def json_line(value: object) -> str:
    """One line, all ASCII, so that it survives any console and carries no control character to it."""
    return json.dumps(msgspec.to_builtins(value, enc_hook=str))


def say_steps(steps: Iterable[str], *, as_json: bool) -> None:
    if as_json:
        say_json({"steps": list(steps)})
    else:
        for step in steps:
            say(step)
