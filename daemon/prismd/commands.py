"""The `/prism:` commands. Each gives the document that its namesake in the CLI prints."""

import logging
import re
from collections.abc import Callable
from os.path import expanduser  # Path's own raises on an unknown user
from pathlib import Path

from prism.errors import PrismError
from prism.paths import Paths
from prism.views.document import Document, Paragraph
from prism.views.help import help_view
from prismd import advising
from prismd.current import CurrentSettings
from prismd.live import Conversations
from prismd.wire import Payload

log = logging.getLogger(__name__)

_COMMAND = re.compile(r"/prism:(advisor|score|report|mute|fixes|analyze|help)(?:\s+|$)")


def is_command(prompt: str) -> bool:
    return _COMMAND.match(prompt) is not None or advising.is_rewrite(prompt)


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
            "fixes": self._fixes,
            "analyze": self._analyze,
            "help": lambda arguments, payload: help_view(),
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
        return advising.advisor(text, payload, self._settings.get(), self._conversations)

    def _score(self, arguments: str, payload: Payload) -> Document:
        from prism.actions.options import Scoring, read_options
        from prism.actions.score import look_up

        chosen, _ = read_options(Scoring, arguments, "/prism:score")
        project = _folder(chosen.project, payload)
        return look_up(self._paths, self._settings.get(), chosen.days, chosen.session, chosen.team, project).view()

    def _report(self, arguments: str, payload: Payload) -> Document:
        from prism.actions.options import Reporting, read_options
        from prismd.report_command import report_command

        chosen, _ = read_options(Reporting, arguments, "/prism:report")
        output = Path(payload.cwd, expanduser(chosen.output)) if chosen.output else None
        return report_command(self._paths, self._settings.get(), output, chosen.days, _folder(chosen.project, payload))

    def _fixes(self, arguments: str, payload: Payload) -> Document:
        from prismd.fixes_command import fixes_command

        return fixes_command(self._paths, self._settings.get(), arguments, lambda given: _folder(given, payload))

    def _analyze(self, arguments: str, payload: Payload) -> Document:
        from prism.actions.analysis import analysis_document
        from prism.actions.options import NoOptions, read_options

        _, names = read_options(NoOptions, arguments, "/prism:analyze", "[FILE or FOLDER...]")
        return analysis_document(names, payload.cwd)

    def _mute(self, arguments: str, payload: Payload) -> Document:
        from prism.actions.mute import mute_command

        return mute_command(self._conversations.muting, arguments)


def _folder(given: str | None, payload: Payload) -> str | None:
    return None if given is None else str(Path(payload.cwd, expanduser(given)))
