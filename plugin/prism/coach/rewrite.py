"""The "Try" rewrite: the user's words, a file that is sure, and blanks for what only the user knows."""

import re

from prism.coach.case import Case
from prism.coach.first_tier.cues import find_cues
from prism.coach.places import Places
from prism.coach.tips.wrong_path import mistyped_paths
from prism.coach.verdict import REQUESTS, Verdict
from prism.project.sorts import Sort, sort_of
from prism.text.grammar import orders_in
from prism.text.language import language_of
from prism.text.parse import parse

_CREDENTIAL = re.compile(r"\[redacted [^\]\n]{1,40}\]")
_LINK = r"(?:[\s,;]*+(?:(?:oh|and|also|then|plus|please|can you)\b|[-*•]|\d{1,2}[.)]))*+[\s,;]*+"
_SHORTCUT = (
    "Find out why <the check> fails, and fix the cause. Keep the check as it is. If you think it is wrong, tell me why."
)
# The first whose fault applies is used.
_BY_FAULT = {
    "repeat": "After your last change I get <what you see now>. Find the cause before you edit again.",
    "no_symptom": "When I <what you did>, I get <the error or wrong result> instead of <what you expected>.",
    "no_finish": "What is wrong now: <what bothers you>.",
    "vague": "I mean <what to change>: it should <what it should do>.",
    "correction_run": "Find the cause and show me the evidence before you edit again.",
}
_KEEPS_BEHAVIOUR = re.compile(r"(?i)\b(?:refactor\w*|clean\w*|tidy|simplif\w+|restructur\w+|optimi[sz]\w+|faster)\b")
_OF_LOOKS = re.compile(r"\.(?:css|scss|sass|less|html)$")
_MAKES = re.compile(r"(?i)(?:^|[.!?\n@]\S*+\s*+)(?:please |can you )?(?:create|build|generate|write|design|scaffold)\b")
_ATTACHES = re.compile(r"(?<!\S)@[\w.]")
_VERB_LAST = ("ja", "ko")
"""In these languages a sentence's first clauses lean on its last, and cannot be sent alone."""
_CHANGE_KNOWN = 5
"""The specificity from which the change is clear, though the agent may have to find its place."""
EXACT = 7
"""The specificity from which a request leaves the agent nothing to guess."""


def rewrite(words: str, case: Case, verdict: Verdict) -> str | None:
    """For a prompt whose project is not at hand. None where there is nothing to add or to change."""
    text = joined(reword(words, case, verdict), additions(case, verdict, Places()))
    return text if text != words else None


def reword(words: str, case: Case, verdict: Verdict) -> str:
    """`words`, which have their secrets masked, without what the coach has faulted in them."""
    text = _CREDENTIAL.sub("<the variable that holds it>", words) if verdict.has_credential else words
    if "shortcut" in verdict.faults:
        text = _without_shortcut(text, case)
    for goal in goals_put_off(case, verdict):
        text = re.sub(rf"(?i)(?<![\s,;])(?:[.!?](?=\s))?{_LINK}{re.escape(goal)}", "", text, count=1)
    for written, meant in mistyped_paths(case):
        text = replace_path(text, written, meant)
    return f"<what to do with this, and why>\n{text}" if "dump" in verdict.faults else text


def replace_path(text: str, path: str, words: str) -> str:
    """The text with `words` wherever the path stands whole, and not as a part of a longer one."""
    return re.sub(rf"(?<![\w/-])(?:\./)?{re.escape(path)}(?![\w-])", lambda _: words, text)


def goals_put_off(case: Case, verdict: Verdict) -> tuple[str, ...]:
    """Of a bundle, the rewrite keeps only the first goal, with what leads up to it."""
    if "bundled" not in verdict.faults or language_of(case.typed) in _VERB_LAST:
        return ()
    first = next((at for at, goal in enumerate(case.goal_texts[:2]) if orders_in(goal)), 0)
    return case.goal_texts[first + 1 :]


