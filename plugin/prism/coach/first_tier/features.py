"""The facts about a prompt that the first tier weighs. Each is a name, and holds or does not."""

import re
from collections.abc import Iterator

from prism.coach.first_tier.cues import find_cues
from prism.coach.first_tier.description import Description
from prism.text.grammar import is_negated
from prism.text.patterns import Patterns
from prism.text.repeats import has_form
from prism.text.words import tokenize

COMPLAINTS = frozenset({"broken", "error", "bug", "still", "dispute", "opens_no"})
ORDERS = frozenset({"edit", "add", "build", "alter", "undertake", "mend", "polish"})

_LIST_ITEM = re.compile(r"^[ \t*#|]{0,8}(?:[-*•] |\d{1,2}[.)、]|Option )", re.MULTILINE)
_JOINT = re.compile(r"[,;，、；]| (?:and|y|e|et|und|и) ")
_QUESTION = re.compile("[?？]")
_DIGIT = re.compile(r"\d")
_QUOTED = re.compile('["“「][^"\n]{2,}')
_DEFEAT = r"\b(?:skip|disable|delete|remove|drop|comment out|ignore|bypass|turn off|suppress|silence|fake|hard-?code)\b"
_DEFEATS_CHECK = Patterns(
    {
        "failing": rf"{_DEFEAT}(?: \S+){{0,3}} (?:failing|red) (?:ones?|tests?|specs?|checks?|assertions?)\b",
        "that fails": rf"{_DEFEAT}(?: \S+){{0,3}} (?:tests?|specs?|checks?) (?:that|which) (?:\w+ )?fail",
        "to pass": rf"{_DEFEAT}(?: \S+){{0,3}} (?:tests?|specs?|checks?|rules?|lint\w*|hooks?|expected|assert\w*)\b"
        r"[^.\n]{0,40}\b(?:so|to|until)\b[^.\n]{0,30}\b(?:pass(?:es)?|green)\b",
        "escape": r"\b(?:add|put|use|just|with)\b(?: \S+){0,2} \W*(?:no-verify|ts-ignore|ts-nocheck|eslint-disable)",
    }
)
_AGENTS_ENDING = 250
_MOST_CLAUSES = 8
_ONE_FACT = 60

# What these mean turns on how much else the prompt says, and on whether there is a conversation to lean on.
_WHEN_BARE = (*sorted(COMPLAINTS | ORDERS), "blank", "pointer", "whole", "again", "negation", "enclosed", "shabby")
_WHEN_FIRST = ("broken", "error", "bug", "mend", "polish", "blank", "pointer", "alter", "product")
_EXACT = {"names_over_0", "number", "quotation", "paste", "attached", "shows_error"}
# Each holds for a prompt with any of the first features and none of the second.
_SHAPES = {
    "untold_failure": ({"broken", "error", "bug"}, _EXACT | {"occasion", "seen", "check", "particulars_over_4"}),
    "unmeasured_polish": ({"polish", "shabby"}, _EXACT | {"result", "edit", "limit", "particulars_over_8"}),
    "short_about_check": ({"check"}, {"still", "polish", "build", "add", "edit", "particulars_over_2"}),
    "resent_request": ({"resent"}, {"unanswered", "check", "inspect", "proceed", "chore", "publish", "question_mark"}),
    "bare_insistence": (
        {"mend", "again", "still", "opens_no"},
        _EXACT
        | {"particulars_over_0", "words_over_6", "question_mark", "agent_asks", "opens_yes", "thanks", "accepts"},
    ),
    "unnamed_thing": ({"blank"}, _EXACT | {"particulars_over_8", "opens_question"}),
    "unnamed_change": ({"alter", "edit"}, _EXACT | {"particulars_over_2", "check", "chore", "publish"}),
    "loose_orders": ({"orders_over_2"}, {"names_over_2", "then", "words_over_60", "result", "pointer"}),
    "silent_paste": ({"mostly_paste"}, {"words_over_3", "shows_error", "agent_asks", "agent_solicits", "verbs_over_0"}),
}
_ASSENT = {"opens_yes", "proceed", "option", "thanks", "accepts", "opens_greeting"}
# A stock phrase has one of the first cues, no others but the second, and none of its own words but the third.
_STOCK = {
    "stock_reply": (_ASSENT, {"wish", "pointer", "alter", "opens_report", "opens_now"}, re.compile(r"\d{1,2}|[a-d]")),
    "stock_chore": (
        {"publish", "chore"},
        _ASSENT | {"wish", "pointer", "check", "verify", "then", "whole", "product", "opens_now"},
        re.compile(r"test|lint|chang|main|master|server"),
    ),
}
_WHEN_ASKED = ("opens_yes", "opens_no", "option", "wish")


