import sys

import msgspec

from prism.cli.output import JsonFlag, say, say_json
from prism.errors import InputError
from prism.paths import load_paths, settle_paths
from prism.setup import claude_settings, daemon
from prism.text.clean import decode_json


class _Input(msgspec.Struct):
    session_id: str
    transcript_path: str | None = None
    cwd: str = ""


def command(*, install: bool = False, json: JsonFlag = False) -> None:
    """Print the last PQ of the session described on standard input, as Claude Code gives it to a status line.

    Parameters
    ----------
    install
        Make this your status line, unless you have one.
    """
    if install:
        if claude_settings.add_status_line(settle_paths()):
            say("Prism is now your status line.")
        else:
            say("You have a status line, and it is unchanged. In its script, pipe its input to `prism statusline`.")
        return
    try:
        session = decode_json(
            b"" if sys.stdin.isatty() else sys.stdin.buffer.read(1 << 20), msgspec.json.Decoder(_Input)
        )
    except msgspec.DecodeError:
        raise InputError("This reads the JSON that Claude Code gives a status line. Try --install.") from None
    answer = daemon.ask(load_paths(), {"hook_event_name": "LastPQ", **msgspec.structs.asdict(session)}, seconds=0.5)
    if json:
        say_json({"text": None, "pq": None, **(answer or {})})
    elif answer:
        say(f"Prism {answer['text']}")
