"""What the daemon does with each hook event."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from prism import __version__
from prism.config import Settings
from prism.limits import PROMPT_BYTES
from prism.paths import Paths
from prism.program import is_newer
from prism.project.identity import locate
from prism.transcript.events import Finished, Prompt, Reply, ToolCall
from prism.transcript.prompts import typed_prompt
from prism.views.document import Heading, Paragraph, as_markdown, as_text
from prism.views.fresh import DROPPED, TAKEN, for_the_model
from prism.views.tip import credential_line, held_notice, line_under_the_box, live_line, model_notice, status_line
from prismd import advising, wire
from prismd.briefs import Briefs
from prismd.clients import Clients
from prismd.commands import Commands, is_command
from prismd.current import CurrentSettings
from prismd.guard import Guard
from prismd.live import Conversations, examine
from prismd.notices import Notices
from prismd.owed import Line, Owed
from prismd.resuming import line_on_resuming
from prismd.supervisor import Supervisor
from prismd.wire import Answer, Request, Surface

_INSTALLER = "the installer"
_MOST_SESSIONS = 200


class Events:
    def __init__(
        self, paths: Paths, settings: CurrentSettings, supervisor: Supervisor, conversations: Conversations
    ) -> None:
        self._settings, self._supervisor, self._conversations = settings, supervisor, conversations
        self._briefs = Briefs()
        self._commands = Commands(paths, settings, conversations, supervisor, self._briefs)
        self._paths, self._notices = paths, Notices(paths, conversations.muting)
        examine(Finished(ToolCall("Bash"), "x", "sh: x: command not found", "failed"))  # compiles the patterns
        self.last_active = time.monotonic()
        self._owed, self._clients = Owed(paths), Clients(paths)
        self._guard = Guard(paths, self._owed)
        self._with_module: deque[str] = deque(maxlen=_MOST_SESSIONS)
        self._announce_the_model()

    def tick(self) -> bool:
        """Whether any session is open."""
        self._guard.tick()
        self._announce_the_model()
        return self._clients.tick()

    def close(self) -> None:
        self._guard.close()
        self._clients.tick()

    def handle(self, request: Request, acknowledge: Callable[[], object]) -> Answer | None:
        """`Display` and `Status` come from the display module, and `Ping`, `Query` and `LastPQ` from the CLI."""
        payload = request.payload
        event = hash((payload.session_id, payload.hook_event_name, request.hook))
        if payload.hook_event_name not in ("Ping", "Status", "LastPQ"):
            self.last_active = time.monotonic()
        if payload.hook_event_name == "SessionEnd":
            self._clients.ended(payload.session_id)
        elif request.surface is not Surface.HEADLESS:
            self._clients.heard_from(payload.session_id, request.client)
        if request.late:
            self._owed.put_back(event)
            if payload.hook_event_name == "UserPromptSubmit":
                self._guard.release(payload.session_id)
                if self._guard.is_first_copy(hash((event, payload.prompt))):
                    self._warn_afterwards(request)
            elif payload.hook_event_name in ("SessionStart", "Stop", "SessionEnd"):
                self._answer(request, acknowledge)
            return None
        answer = self._answer(request, acknowledge)
        if not _shows_a_notice(request, answer):
            return answer
        lines = self._owed.take(event, lambda line: self._is_due(line, payload.session_id))
        texts = [line.here if line.session_id == payload.session_id else line.elsewhere for line in lines]
        return wire.with_notice(answer, "\n".join(dict.fromkeys(texts)), request.surface) if texts else answer

    def _is_due(self, line: Line, session_id: str) -> bool:
        return line.session_id == session_id or not self._clients.has(line.session_id)

    def _announce_the_model(self) -> None:
        if (settings := self._settings.if_sound()) is None:
            return
        if self._paths.unannounced.exists():
            self._owed.add(Line(_INSTALLER, text := model_notice(settings), text))
            with suppress(OSError):
                self._paths.unannounced.unlink()
        if settings.llm == "off":
            self._owed.take(0, lambda line: line.session_id == _INSTALLER)

    def _answer(self, request: Request, acknowledge: Callable[[], object]) -> Answer | None:
        payload = request.payload
        match payload.hook_event_name:
            case "UserPromptSubmit" | "Display" if advising.is_rewrite(payload.prompt):
                acknowledge()
                return advising.rewrite(payload, self._settings, self._conversations)
            case "Advise" | "AdviseAsJson":
                return advising.for_command_line(payload, self._settings, self._conversations)
            case "Query":
                from prismd import queries

                return queries.answer(payload, self._paths, self._settings)
            case "UserPromptSubmit" | "Display" if is_command(payload.prompt):
                acknowledge()
                return self._command(request)
            case "UserPromptSubmit":
                return self._with_brief(request, self._prompt(request))
            case "SessionStart":
                return self._session_start(request, acknowledge)
            case "Stop":
                return self._stop(request)
            case "SessionEnd":
                self._briefs.ended(request)
                self._conversations.end(payload.session_id)
                if payload.transcript_path:
                    self._supervisor.session_ended(transcript := Path(payload.transcript_path))
                    # A session that is left out would be in no account.
                    if (settings := self._settings.if_sound()) and not settings.exclude_projects:
                        self._notices.session_ended(transcript)
            case "Status":
                if payload.session_id not in self._with_module:
                    self._with_module.append(payload.session_id)
                return self._status(request)
            case "LastPQ":
                return self._status(request)
            case "Ping":
                return {
                    "version": __version__,
                    "pid": os.getpid(),
                    "conversations": len(self._conversations),
                    "has_key": bool((settings := self._settings.if_sound()) and settings.api_key()),
                }
        return None

    def _command(self, request: Request) -> Answer | None:
        display = request.payload.hook_event_name == "Display"
        if display and request.surface is Surface.PANEL:
            return None  # the hook comes next
        document = self._commands.run(request)
        if request.surface is Surface.PANEL:
            self._warn_afterwards(request)  # its words go to the model
            return wire.by_way_of_the_model(as_markdown(document))
        if not display:
            return wire.block(as_text(document))
        text = (as_markdown if request.surface is Surface.TERMINAL else as_text)(document)
        # The client starts the first line with the plugin's name, and a fence or a list must start its own line.
        return {"text": text if isinstance(document[0], Heading | Paragraph) else f"\n{text}"}

    def _prompt(self, request: Request) -> Answer | None:
        payload, settings = request.payload, self._settings.if_sound()
        if request.surface is Surface.HEADLESS or len(payload.prompt) > PROMPT_BYTES:
            self._warn_afterwards(request)
            return None
        if (prompt := typed_prompt(payload.prompt)) is None:
            return None
        if self._conversations.is_scheduled(payload.session_id, prompt.text):
            self._warn_afterwards(request, repeats=True)
            return None
        found = self._guard.search_in_time(payload, prompt.text) if self._warns(request) else None
        can_hold = (settings is None or settings.hold_credentials) and request.surface is Surface.TERMINAL
        if can_hold and self._guard.holds(payload.session_id, prompt.text, found) and found:
            # Only a client with modules puts it back in the input box. Another may not even keep it in its history.
            return wire.block(held_notice(found.kind), show_prompt=payload.session_id not in self._with_module)
        line = self._coach(request, prompt, settings) if settings else None
        if found:
            warning = credential_line(found.kind)
            is_said = line and request.surface is Surface.TERMINAL and warning.removeprefix("Prism: ") in line
            return wire.with_notice(None, line if line and is_said else warning, request.surface)
        return wire.message(line) if line and request.surface is Surface.TERMINAL else None

    def _with_brief(self, request: Request, answer: Answer | None) -> Answer | None:
        """A prompt that goes to the model outdates its conversation's brief, and brings one that is owed to it."""
        payload = request.payload
        if "reason" in (answer or {}) or not self._briefs.any:
            return answer
        if owed := self._briefs.owed(payload.session_id):
            return wire.with_context(answer, for_the_model(owed), "UserPromptSubmit")
        is_dropped = typed_prompt(payload.prompt) is not None and self._briefs.drop(payload.session_id)
        return (
            wire.with_notice(answer, DROPPED, request.surface)
            if is_dropped and request.surface is Surface.TERMINAL
            else answer
        )

    def _coach(self, request: Request, prompt: Prompt, settings: Settings) -> str | None:
        payload = request.payload
        deadline, mode = time.monotonic() + settings.coach_model_wait_ms / 1000, _coaching(request, settings)
        images = sum(attachment.type == "image" for attachment in payload.attachments or ())
        prompt = replace(prompt, images=max(prompt.images, images))
        with self._conversations.open(payload, hurry=True) as live:
            is_seen = mode != "off" and request.surface is Surface.TERMINAL
            verdict = live.answer(prompt, (deadline - time.monotonic()) * is_seen, scored=mode == "score")
        return live_line(verdict, mode)

    def _warns(self, request: Request) -> bool:
        """Silencing the coach silences warnings of credentials only for someone who has also turned holding off."""
        if (settings := self._settings.if_sound()) is None or settings.hold_credentials:
            return True
        return _coaching(request, settings) != "off" and not self._conversations.muting.is_muted("risky")

    def _warn_afterwards(self, request: Request, *, repeats: bool = False) -> None:
        if self._warns(request) and (prompt := typed_prompt(request.payload.prompt)):
            once = repeats or request.surface is Surface.HEADLESS
            self._guard.search_afterwards(request.payload, prompt.text, once=once)

    def _session_start(self, request: Request, acknowledge: Callable[[], object]) -> Answer | None:
        payload = request.payload
        if brief := self._briefs.take(request):
            acknowledge()
            return wire.with_context(wire.message(TAKEN), for_the_model(brief), "SessionStart")
        if cwd := payload.cwd:  # notes whose worktree this is, while it exists
            threading.Thread(target=locate, args=(cwd, self._paths), daemon=True).start()
        if request.surface is Surface.HEADLESS:
            return None
        lines = []
        if is_newer(request.plugin_version, __version__):
            lines = [f"Prism's plugin is newer than its program ({__version__}). Run its install.sh again."]
        elif self._may_notify(request):
            is_wanted = not self._conversations.muting.is_muted("resume")
            resuming = line_on_resuming(payload, self._paths.claude) if is_wanted else None
            lines = list(filter(None, (self._notices.greeting(), self._notices.limit(time.time()), resuming)))
        if not lines:
            self._recover(request)
            return None
        # The hook would not wait for both.
        threading.Thread(target=self._recover, args=(request,), daemon=True).start()
        return wire.message("\n".join(lines))

    def _recover(self, request: Request) -> None:
        """Starts the project's index, and catches up with a resumed session."""
        with self._conversations.open(request.payload):
            pass

    def _stop(self, request: Request) -> Answer | None:
        payload = request.payload
        if payload.transcript_path:
            self._supervisor.session_grew(Path(payload.transcript_path))
        if request.surface is Surface.HEADLESS:
            return None
        with self._conversations.open(payload) as live:
            live.scheduled = frozenset(cron.prompt.strip() for cron in payload.session_crons or ())
            if payload.last_assistant_message:  # often not yet in the transcript
                live.conversation.observe(Reply(payload.last_assistant_message))
            failed = set(live.signs)
            live.signs.clear()
        if not self._may_notify(request):
            return None
        # The worker may have read of a limit only after this session started.
        line = self._notices.after_turn(failed, payload.cwd) or self._notices.limit(live.opened)
        return wire.message(line) if line else None

    def _may_notify(self, request: Request) -> bool:
        settings = self._settings.if_sound()
        is_seen = request.surface is Surface.TERMINAL and not request.late
        return is_seen and settings is not None and _coaching(request, settings) != "off"

    def _status(self, request: Request) -> Answer | None:
        settings = self._settings.if_sound()
        if settings is None or request.surface is not Surface.TERMINAL or _coaching(request, settings) == "off":
            return None
        with self._conversations.open(request.payload, hurry=True) as live:
            recent = list(live.conversation.recent)
        if request.payload.hook_event_name == "Status":
            text = line_under_the_box(recent[-1], _coaching(request, settings)) if recent else None
            return {"text": text, "pq": recent[-1].pq} if text else None
        scored = next((verdict for verdict in reversed(recent) if verdict.pq is not None), None)
        return {"text": status_line(scored), "pq": scored.pq} if scored else None


def _coaching(request: Request, settings: Settings) -> str:
    """A variable in the client's own shell overrides the setting. A wrong value is silence."""
    mode = request.coaching or settings.coaching
    return mode if mode in ("tips", "score") else "off"


def _shows_a_notice(request: Request, answer: Answer | None) -> bool:
    event = request.payload.hook_event_name
    if request.surface is Surface.TERMINAL:
        return event in ("SessionStart", "UserPromptSubmit", "Stop")
    return event == "UserPromptSubmit" and (request.surface is Surface.PANEL) != ("reason" in (answer or {}))