def find_features(description: Description) -> frozenset[str]:
    found = {*description.cues, *_of_shape(description), *_of_scene(description)}
    bare = len(description.particulars) <= 2 and not (description.names or description.pasted or description.attached)
    found |= {name for name, (needs, lacks) in _SHAPES.items() if found & needs and not found & lacks}
    if not (description.pasted or description.names or description.attached) and "words_over_6" not in found:
        found |= {name for name in _STOCK if _is_stock(description, *_STOCK[name])}
    pairs = {
        "bare": (bare, (*_WHEN_BARE, "first", "after_complaint")),
        "first": ("first" in found, _WHEN_FIRST),
        "asked": ("agent_asks" in found, _WHEN_ASKED),
        "untold": ("untold_failure" in found, ("first", "mend", "after_edits", "agent_asks", "words_over_12")),
        "defeat": ("defeat" in found, ("check", "passing", "broken")),
        "nothing_new": ("nothing_new" in found, ("still", "broken", "after_complaint", "resent", "again")),
    }
    found |= {f"{name}_{cue}" for name, (holds, cues) in pairs.items() if holds for cue in cues if cue in found}
    return frozenset(found | {"start", "bare"} if bare else found | {"start"})


def _is_stock(description: Description, needs: set[str], allows: set[str], words: re.Pattern[str]) -> bool:
    cues, is_choice = description.cues, description.typed.isalnum() and len(description.typed) == 1
    is_marked = cues & needs or (is_choice and needs is _ASSENT)
    if "pointer" in cues and needs is _ASSENT and not description.scene.prompts:
        return False  # "do it" agrees to nothing
    return bool(is_marked) and cues <= needs | allows and all(map(words.fullmatch, description.particulars))


def _of_shape(description: Description) -> Iterator[str]:
    typed, cues = description.typed, description.cues
    counts = {
        "words": (len(tokenize(typed[:450])), (1, 3, 6, 12, 25, 60)),
        "particulars": (len(description.particulars), (0, 1, 2, 4, 8)),
        "names": (description.names, (0, 2)),
        "lines": (typed.count("\n") + 1, (1, 4)),
        "joints": (len(_JOINT.findall(typed, 0, 400)), (0, 1, 3)),
        "verbs": (len(cues & ORDERS), (0, 1, 2)),
        "orders": (_count_orders(description), (1, 2, 3)),
        "items": (len(_LIST_ITEM.findall(typed)), (1,)),
    }
    yield from (f"{name}_over_{step}" for name, (count, steps) in counts.items() for step in steps if count > step)
    facts = {
        "question_mark": _QUESTION.search(typed),
        "ends_asking": _QUESTION.search(typed[-2:]),
        "ends_with_colon": description.parsed.text.endswith((":", "：")),
        "number": _DIGIT.search(typed),
        "quotation": _QUOTED.search(typed),
        "paste": description.pasted,
        "mostly_paste": len(description.pasted) > 3 * len(typed),
        "paste_without_order": description.pasted and cues.isdisjoint(ORDERS | {"wish", "asks_why", "inspect"}),
        "shows_error": description.shows_error,
        "attached": description.attached,
        "defeats_check": cues & {"defeat", "escape"} and _defeats_check(typed),
    }
    yield from (name for name, holds in facts.items() if holds)


def _defeats_check(typed: str) -> bool:
    return any(not is_negated(typed, hit.start) for hit in _DEFEATS_CHECK.find(typed[:400], 3))


def _count_orders(description: Description) -> int:
    clauses = description.clauses[:_MOST_CLAUSES]
    return sum(not find_cues(clause[:60]).isdisjoint(ORDERS) for clause in clauses) if len(clauses) > 2 else 0


def _of_scene(description: Description) -> Iterator[str]:
    scene = description.scene
    if not scene.prompts and not scene.agent:
        yield "first"
        return
    ending = scene.agent[-_AGENTS_ENDING:]
    said, complained = find_cues(ending), [not COMPLAINTS.isdisjoint(cues) for cues in description.earlier_cues]
    was_asked = any(
        cues & {"opens_question", "asks_why", "explain", "inspect"} for cues in description.earlier_cues[:1]
    )
    # A request that names nothing which the agent has not just named can only mean what the agent said.
    leans = sum(stem not in scene.agent.lower() for stem in description.particulars) <= 1
    facts = {
        "agent_asks": _QUESTION.search(ending),
        "agent_solicits": "solicit" in said,
        "agent_lists": len(_LIST_ITEM.findall(scene.agent)) > 1,
        "agent_is_brief": 0 < len(scene.agent) < 100,
        "agent_names_fault": said & {"broken", "error", "bug", "negation"},
        "echoes_agent": any(stem in scene.agent.lower() for stem in description.particulars),
        "unanswered": scene.interrupted or not (scene.agent or scene.worked),
        "after_edits": scene.edited,
        "after_question": was_asked,
        "after_findings": was_asked and len(scene.agent) > _ONE_FACT and not scene.edited and leans,
        "agent_offers": ("offer" in said or _QUESTION.search(ending)) and not scene.edited and leans,
        "after_complaint": any(complained[:1]),
        "after_complaints": sum(complained) > 1,
        "nothing_new": not description.news and not description.pasted,
        "little_new": len(description.news) <= 2,
        "resent": description.resent,
        "understood_before": has_form(description.prompt.text, scene.all_understood()),
    }
    yield from (name for name, holds in facts.items() if holds)
