"""The `/prism:` commands. Each gives the document that its namesake in the CLI prints."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace
from os.path import expanduser  # Path's own raises on an unknown user
from pathlib import Path

from prism.errors import InputError, PrismError
from prism.paths import Paths
from prism.views.document import Document, Paragraph
from prism.views.fresh import brief_view
from prism.views.help import help_view
from prismd import advising
from prismd.briefs import Briefs
from prismd.current import CurrentSettings
from prismd.live import Conversations
from prismd.supervisor import Supervisor
from prismd.wire import Request

log = logging.getLogger(__name__)

_COMMAND = re.compile(r"/prism:(advisor|score|spend|fresh|report|mute|fixes|analyze|help)(?:\s+|$)")
_CATCH_UP_SECONDS = 5


def is_command(prompt: str) -> bool:
    return _COMMAND.match(prompt) is not None or advising.is_rewrite(prompt)


class Commands:
    def __init__(
        self,
        paths: Paths,
        settings: CurrentSettings,
        conversations: Conversations,
        supervisor: Supervisor,
        briefs: Briefs,
    ) -> None:
        self._paths, self._settings, self._conversations = paths, settings, conversations
        self._supervisor, self._briefs = supervisor, briefs

    def run(self, request: Request) -> Document:
        """Always answers: silence would send the command, and the text after it, to the model."""
        handlers: dict[str, Callable[[str, Request], Document]] = {
            "advisor": self._advisor,
            "score": self._score,
            "spend": self._spend,
            "fresh": self._fresh,
            "report": self._report,
            "mute": self._mute,
            "fixes": self._fixes,
            "analyze": self._analyze,
            "help": lambda arguments, request: help_view(),
        }
        _, name, arguments = _COMMAND.split(request.payload.prompt, maxsplit=1)
        try:
            return handlers[name](arguments.strip(), request)
        except (PrismError, OSError) as error:
            return [Paragraph(str(error))]
        except Exception:
            log.exception("/prism:%s failed", name)
            return [Paragraph("Prism could not answer. Run `prism doctor` in a terminal.")]

    def _advisor(self, text: str, request: Request) -> Document:
        return advising.advisor(text, request.payload, self._settings.get(), self._conversations)

    def _score(self, arguments: str, request: Request) -> Document:
        from prism.actions.options import Scoring, read_options
        from prism.actions.score import look_up
        from prism.views.score.overview import Overview

        chosen, _ = read_options(Scoring, arguments, "/prism:score")
        chosen = replace(chosen, project=_folder(chosen.project, request))
        found = look_up(self._paths, self._settings.get(), chosen, request.variables)
        return found.view("/prism:") if isinstance(found, Overview) else found.view()

    def _spend(self, arguments: str, request: Request) -> Document:
        from prism.actions.options import Spending, read_options
        from prism.actions.spend import look_up
        from prism.views.fixes import SLASH

        chosen, _ = read_options(Spending, arguments, "/prism:spend")
        settings = self._settings.get()
        # The limit that the user is asking about may have been hit a moment ago, in a session that is still open.
        self._supervisor.catch_up(self._conversations.transcript_of(request.payload), settings, _CATCH_UP_SECONDS)
        chosen = replace(chosen, project=_folder(chosen.project, request))
        return look_up(self._paths, settings, chosen, request.variables).view(SLASH, everything=chosen.all)

    def _fresh(self, arguments: str, request: Request) -> Document:
        if arguments:
            raise InputError("/prism:fresh takes no words. Say what to do next after the /clear.")
        transcript = self._conversations.transcript_of(request.payload)
        return brief_view(self._briefs.make(request, transcript, use_model=self._settings.get().coach_model))

    def _report(self, arguments: str, request: Request) -> Document:
        from prism.actions.options import Reporting, read_options
        from prismd.report_command import report_command

        chosen, _ = read_options(Reporting, arguments, "/prism:report")
        output = Path(request.payload.cwd, expanduser(chosen.output)) if chosen.output else None
        return report_command(self._paths, self._settings.get(), output, chosen.days, _folder(chosen.project, request))

    def _fixes(self, arguments: str, request: Request) -> Document:
        from prismd.fixes_command import fixes_command

        return fixes_command(
            self._paths, self._settings.get(), arguments, lambda given: _folder(given, request), request.variables
        )

    def _analyze(self, arguments: str, request: Request) -> Document:
        from prism.actions.analysis import analysis_document
        from prism.actions.options import NoOptions, read_options

        _, names = read_options(NoOptions, arguments, "/prism:analyze", "[FILE or FOLDER...]")
        return analysis_document(names, request.payload.cwd)

    def _mute(self, arguments: str, request: Request) -> Document:
        from prism.actions.mute import mute_command

        return mute_command(self._conversations.muting, arguments)


def _folder(given: str | None, request: Request) -> str | None:
    return None if given is None else str(Path(request.payload.cwd, expanduser(given)))
