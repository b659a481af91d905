import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from prism import limits
from prism.cli.output import JsonFlag, say, say_json
from prism.coach import Conversation
from prism.coach.advisor import advise
from prism.coach.project import Project
from prism.coach.recovery import recover_newest
from prism.config import load_settings
from prism.errors import InputError, LimitError
from prism.paths import load_paths
from prism.views.advisor import advice_json, advice_view, conversation_json, conversation_view
from prism.views.document import as_text


def command(*text: Annotated[str, Parameter(allow_leading_hyphen=True)], json: JsonFlag = False) -> None:
    """Score a prompt in this folder's project, and suggest a better one.

    Parameters
    ----------
    text
        The prompt, or - for standard input. Without it, the last prompt of this folder's newest conversation.
    """
    paths = load_paths()
    settings = load_settings(paths)
    prompt = _read_input() if text == ("-",) else " ".join(text)
    conversation = Conversation(Project.scan(Path.cwd()))
    if text:
        advice = advise(prompt, conversation, settings)
        result, document = advice_json(advice), advice_view(advice)
    else:
        recover_newest(paths.transcripts, Path.cwd(), conversation)
        result, document = conversation_json(conversation), conversation_view(conversation)
    if json:
        say_json(result)
    else:
        say(as_text(document))


def _read_input() -> str:
    data = sys.stdin.buffer.read(limits.PROMPT_BYTES + 1)
    if len(data) > limits.PROMPT_BYTES:
        raise LimitError(f"The prompt is larger than {limits.PROMPT_BYTES // limits.MEGABYTE} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("Standard input is not UTF-8 text. Save it as UTF-8.") from None
