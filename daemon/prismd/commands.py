"""The `/prism:` commands. Each gives the document that its namesake in the CLI prints."""

import logging
import re
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from os.path import expanduser
from pathlib import Path
from typing import NoReturn

from prism.coach.advisor import advise
from prism.errors import InputError, PrismError
from prism.paths import Paths
from prism.views.advisor import advice_view, conversation_view
from prism.views.document import Document, Paragraph
from prismd.current import CurrentSettings
from prismd.live import Conversations
from prismd.wire import Payload

log = logging.getLogger(__name__)

_COMMAND = re.compile(r"/prism:(advisor|score|report|mute)(?:\s+|$)")


def is_command(prompt: str) -> bool:
    return _COMMAND.match(prompt) is not None


class Commands:
    def __init__(self, paths: Paths, settings: CurrentSettings, conversations: Conversations) -> None:
        self._paths, self._settings, self._conversations = paths, settings, conversations

    def run(self, payload: Payload) -> Document:
        """Always answers: silence would send the command, and the text after it, to the model."""
        handlers: dict[str, Callable[[str, Payload], Document]] = {
            "advisor": self._advisor,
            "score": self._score,
            "report": self._report,
            "mute": self._mute,
        }
        _, name, arguments = _COMMAND.split(payload.prompt, maxsplit=1)
        try:
            return handlers[name](arguments.strip(), payload)
        except (PrismError, OSError) as error:
            return [Paragraph(str(error))]
        except Exception:
            log.exception("/prism:%s failed", name)
            return [Paragraph("Prism could not answer. Run `prism doctor` in a terminal.")]

    def _advisor(self, text: str, payload: Payload) -> Document:
        settings = self._settings.get()
        with self._conversations.open(payload) as live:
            if not text:
                return conversation_view(live.conversation)
            return advice_view(advise(text, live.conversation, settings))

    def _score(self, arguments: str, payload: Payload) -> Document:
        from prism.views.score import score_view

        options = _Options("/prism:score")
        options.add_argument("--session", metavar="ID")
        options.add_argument("--team", action="store_true")
        chosen = options.read(arguments)
        return score_view(self._paths, self._settings.get(), chosen.days, chosen.session, chosen.team)

    def _report(self, arguments: str, payload: Payload) -> Document:
        from prism.views.report import report_view

        options = _Options("/prism:report")
        options.add_argument("--output", metavar="FILE", type=expanduser)
        chosen = options.read(arguments)
        output = Path(payload.cwd, chosen.output) if chosen.output else None
        return report_view(self._paths, self._settings.get(), output, chosen.days)

    def _mute(self, arguments: str, payload: Payload) -> Document:
        from prism.views.mute import mute_command

        return mute_command(self._conversations.manners, arguments)


class _Options(ArgumentParser):
    def __init__(self, command: str) -> None:
        super().__init__(prog=command, add_help=False)
        self.add_argument("--days", metavar="N", type=int)

    def read(self, arguments: str) -> Namespace:
        try:
            return self.parse_args(shlex.split(arguments[:4096]))
        except ValueError as error:
            self.error(str(error))

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:200]}. {self.format_usage().strip()}")
