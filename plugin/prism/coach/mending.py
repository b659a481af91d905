"""Taking out of a prompt the faults of wording that the rules find in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from prism.errors import InputError
from prism.lint.analysis import analyze
from prism.lint.findings import Finding, Occurrence
from prism.lint.rules.contradictory_instructions import conflicts
from prism.optimize.edits import Edit
from prism.text.grammar import is_order, starts_with_verb
from prism.text.parse import Parsed, parse
from prism.text.sentences import find_words

# The other rules ask for what a coding agent has no need of (a format, a length, a language), or judge without the
# conversation what the coach judges with it.
_OF_SAFETY = frozenset({"sensitive_data", "prompt_injection_signature", "destructive_operation"})
_ROUNDS = 3
_LONGEST = 4000

_OBJECT_ENDS = r"(?:[ \t]*+(?:[.,;!?\n]|$)| (?:in|on|with|about|for|from|here|there)\b)"
# Where an order leaves something open: what stands before the words, the words, what follows, and the blank for them.
# Anywhere else they are ordinary speech ("something like this", "when several users log in").
_BLANKS = [
    (re.compile(f"(?i){before}$"), re.compile(f"(?i)(?:{words})(?={after})"), blank)
    for before, words, after, blank in (
        ("", "somehow", "", "<how>"),
        ("", "somewhere", _OBJECT_ENDS, "<where>"),
        ("", "some (?:kind|sort) of", "", "<which>"),
        (
            r"(?<!\bor )(?<!\bthe )(?<!\bthis )(?<!\bthat )",
            "something|(?:some|other|various|certain|a few) (?:things|stuff)|this and that",
            _OBJECT_ENDS,
            "<what exactly>",
        ),
        (r"\b(?:fix|add|do|change|update|clean up) (?:the )?", "stuff", _OBJECT_ENDS, "<what exactly>"),
        (
            ", ",
            "etc|et ?cetera|and (?:so on|so forth|the like|such)",
            r"\.?\)?(?:[,;!?\n]|\s*+$)|\. (?-i:[A-Z])",
            "<the rest>",
        ),
        (
            r"\b(?:add|write|create|generate|make|list|suggest|include|(?:give|show) me) ",
            "(?:a few|a couple|several|a handful)(?: of)?",
            " ",
            "<how many>",
        ),
    )
]
_SHOULD = re.compile(r"(?i),? (?:we|you) (?:should|could|can|need)\b|[.,;!]?[ \t]*+(?:\n|$)")
_GUESSES = frozenset({"maybe", "perhaps", "possibly", "i guess", "i suppose", "hopefully"})
_JOINT = re.compile(r" ?(?:;|,? and(?= then | also )|, and|,(?= (?:but|so|then|also) )) (?=\w)")
_FEWEST_CHARACTERS = 40
_SENTENCES_IN_A_PARAGRAPH = 3


def findings_of(parsed: Parsed) -> tuple[Finding, ...]:
    """Those that fit a conversation with a coding agent."""
    try:
        found = {finding.code: finding for finding in analyze(parsed).findings}
    except InputError:  # nothing but front matter, which in a conversation is a paste like any other
        return ()
    if "contradictory_instructions" in found:  # two such orders share most of their words, and are not to be merged
        found.pop("near_duplicate_instruction", None)
    kept = []
    for code, finding in found.items():
        places = tuple(place for place in finding.places if _is_fault(parsed, code, *_span(parsed, place)))
        if places and (code in _OF_SAFETY or code in _MENDERS):
            first = places[0]
            kept.append(replace(finding, places=places, evidence=first.evidence, line=first.line, column=first.column))
    return tuple(kept)


def mend(text: str) -> str | None:
    """The text with each fault of wording removed or made a blank. None where one takes more than that."""
    for _ in range(_ROUNDS if len(text) <= _LONGEST else 0):
        parsed = parse(text)
        faults = [finding for finding in findings_of(parsed) if finding.code in _MENDERS]
        if not faults:
            return text
        edits = [
            edit
            for finding in faults
            for place in finding.places[: 1 if finding.code == "contradictory_instructions" else None]
            for edit in _MENDERS[finding.code](parsed, *_span(parsed, place))
        ]
        if not edits:
            break
        limit = len(text)
        for start, end, new in sorted(edits, reverse=True):
            if end <= limit:
                text, limit = text[:start] + new + text[end:], start
        text = text.strip()
    return None


def _span(parsed: Parsed, place: Occurrence) -> tuple[int, int]:
    lines = parsed.text.split("\n")

    def offset(line: int, column: int) -> int:
        return sum(map(len, lines[: line - 1])) + line - 1 + column - 1

    return offset(place.line, place.column), offset(place.end_line, place.end_column)


def _is_fault(parsed: Parsed, code: str, start: int, end: int) -> bool:
    if code == "hedged_instruction":
        return not _is_guess(parsed, start, end)
    return _MENDERS.get(code) is not _blank or any(_blank(parsed, start, end))


def _is_guess(parsed: Parsed, start: int, end: int) -> bool:
    """In "maybe it is the cache" the word hedges no order, and without it a guess would pass for a fact."""
    text, sentence = parsed.text, parsed.sentence_at(start)
    if sentence.text.endswith("?"):
        return True
    orders = starts_with_verb(find_words(text[end : sentence.end])) or _SHOULD.match(text, end)
    return text[start:end].lower() in _GUESSES and not orders


def _unhedge(parsed: Parsed, start: int, end: int) -> Iterator[Edit]:
    text = parsed.text
    if text[start:end].lower().startswith("it "):  # "it would be nice"
        if text.startswith(" if ", end):
            yield Edit(start, end + 3, "Make sure" if text[start].isupper() else "make sure")
        elif text.startswith(" to ", end):
            yield Edit(start, end, "I want")
    elif goes_on := re.compile(r"(?: to)?,? +([^\s.,;!?])").match(text, end):
        yield Edit(start, goes_on.end(), goes_on[1].upper() if text[start].isupper() else goes_on[1])
    elif (sentence := parsed.sentence_at(start)).start == start:
        yield Edit(len(text[:start].rstrip()), sentence.end, "")
    else:
        yield Edit(len(text[:start].rstrip(" ,")), end, "")


def _blank(parsed: Parsed, start: int, end: int) -> Iterator[Edit]:
    for before, words, blank in _BLANKS if is_order(parsed.sentence_at(start)) else ():
        if (found := words.match(parsed.text, start)) and before.search(parsed.text[max(0, start - 20) : start]):
            yield Edit(start, found.end(), blank)


def _drop(parsed: Parsed, start: int, end: int) -> Iterator[Edit]:
    yield Edit(len(re.sub(r"(?:\n *(?:[-*+•]|\d+[.)]))?\s*$", "", parsed.text[:start])), end, "")


def _choose(parsed: Parsed, start: int, end: int) -> Iterator[Edit]:
    for first, second in conflicts(parsed):
        one, other = parsed.sentence_at(first.start), parsed.sentence_at(second.start)
        if second.start != start:
            continue
        if one is other:
            yield Edit(one.start, one.end, f'<keep one side of: "{one.text}">')
        else:
            yield Edit(one.start, one.end, f'<keep one: "{one.text}" or "{other.text}">')
            yield from _drop(parsed, other.start, other.end)


def _merge(parsed: Parsed, start: int, end: int) -> Iterator[Edit]:
    """Only a sentence that adds no word to an earlier one can go."""
    sentence = parsed.sentence_at(start)
    words = set(re.findall(r"\w+", sentence.text.lower()))
    earlier = parsed.sentences[: parsed.sentence_number(start)]
    if any(words <= set(re.findall(r"\w+", other.text.lower())) for other in earlier):
        yield from _drop(parsed, start, end)


def _split(parsed: Parsed, start: int, end: int) -> Iterator[Edit]:
    for joint in _JOINT.finditer(parsed.marked, start, end):
        # "and also the tests" joins two objects, and no two sentences.
        is_clause = "and" not in joint[0] or starts_with_verb(find_words(parsed.text[joint.end() : end]))
        if is_clause and min(joint.start() - start, end - joint.end()) >= _FEWEST_CHARACTERS:
            yield Edit(joint.start(), joint.end() + 1, f". {parsed.text[joint.end()].upper()}")
            start = joint.end()


def _break_up(parsed: Parsed, start: int, end: int) -> Iterator[Edit]:
    for sentence in parsed.sentences[_SENTENCES_IN_A_PARAGRAPH::_SENTENCES_IN_A_PARAGRAPH]:
        yield Edit(len(parsed.text[: sentence.start].rstrip()), sentence.start, "\n\n")


_MENDERS: dict[str, Callable[[Parsed, int, int], Iterator[Edit]]] = {
    "contradictory_instructions": _choose,
    "duplicate_instruction": _drop,
    "near_duplicate_instruction": _merge,
    "vague_language": _blank,
    "hedged_instruction": _unhedge,
    "unquantified_size": _blank,
    "long_sentence": _split,
    "wall_of_text": _break_up,
}
