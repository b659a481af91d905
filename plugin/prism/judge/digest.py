"""A session as the model reads it: redacted, cut to a budget, and with every turn and its ending kept."""

import json
from itertools import groupby

from msgspec import Struct

from prism.text.clean import printable
from prism.text.plural import plural
from prism.text.secrets import redact
from prism.transcript import Session, Turn
from prism.transcript.clip import clip
from prism.transcript.events import Answer, Check, Commit, Compaction, Edit, Event, Interrupt, Reply, ToolResult, Usage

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


def digest(session: Session, tokens: int) -> str:
    """The fullest form that fits. With hundreds of turns even the barest may not, and is given all the same."""
    calls = [result for turn in session.turns for result in turn.all(ToolResult)]
    heading = {
        "turns": len(session.turns),
        "minutes": round((session.ended - session.started).total_seconds() / 60),
        "tool_calls": len(calls),
        "failed_or_refused": sum(result.outcome != "ok" for result in calls),
        "set_up": sorted(session.features),
    }
    for detail in _DETAILS:
        lines, room = [_encode(heading)], tokens * BYTES_PER_TOKEN
        for turn in session.turns:
            lines.append(_encode(_turn(turn, detail, session.cwd)))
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


def _turn(turn: Turn, detail: _Detail, cwd: str) -> dict[str, object]:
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
        actions = [(text, len(list(same))) for text, same in groupby(filter(None, map(_action, turn.events)))]
        listed = [local(text) + (f" (x{times})" if times > 1 else "") for text, times in _ends(actions, detail.actions)]
        if len(actions) > len(listed):
            listed.insert(detail.actions // 3, f"… {len(actions) - len(listed)} more")
        paths = list(dict.fromkeys(edit.path for edit in turn.all(Edit)))
        line |= {
            "actions": listed,
            "edited": [local(path) for path in paths[: detail.actions]],
            "agent": _safe(replies[-1].text, detail.reply) if replies else "",
        }
    line |= {"context": usage[-1].context if usage else 0, "end": _ending(turn)}
    return {key: value for key, value in line.items() if value}


def _ends(actions: list[tuple[str, int]], most: int) -> list[tuple[str, int]]:
    return actions if len(actions) <= most else actions[: most // 3] + actions[most // 3 - most :]


def _action(event: Event) -> str:
    match event:
        case ToolResult(call, "ok"):
            return f"{call.name} {call.target}"
        case ToolResult(call, outcome, error):
            return f"{outcome}: {call.name} {call.target}\n{error}".strip()
        case Check(kind, command, passed, by_user) if by_user or passed is False:
            return f"{'the developer ran' if by_user else f'{kind} failed:'} {command}"
        case Answer(text, refusal):
            return f"the developer {'refused, saying' if refusal else 'answered'}: {text}"
    return ""


def _ending(turn: Turn) -> str:
    """What the turn left behind, in a few words that survive any shortening."""
    edits = 0
    checks: dict[str, str] = {}
    for event in turn.events:
        if isinstance(event, Edit):
            edits += 1
            checks = checks if event.prose else {}
        elif isinstance(event, Check):
            checks[event.kind] = {True: "passed", False: "failed", None: "started"}[event.passed]
    facts = [plural(edits, "edit")] if edits else []
    facts += [f"{kind} {outcome}" for kind, outcome in checks.items()] or (["no check after"] if edits else [])
    marks = ((Commit, "committed"), (Compaction, "compacted"), (Interrupt, "interrupted"))
    facts += [word for kind, word in marks if any(isinstance(event, kind) for event in turn.events)]
    facts += ["rewound"] if turn.abandoned else []
    return ", ".join(facts) or ("answered" if turn.all(Reply) else "no reply")
