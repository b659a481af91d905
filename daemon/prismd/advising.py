"""The advisor as the daemon serves it: to /prism:advisor, to /prism:rewrite and to the command line."""

import re

from prism.coach.advisor import advise
from prism.coach.conversation import Conversation
from prism.config import Settings
from prism.errors import InputError, PrismError
from prism.text.secrets import find_credentials
from prism.views.advisor import advice_json, advice_view, conversation_view
from prism.views.document import Document, as_text
from prism.views.rewrite import NOTICE, brief
from prismd import wire
from prismd.current import CurrentSettings
from prismd.live import Conversations
from prismd.wire import Answer, Payload

_REWRITE = re.compile(r"/prism:rewrite(?:\s+|$)")
_INDEX_SECONDS = 6
"""How long to wait for a project's first index. The hook's client waits for ten."""


def advisor(text: str, payload: Payload, settings: Settings, conversations: Conversations) -> Document:
    conversations.projects.get(payload.cwd, _INDEX_SECONDS)
    with conversations.open(payload) as live:
        if not text:
            return conversation_view(live.conversation)
        return advice_view(advise(text, live.conversation, settings, estimate_tokens=True))


def is_rewrite(prompt: str) -> bool:
    return _REWRITE.match(prompt) is not None


def rewrite(payload: Payload, settings: CurrentSettings, conversations: Conversations) -> Answer | None:
    """Lets the command through to the model with the findings, or holds it back with the reason."""
    if payload.hook_event_name == "Display":
        return None  # the hook comes next
    try:
        context = _brief(_REWRITE.sub("", payload.prompt, count=1), payload, settings.get(), conversations)
    except PrismError as error:
        return wire.block(f"{error} Nothing was sent.")
    specific = {"hookEventName": "UserPromptSubmit", "additionalContext": context}
    return {**wire.message(NOTICE), "hookSpecificOutput": specific}


def for_command_line(payload: Payload, settings: CurrentSettings, conversations: Conversations) -> Answer:
    """The prompt is judged as the first of a conversation. `AdviseAsJson` asks for the result as JSON."""
    as_json = payload.hook_event_name == "AdviseAsJson"
    try:
        current, project = settings.get(), conversations.projects.get(payload.cwd, _INDEX_SECONDS)
        advice = advise(
            payload.prompt, Conversation(project, use_model=current.coach_model), current, estimate_tokens=not as_json
        )
    except PrismError as error:
        return {"error": str(error)}
    return {"result": advice_json(advice) if as_json else as_text(advice_view(advice))}


def _brief(draft: str, payload: Payload, settings: Settings, conversations: Conversations) -> str:
    if not draft.strip():
        raise InputError("Give the draft: /prism:rewrite TEXT. It has the model rewrite it, which spends tokens.")
    # The client sends the draft as it was typed, so masking it here would not help.
    if found := find_credentials(draft):
        raise InputError(f"The draft holds a credential ({found[0].kind}). Take it out and try again.")
    project = conversations.projects.get(payload.cwd, _INDEX_SECONDS)
    with conversations.open(payload) as live:
        return brief(advise(draft, live.conversation, settings, estimate_tokens=True), project.test_command)
