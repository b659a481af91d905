"""What the model knows of a conversation. Training builds it from the same events as the hook does."""

from msgspec import Struct, structs

from prism.text.repeats import Fingerprint, form_of
from prism.transcript import events

_PROMPTS = 3
_KEPT = 500
_FORMS = 30
_ENDING = 120


class Scene(Struct, frozen=True):
    """The conversation before a prompt. It starts as `Scene()`, and is small however long the conversation runs."""

    prompts: tuple[str, ...] = ()
    """The start of the last few prompts, the latest first."""
    agent: str = ""
    """The end of what the agent last said since the last prompt."""
    worked: bool = False
    edited: bool = False
    interrupted: bool = False
    understood: tuple[Fingerprint, ...] = ()
    """The forms of the latest short prompts that the agent simply acted on. Only the first tier reads them."""

    def after(self, event: events.Event) -> "Scene":
        match event:
            case events.Prompt():
                return Scene((event.text[:_KEPT], *self.prompts[: _PROMPTS - 1]), understood=self.all_understood())
            case events.Reply(text) if text.strip():
                return structs.replace(self, agent=text.rstrip()[-_KEPT:])
            case events.ToolCall() if not self.worked:
                return structs.replace(self, worked=True)
            case events.Edit() if not self.edited:
                return structs.replace(self, edited=True)
            case events.Interrupt():
                return structs.replace(self, interrupted=True)
            case events.Compaction(cleared=True):
                return Scene()
        return self

    def all_understood(self) -> tuple[Fingerprint, ...]:
        """With the last prompt's form, unless the agent was stopped, or did no more than ask what was meant."""
        asked_back = not self.edited and any(mark in self.agent[-_ENDING:] for mark in "?？")
        form = form_of(self.prompts[0]) if self.prompts and (self.worked or self.agent) else None
        if not form or self.interrupted or asked_back:
            return self.understood
        return (form, *(other for other in self.understood if other != form))[:_FORMS]
