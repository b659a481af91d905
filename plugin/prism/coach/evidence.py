"""Specificity and decomposition: a starting value, points for what a person can act on, and what the model adds."""

import math
import re
from collections.abc import Collection

from prism.coach.case import Case
from prism.coach.model.opinion import Opinion
from prism.coach.tips.wrong_path import missing_paths
from prism.coach.tuning import Tuning
from prism.coach.verdict import Evidence, Metric
from prism.text.language import FUNCTION_WORDS

RAISES: dict[Metric, dict[str, str]] = {
    "specificity": {
        "particulars": "gives particulars",
        "place": "says where",
        "symptom": "says what you saw",
        "result": "says what should result",
        "check": "asks for a check",
        "attached": "comes with an image, a file or a selection",
    },
    "decomposition": {
        "exact": "asks for an exact change",
        "one_failure": "is about one failure",
        "result": "has an end that can be checked",
        "place": "keeps to a named place",
    },
}
LOWERS: dict[Metric, dict[str, str]] = {
    "specificity": {
        "few_particulars": "gives few particulars",
        "no_place": "does not say where",
        "unseen": "does not say what you saw",
        "no_result": "does not say what should result",
        "open": "asks for better, with no measure",
        "blank": "has a placeholder where a name could be",
        "vague": "leaves the agent guessing",
        "repeat": "adds nothing since the last attempt",
    },
    "decomposition": {
        "open": "is open-ended",
        "sweep": "takes in a whole product",
        "several": "asks for several things",
        "aside": "adds something on the side",
        "vague": "has no clear goal",
        "no_finish": "has no finish line",
        "bundled": "bundles unrelated goals",
    },
}
BY_MODEL = "the model's reading of it as a whole"

# No labelled prompt shows these, so their points are set rather than fitted.
_WRONG_PATH = Evidence("specificity", -1.5, "names a path that is not in the project")
_KNOWN_NAME = Evidence("specificity", 0.5, "names something that the project has")
_PLAN = 1.5
_MOST_WHEN_JUMBLED: dict[Metric, float] = {"specificity": 2.5, "decomposition": 5.0}

_USUAL_PARTICULARS = 3
_REWARDED = ("result", "limit", "verify", "check", "error", "mend", "number", "names_over_0", "part", "occasion")
_DANGLING = re.compile(
    r"(?i)\b(?:must|should|the|and) (?:must|should)\b(?! (?:be|not|have)\b)"
    r"|(?<!\bit )(?<!\bthey )(?<!\bwe )(?<!\byou )(?<!\bi )(?<!\ba )(?<!\bthat )\b(?:must|should)\W*$"
)
_WORD = re.compile(r"(?<!\S)[a-z]{2,}+(?![^\s,])")


def find_facts(case: Case, has: Collection[str], faults: Collection[str]) -> dict[str, float]:
    """The strength of each piece of evidence that applies: 1, but for the amount of particulars."""
    description = case.description
    amount = math.log2((len(description.particulars) + 3 * bool(description.pasted) + 1) / (_USUAL_PARTICULARS + 1))
    fails = case.has("broken", "error", "bug") or "no_symptom" in faults
    seen = ("symptom" in has or description.shows_error) and "no_symptom" not in faults
    is_open = (case.has("polish") and "result" not in has) or "no_finish" in faults
    facts = {
        **dict.fromkeys([*has, *faults], 1.0),
        "particulars": max(amount, 0),
        "few_particulars": max(-amount, 0),
        "no_place": "place" not in has,
        "symptom": seen,
        "unseen": fails and not seen and (case.has("broken") or "no_symptom" in faults),
        "no_result": "result" not in has and not seen,
        "attached": description.attached,
        "open": is_open,
        "blank": case.has("bare_blank"),
        "exact": case.has("edit") and not is_open and not case.has("words_over_25", "verbs_over_2"),
        "one_failure": seen and (fails or description.shows_error) and not case.has("also", "items_over_1"),
        "sweep": case.has("whole") and case.has("product") and case.has("build", "polish"),
        "several": case.has("verbs_over_1", "items_over_1") * (case.has("verbs_over_2") + case.has("joints_over_1")),
        "aside": case.has("also") and case.has("words_over_12"),
    }
    return {name: float(strength) for name, strength in facts.items() if strength}


def weigh(
    metric: Metric, case: Case, facts: dict[str, float], opinion: Opinion | None, tuned: Tuning
) -> tuple[float, list[Evidence]]:
    """The score, and the evidence that adds up to it: the starting value, then the weightiest first."""
    points, reasons = tuned.points[metric], RAISES[metric] | LOWERS[metric]
    found = [
        Evidence(metric, worth, reasons[name])
        for name, strength in facts.items()
        if name in reasons and (worth := round(points[name] * strength, 1))
    ]
    evidence = [Evidence(metric, round(points["start"], 1), "to start with")]
    evidence += sorted(found, key=lambda item: (-abs(item.points), item.reason))
    if opinion:
        added = round(getattr(tuned.shares, metric) * (getattr(opinion, metric) - _sum(evidence)), 1)
        evidence += [Evidence(metric, added, BY_MODEL)] if added else []
    if metric == "specificity" and any(missing_paths(case)):
        evidence.append(_WRONG_PATH)
    elif metric == "specificity" and case.project and any(map(case.project.has_name, case.description.first_names)):
        evidence.append(_KNOWN_NAME)
    if case.prompt.source == "plan":
        evidence.append(Evidence(metric, _PLAN, "is an approved plan"))
    if (excess := round(_sum(evidence) - _MOST_WHEN_JUMBLED[metric], 1)) > 0 and _is_jumbled(case):
        evidence.append(Evidence(metric, -excess, "has keywords, but no sentence around them"))
    return round(min(10.0, max(0.0, _sum(evidence))), 1), evidence


def worst_lack(evidence: Collection[Evidence]) -> str | None:
    """The reason that a person would best act on. Any other says more than that particulars are few."""
    general = LOWERS["specificity"]["few_particulars"]
    lacks = (item for item in evidence if item.points < 0 and item.reason != BY_MODEL)
    worst = min(lacks, key=lambda item: (item.reason == general, item.points), default=None)
    return worst.reason if worst else None


def _is_jumbled(case: Case) -> bool:
    """Whether one line of English is crammed with what earns points, in an order that no sentence has."""
    typed = case.typed
    if not case.description.names or "\n" in typed or not typed.isascii() or case.description.pasted:
        return False
    if sum(map(case.has, _REWARDED)) >= 4 and _DANGLING.search(typed):
        return True
    words = _WORD.findall(typed.lower())
    grammar = any(word in known for word in words for known in FUNCTION_WORDS.values() if word != "in")
    orders = case.has("verbs_over_0", "chore", "inspect", "broken", "seen")
    return case.description.names > 1 + orders and len(words) > 1 + 2 * orders and not grammar


def _sum(evidence: list[Evidence]) -> float:
    return sum(item.points for item in evidence)
