"""What was known when a prompt was typed."""

from msgspec import Struct, structs

from prism.coach.model.scene import Scene
from prism.text.parse import abridge
from prism.transcript import events

_FILES = 50
_KEPT_TEXT = 4000


class AgentMessage(Struct, frozen=True):
    text: str = ""


class Context(Struct, frozen=True):
    scene: Scene = Scene()
    """The part that both tiers weigh. The rest decides only which tips can apply."""
    agent: AgentMessage = AgentMessage()
    """The agent's last message, however many prompts ago."""
    sent: tuple[int, ...] = ()
    """The hashes of the last few prompts."""
    corrections: int = 0
    """How many prompts, up to the last, were surely corrections."""
    begun: bool = False
    """The agent has said or done something, or holds a summary or a plan."""
    touched: tuple[str, ...] = ()
    """The files that the agent last read or changed, the latest first."""
    unchecked: tuple[str, ...] = ()
    """Files whose logic changed since the last check or commit."""
    check: events.Check | None = None
    """The last one that ran."""
    hook_checks: bool = False
    """A hook was seen to run checks, as it will again."""
    failed: bool = False
    """The agent's last command or check failed, so it has seen the error itself."""
    plan: bool = False
    """A plan was approved since the last prompt."""
    first_size: int = 0
    size: int = 0
    """Tokens in the context, at its start and now."""
    read_rate: float = 0
    """Dollars for each of them in a request. 0 where that is not known."""

    def after(self, event: events.Event) -> "Context":
        """The context once something other than a prompt has happened."""
        now = self if (scene := self.scene.after(event)) is self.scene else structs.replace(self, scene=scene)
        match event:
            case events.Usage(sub_agent=False) if event.context:
                return structs.replace(now, size=event.context, first_size=now.first_size or event.context)
            case events.Reply(text) if text.strip():
                return structs.replace(now, agent=AgentMessage(abridge(text, _KEPT_TEXT)), begun=True)
            case events.ToolCall(action="read", target=path):
                return structs.replace(now, touched=_first(path, now.touched), begun=True)
            case events.ToolResult(call, outcome) if call.action == "shell":
                return structs.replace(now, failed=outcome == "failed", begun=True)
            case events.Edit(path):
                unchecked = _first(path, now.unchecked) if event.is_logic else now.unchecked
                return structs.replace(now, touched=_first(path, now.touched), unchecked=unchecked, begun=True)
            case events.Check():
                now = structs.replace(now, hook_checks=now.hook_checks or event.via == "hook")
                return structs.replace(now, check=event, unchecked=(), failed=event.passed is False, begun=True)
            case events.Commit():
                return structs.replace(now, unchecked=())
            case events.PlanApproved():
                return structs.replace(now, plan=True, begun=True)
            case events.Compaction(cleared=True):
                return Context(unchecked=now.unchecked, check=now.check, hook_checks=now.hook_checks)
            case events.Compaction():
                return structs.replace(now, size=0, first_size=0, corrections=0, begun=True)
        return now


def _first(path: str, paths: tuple[str, ...]) -> tuple[str, ...]:
    return (path, *(other for other in paths[: _FILES - 1] if other != path))
