"""Advanced features: work handed to sub-agents, skills and MCP tools, and the project's set-up."""

from prism.scoring.signals import Reading, Signal, counted, doublings, name_turns
from prism.scoring.steps import Steps
from prism.text.plural import plural
from prism.transcript import Session
from prism.transcript.events import Action, Feature

_WORTH_DELEGATING = 45

_FEATURES: dict[Feature, str] = {
    "hooks": "hooks ran",
    "plan_mode": "plan mode was used",
    "custom_command": "custom commands or skills were used",
    "instructions": "project instructions were read or kept up",
    "custom_agent": "custom sub-agents were used",
    "output_style": "an output style was set",
}


def delegation(session: Session, steps: Steps) -> Reading:
    calls = sum(len(step.calls) for step in steps)
    agents, skills, servers = _using(steps, "agent"), _using(steps, "skill"), _using(steps, "mcp")
    if not (agents or skills or servers):
        if calls < _WORTH_DELEGATING:
            return "The work was too small to gain from a sub-agent, skill or MCP tool."
        return [Signal("alone", doublings(calls / _WORTH_DELEGATING), f"all {calls} calls ran in the main thread")]
    handed = sum(call.action == "agent" for step in agents for call in step.calls)
    asked = [
        step
        for step in steps
        if step.turn.prompt.source == "command"
        or (
            step.cues & {"asks_agents", "asks_review"} and any(call.action in ("agent", "skill") for call in step.calls)
        )
    ]
    return [
        Signal("used", 1, "work was handed over"),
        Signal("agents", doublings(handed), f"{plural(handed, 'sub-agent')} ran ({name_turns(agents)})"),
        Signal("skills", bool(skills), f"skills were used ({name_turns(skills)})"),
        Signal("mcp", bool(servers), f"MCP tools were used ({name_turns(servers)})"),
        Signal("asked", bool(asked), f"you asked for it ({name_turns(asked)})"),
        Signal("kept", doublings(calls / _WORTH_DELEGATING), f"{plural(calls, 'call')} stayed in the main thread"),
    ]


def configuration(session: Session, steps: Steps) -> Reading:
    commands = [step for step in steps if step.turn.prompt.source == "command"]
    rules = [step for step in steps if "standing_rule" in step.cues]
    return [
        Signal("any", bool(session.features), "Claude Code was set up for the work"),
        *(Signal(feature, feature in session.features, sign) for feature, sign in _FEATURES.items()),
        counted("commands", commands, "you ran commands of your own"),
        counted("typed_rules", rules, "standing rules were typed by hand"),
    ]


def _using(steps: Steps, action: Action) -> Steps:
    return [step for step in steps if any(call.action == action for call in step.calls)]
