"""The structured mode: sentences arranged under headings, and template variables wrapped in tags."""

import re
from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rules.undelimited_variable import VARIABLE
from prism.optimize.edits import Change, Edit, is_protected, spliced
from prism.optimize.filler import introduces_material
from prism.text.grammar import TASK_VERBS, mood
from prism.text.parse import Parsed, parse
from prism.text.sentences import INLINE, Sentence
from prism.text.spans import front_matter_end

SECTIONS = ("Task", "Context", "Requirements", "Output format", "Input")

# A sentence that opens so leans on the one before it, and moves with it.
_LEANS_BACK = re.compile(
    r"(?i)(?:its?|this|that|these|those|they|then|otherwise|but|and|or|so|also|however|instead|next|finally|after"
    r"|afterwards|if|else|because|e\.g|for)\b"
)
_BY_POSITION = re.compile(r"(?i)\b(?:above|earlier|preceding|(?:previous|last|next) (?:sentence|paragraph|line))\b")
_OWN_SECTIONS = re.compile(r"(?m)^(?:\*\*[^*\n]++\*\*:?$|={3}|-{3}|\(?[A-Za-z]\) )|\A/\w")
_ROLE = re.compile(r"(?i)act as|you are|you're")


def wrap_variables(parsed: Parsed) -> tuple[Parsed, list[Change]]:
    edits = []
    for kind, start, end in parsed.spans:
        if kind == "variable" and (found := VARIABLE.fullmatch(parsed.text, start, end)):
            name = re.sub(r"\W+", "_", re.split(r"[|:\s]", found[1] or found[2])[0], flags=re.ASCII).strip("_")[:40]
            name = name if name[:1].isalpha() else "input"
            edits.append(Edit(start, end, f"<{name}>{found[0]}</{name}>"))
    if not edits:
        return parsed, []
    changes = [
        Change("variable", "Wrapped a variable in tags", parsed.excerpt(start, end), parse(new).excerpt(0, len(new)))
        for start, end, new in edits
    ]
    return parse(spliced(parsed.text, edits)), changes


def arrange_sections(parsed: Parsed) -> tuple[Parsed, list[Change]]:
    """The text is only cut and reordered.

    A prompt is left alone if it has sections of its own, opens with a slash command, or points by position.
    """
    reading, text = Reading(parsed), parsed.text
    has_directives = any(
        is_protected(parsed, one.start, one.start + 1) and one.prose[0].isalpha() for one in parsed.sentences
    )
    if reading.structure.headings or has_directives or _OWN_SECTIONS.search(parsed.marked):
        return parsed, []
    if _BY_POSITION.search(parsed.marked) or not reading.english or not parsed.sentences:
        return parsed, []
    body = front_matter_end(text)
    cuts = list(_cuts(reading, body))
    pieces: dict[str, list[str]] = {name: [] for name in SECTIONS}
    for (start, name), (end, _) in zip(cuts, [*cuts[1:], (len(text), "")], strict=True):
        if piece := text[start:end].lstrip("\n").rstrip(" \t\n"):
            pieces[name].append(piece)
    filled = {name: found for name, found in pieces.items() if found}
    if len(filled) < 2:
        return parsed, []
    sections = "\n\n".join(f"## {name}\n{_joined(found)}" for name, found in filled.items())
    changes = [
        Change("section", f"Added a heading and moved what belongs under it (parts: {len(found)})", "", f"## {name}")
        for name, found in filled.items()
    ]
    return parse(text[:body] + sections + "\n" * text.endswith("\n")), changes


def _cuts(reading: Reading, body: int) -> Iterator[tuple[int, str]]:
    """Where each movable piece starts, and its section."""
    parsed = reading.parsed
    sentences = parsed.sentences
    opens_with_block = is_protected(parsed, body, sentences[0].start)
    yield body, "Input" if opens_with_block else _section(reading, sentences[0], has_task=False)
    has_task, previous = False, None
    for sentence in sentences:
        section = _section(reading, sentence, has_task=has_task)
        line_start = sentence.start - parsed.position(sentence.start)[1] + 1
        if previous is None:
            if opens_with_block:
                yield line_start if sentence.form == "item" else sentence.start, section
        elif introduces_material(previous) and sentence.form == "text" and sentence.words:
            # There is no telling where unquoted material ends, so the rest stays in one piece.
            if previous.prose.endswith(":"):
                yield previous.end, "Input"
            return
        elif _stands_alone(parsed, sentence, previous, line_start):
            yield sentence.start, section
        has_task, previous = has_task or section == "Task", sentence
    closing_block = next((span for span in parsed.spans if span.start >= sentences[-1].end), None)
    if closing_block and sentences[-1].form == "text":
        yield sentences[-1].end, "Input"


def _stands_alone(parsed: Parsed, sentence: Sentence, previous: Sentence, line_start: int) -> bool:
    in_list = sentence.form == "item" or parsed.text[line_start] in " \t"
    ending, gap = previous.prose.rstrip("*_)")[-1:], parsed.marked[previous.end : sentence.start]
    introduced = ending == ":" and not is_protected(parsed, previous.end, sentence.start)
    runs_on = ending not in (".", "?", "!", INLINE) and previous.form == "text" and gap.count("\n") < 2
    return not (in_list or introduced or runs_on or _LEANS_BACK.match(sentence.prose))


def _section(reading: Reading, sentence: Sentence, *, has_task: bool) -> str:
    kinds = reading.requirements.get(sentence, ())
    if not sentence.words or ("<" in sentence.text and len(sentence.words) < 3 and ":" in sentence.prose):
        return "Input"
    if _ROLE.match(sentence.prose):
        return "Context"
    if sentence.words[0] in TASK_VERBS and mood(sentence) == "imperative" and not (has_task and kinds):
        return "Task"
    if "format" in kinds or "length" in kinds:
        return "Output format"
    if mood(sentence) == "interrogative":
        return "Task"
    if kinds and sentence.words[0] not in ("i", "we", "our", "my"):
        return "Requirements"
    if mood(sentence) == "imperative":
        return "Requirements" if has_task else "Task"
    return "Context"


def _joined(pieces: list[str]) -> str:
    """A line for each, and a blank one where the next could be taken for more of a list, block or sentence."""
    ended = [piece + ("\n" if "\n" not in piece and piece.endswith((".", "?", "!")) else "\n\n") for piece in pieces]
    return "".join(ended).rstrip("\n")
