"""Advanced features: work handed to sub-agents, skills and MCP tools, and the project's set-up."""

from prism.scoring.adjustments import shows_claude_md
from prism.scoring.course import lookups
from prism.scoring.signals import Signal, Signals, counted, doublings, most, seen
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript.events import Action, Feature, Setup
from prism.transcript.session import Session
from prism.transcript.setup import is_own_command

_WORTH_DELEGATING = 45

_FEATURES: dict[Feature, str] = {
    "hooks": "hooks ran",
    "plan_mode": "plan mode was used",
    "custom_command": "custom commands or skills were used",
    "instructions": "project instructions were read or kept up",
    "custom_agent": "custom sub-agents were used",
    "output_style": "an output style was set",
}


def delegation(session: Session, steps: Steps) -> Signals:
    calls = sum(len(step.calls) for step in steps)
    size, busiest = doublings(calls / _WORTH_DELEGATING), most(steps, lambda step: len(step.calls))
    agents, skills, servers = _using(steps, "agent"), _using(steps, "skill"), _using(steps, "mcp")
    if not (agents or skills or servers):
        if calls < _WORTH_DELEGATING:
            return "The work was too small to gain from a sub-agent, skill or MCP tool."
        return [Signal("alone", size, f"all {calls} calls ran in the main thread", most(steps, lookups) or busiest)]
    handed = sum(call.action == "agent" for step in agents for call in step.calls)
    asked = [
        step
        for step in steps
        if (_is_own_command(step) or step.cues & {"asks_agents", "asks_review"})
        and any(call.action in ("agent", "skill") for call in step.calls)
    ]
    commands = [step for step in steps if _is_own_command(step)]
    return [
        Signal("used", 1, "work was handed over", [*agents, *skills, *servers]),
        seen("agents", doublings(handed), agents, f"{plural(handed, 'sub-agent')} ran"),
        seen("skills", bool(skills), skills, "skills were used"),
        seen("mcp", bool(servers), servers, "MCP tools were used"),
        seen("asked", bool(asked), asked, "your prompt set it going", "asks_agents"),
        seen("commands", bool(commands), commands, "a custom command or skill led the work"),
        Signal("kept", size, f"{plural(calls, 'call')} stayed in the main thread", busiest),
    ]


def configuration(session: Session, steps: Steps) -> Signals:
    first = {event.feature: [step] for step in steps for event in step.events if type(event) is Setup}
    rules = [step for step in steps if "standing_rule" in step.cues]
    return [
        Signal("any", bool(session.features), "Claude Code was set up for the work"),
        *(Signal(name, name in session.features, sign, first.get(name, ())) for name, sign in _FEATURES.items()),
        counted("commands", [step for step in steps if _is_own_command(step)], "you ran custom commands"),
        counted("typed_rules", rules, "standing rules were typed by hand", "standing_rule"),
    ]


def missing_instructions(session: Session, steps: Steps, has_claude_md: bool | None) -> Signal | None:
    """Why the adjustment for a CLAUDE.md was not made."""
    if has_claude_md or shows_claude_md(session, steps):
        return None
    if has_claude_md is None:
        return Signal("unknown_instructions", 0, "whether the project had a CLAUDE.md was not seen")
    return None if "instructions" in session.features else Signal("no_instructions", 0, "no CLAUDE.md was found")


def _is_own_command(step: Step) -> bool:
    return step.turn.prompt.source == "command" and is_own_command(step.turn.prompt.text)


def _using(steps: Steps, action: Action) -> Steps:
    return [step for step in steps if any(call.action == action for call in step.calls)]
