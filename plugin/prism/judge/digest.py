"""A session as the model reads it: redacted, cut to a budget, and with every turn and its ending kept."""

import json
from itertools import groupby

from msgspec import Struct

from prism.scoring.checks import Standing, events_of, needs_check, standings
from prism.text.clean import printable
from prism.text.plural import plural
from prism.text.secrets import redact
from prism.transcript.clip import clip
from prism.transcript.events import Answer, Check, Commit, Compaction, Edit, Event, Interrupt, Reply, ToolResult, Usage
from prism.transcript.session import Session, Turn
from prism.transcript.shell import project_edit

BYTES_PER_TOKEN = 3
"""Low for English and about right for code and Chinese, so that the budget holds for all of them."""


class _Detail(Struct, frozen=True):
    """Characters of a prompt, a reply and an action, and how many actions and files a turn lists."""

    prompt: int
    reply: int
    action: int
    actions: int


# What the developer said is what is judged, so it is the last to go.
_DETAILS = (
    _Detail(12_000, 2_000, 300, 400),
    _Detail(4_000, 800, 140, 120),
    _Detail(2_000, 500, 100, 60),
    _Detail(1_200, 300, 80, 30),
    _Detail(800, 200, 70, 16),
    _Detail(600, 160, 60, 8),
    _Detail(400, 100, 50, 4),
    _Detail(240, 0, 0, 0),
    _Detail(100, 0, 0, 0),
    _Detail(30, 0, 0, 0),
)

_WHERE = {"hook": " in a hook", "sub_agent": " in a sub-agent", "mcp": " through MCP", "container": " in a container"}
_STATES = {
    "passed": "passed",
    "failed": "failed",
    "partly": "failed, then only fewer or other tests passed",
    "unseen": "ran, outcome not seen",
}


def digest(session: Session, tokens: int) -> str:
    """The fullest form that fits. With hundreds of turns even the barest may not, and is given all the same."""
    calls = [result for turn in session.turns for result in turn.all(ToolResult)]
    heading = {
        "turns": len(session.turns),
        "minutes": round((session.ended - session.started).total_seconds() / 60),
        "starting_context": next((usage.context for turn in session.turns for usage in turn.all(Usage)), 0),
        "tool_calls": len(calls),
        "failed_or_refused": sum(result.outcome != "ok" for result in calls),
        "set_up": sorted(session.features),
    }
    endings = _endings(session)
    for detail in _DETAILS:
        lines, room = [_encode(heading)], tokens * BYTES_PER_TOKEN
        for turn, ending in zip(session.turns, endings, strict=True):
            lines.append(_encode(_turn(turn, ending, detail, session.cwd)))
            room -= len(lines[-1].encode())
            if room < 0 and detail is not _DETAILS[-1]:
                break
        if room >= 0:
            break
    return "\n".join(["<transcript>", *lines, "</transcript>"])


def _encode(value: object) -> str:
    """So encoded, no text can start a line of its own, close the element, or name a file for `claude` to attach."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").replace("@", "\\u0040").replace("\u2028", " ").replace("\u2029", " ")


def _safe(text: str, length: int) -> str:
    text = redact(printable(clip(text, 4 * length + 2_000)))
    if len(text) <= length:
        return text
    return f"{text[: length * 2 // 3]}…{text[len(text) - length // 3 :]}"


def _turn(turn: Turn, ending: str, detail: _Detail, cwd: str) -> dict[str, object]:
    def local(text: str) -> str:
        return _safe(text.replace(f"{cwd}/", "") if len(cwd) > 1 else text, detail.action)

    replies, usage = turn.all(Reply), turn.all(Usage)
    line: dict[str, object] = {
        "turn": turn.number,
        "via": "" if turn.prompt.source == "typed" else turn.prompt.source,
        "user": _safe(turn.prompt.text, detail.prompt),
        "images": turn.prompt.images,
    }
    if detail.actions:
        told = (_action(event, cwd) for event in turn.events)
        actions = [(text, len(list(same))) for text, same in groupby(filter(None, told))]
        listed = [local(text) + (f" (x{times})" if times > 1 else "") for text, times in _ends(actions, detail.actions)]
        if len(actions) > len(listed):
            listed.insert(detail.actions // 3, f"… {len(actions) - len(listed)} more")
        paths = list(dict.fromkeys(edit.path for edit in turn.all(Edit)))
        line |= {
            "actions": listed,
            "edited": [local(path) for path in paths[: detail.actions]],
            "agent": _safe(replies[-1].text, detail.reply) if replies else "",
        }
    line |= {"context": usage[-1].context if usage else 0, "end": ending}
    return {key: value for key, value in line.items() if value}


def _ends(actions: list[tuple[str, int]], most: int) -> list[tuple[str, int]]:
    return actions if len(actions) <= most else actions[: most // 3] + actions[most // 3 - most :]


def _action(event: Event, cwd: str) -> str:
    match event:
        case ToolResult(call, "ok") if call.action == "edit" and not project_edit(call.target, cwd):
            return f"{call.name} of a scratch file, plan or memory"
        case ToolResult(call, "ok"):
            return f"{call.name} {call.target}"
        case ToolResult(call, outcome, error):
            return f"{outcome}: {call.name} {call.target}\n{error}".strip()
        case Check(command=command, by_user=True):
            return f"the developer ran {command}"
        case Check() if event.via or event.passed is False:
            return f"{_said(standings([event])[event.kind])}: {event.command}"
        case Answer(text, refusal):
            return f"the developer {'refused, saying' if refusal else 'answered'}: {text}"
    return ""


def _said(standing: Standing) -> str:
    check = standing.check
    part = "some tests" if check.scope and standing.state == "passed" else check.kind
    return f"{part} {_STATES[standing.state]}{_WHERE.get(check.via, '')}"


def _endings(session: Session) -> list[str]:
    """What each turn left behind, in a few words that survive any shortening."""
    endings = []
    earlier: list[Event] = []
    after_check = False
    for turn, following in zip(session.turns, [*session.turns[1:], None], strict=True):
        events = events_of(turn)
        since_edit: set[str] = set()
        changed = False
        for event in events:
            if isinstance(event, Edit) and needs_check(event, after_check=after_check):
                changed, since_edit = True, set()
            elif isinstance(event, Check):
                after_check = True
                since_edit.add(event.kind)
        # A failure of an earlier turn still stands until it is put right.
        last = standings([*earlier, *events])
        earlier = [each.check for each in last.values() if each.state in ("failed", "partly")]
        edits = turn.all(Edit)
        facts = [plural(len(edits), "edit") + " of prose" * all(edit.prose for edit in edits)] if edits else []
        facts += [_said(each) for kind, each in last.items() if kind in since_edit]
        facts += ["no check seen after"] if changed and not since_edit else []
        marks = ((Commit, "committed"), (Compaction, "compacted"), (Interrupt, "interrupted"))
        facts += [word for kind, word in marks if any(isinstance(event, kind) for event in events)]
        facts += ["rewound"] if turn.abandoned else []
        facts += ["went on into the next turn"] if following and following.prompt.source == "queued" else []
        endings.append(", ".join(facts) or ("answered" if turn.all(Reply) else "no reply"))
    return endings