def additions(case: Case, verdict: Verdict, places: Places) -> tuple[str, ...]:
    """The sentences that the prompt lacks."""
    faults = verdict.faults
    if "dump" in faults or "shortcut" in faults:
        return ()
    # Nothing is wrong yet with what is still to be made.
    asked = set(faults) - {"no_finish"} if _MAKES.search(case.typed) else faults
    lines = [line for fault, line in _BY_FAULT.items() if fault in asked][:1]
    if "risky" in faults and not verdict.has_credential:
        lines.append("Touch only <what may go>, and list it before you do.")
    if "unchecked" in faults:
        command = f"`{case.test_command}`" if case.test_command else "<your test command>"
        lines.append(f"Run {command} first, and stop if it fails.")
    if verdict.kind in REQUESTS:
        lines += filter(None, (_place(case, verdict, places), _finish(case, verdict, places)))
    return tuple(lines)


def lacks(case: Case, verdict: Verdict, places: Places) -> tuple[str, ...]:
    """What a request with no fault was not seen to say, and would be better for."""
    is_placed = places.named or places.sure or "place" in verdict.has or _is_placed_otherwise(case)
    fails = case.has("broken", "bug") or verdict.kind == "correction"
    is_seen = "symptom" in verdict.has or case.description.shows_error or case.description.attached
    is_loose = (verdict.specificity or 0) < EXACT
    # An exact change, such as a rename, is done when it is made.
    is_open = is_loose or case.has("add", "build", "polish")
    unsaid = {
        "where in the project": verdict.kind == "task" and is_loose and not (is_placed or case.has("chore")),
        "what you saw": fails and not is_seen,
        "how to tell that it is done": is_open and not (_says_finish(case, verdict) or (fails and is_seen)),
    }
    return tuple(what for what, is_unsaid in unsaid.items() if is_unsaid)


def joined(text: str, added: tuple[str, ...]) -> str:
    if not added:
        return text
    if "\n" in text:
        return f"{text}\n\n{' '.join(added)}"
    return " ".join([text if re.search(r"[.!?。！？…:]$", text) else f"{text.rstrip(',;')}.", *added])


def _without_shortcut(text: str, case: Case) -> str:
    """The sentence that asks for it gives way, or the whole prompt where no one sentence does."""
    instead = _SHORTCUT.replace("<the check>", f"`{case.test_command}`" if _is_of_tests(case) else "<the check>")
    for sentence in parse(text).sentences:
        if find_cues(sentence.text) & {"defeat", "escape"}:
            return text[: sentence.start] + instead + text[sentence.end :]
    return instead


def _is_of_tests(case: Case) -> bool:
    return bool(case.test_command and re.search(r"(?i)\b(?:tests?|specs?)\b", case.typed))


def _place(case: Case, verdict: Verdict, places: Places) -> str:
    if places.sure:
        return f"Start in {places.sure}."
    is_lost = {"vague", "no_finish"}.intersection(verdict.faults) and not (places.named or _is_placed_otherwise(case))
    return "Start in <file or feature>." if is_lost else ""


def _is_placed_otherwise(case: Case) -> bool:
    return bool(case.prompt.selection or _ATTACHES.search(case.typed) or _MAKES.search(case.typed))


def _says_finish(case: Case, verdict: Verdict) -> bool:
    """Work that keeps behaviour has no result of its own, so only words for one count."""
    is_told = not (verdict.has.isdisjoint({"result", "check"}) or _KEEPS_BEHAVIOUR.search(case.typed))
    return is_told or case.says_finish


def _finish(case: Case, verdict: Verdict, places: Places) -> str:
    """The tests as they stand pass before the work too, so that alone shows only that nothing else has changed."""
    command, faults = case.test_command, verdict.faults
    if "no_finish" in faults or (_KEEPS_BEHAVIOUR.match(case.typed) and not _says_finish(case, verdict)):
        guard = f", and `{command}` still passes" if command and _KEEPS_BEHAVIOUR.search(case.typed) else ""
        return f"Done when <a result you can check>{guard}."
    if _says_finish(case, verdict):
        return ""
    if {"no_symptom", "repeat", "correction_run"}.intersection(faults):
        place = next(iter(places.named), places.sure)
        is_testable = place is None or (sort_of(place) is Sort.CODE and not _OF_LOOKS.search(place))
        return f"Add a test that fails without the fix, and run `{command}`." if command and is_testable else ""
    is_loose = verdict.specificity is not None and verdict.specificity < _CHANGE_KNOWN
    is_asking = case.typed.rstrip().endswith(("?", "？"))
    return "Done when <what you will see>." if is_loose and not is_asking and "vague" not in faults else ""
