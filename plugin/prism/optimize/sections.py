"""The structured mode: sentences arranged under headings, and template variables wrapped in tags."""

import re
from collections.abc import Iterator
from itertools import groupby

from prism.lint.reading import Reading
from prism.lint.rules.undelimited_variable import VARIABLE
from prism.optimize.edits import Change, Edit, is_protected, spliced
from prism.optimize.material import is_labelled, material_start
from prism.optimize.whitespace import table_rows
from prism.text.grammar import TASK_VERBS, mood
from prism.text.parse import Parsed, parse
from prism.text.sentences import INLINE, Sentence
from prism.text.spans import front_matter_end

SECTIONS = ("Task", "Context", "Requirements", "Output format", "Input")

# A sentence that opens so leans on the one before it, and moves with it.
_LEANS_BACK = re.compile(
    r"(?i)(?:its?|this|that|these|those|they|then|otherwise|but|and|or|so|also|however|instead|next|finally|after"
    r"|afterwards|if|else|because|e\.g|for|he|she|his|her|their|both|such|therefore|thus|second|third|lastly)\b"
)
_BY_POSITION = re.compile(
    r"(?i)\b(?:above|earlier|preceding|(?:previous|last|next) (?:sentence|paragraph|line)|do the same)\b"
    r"|\b(?:second|secondly|step 2)[,:]"
)
# A full stop that may belong to an initial, or to an abbreviation that no table has.
_DOUBTFUL_STOP = re.compile(r"\b(?:[A-Z]\. ++\w|[A-Z][a-z]{1,4}\. ++[a-z\d])$")
_IN_A_PATH = re.compile(r"(?<=[/\\])|[^}]*+\}++(?:[/\\]|\.\w)")
_OWN_SECTIONS = re.compile(r"(?m)^(?:\*\*[^*\n]++\*\*:?$|={3}|-{3}|\(?[A-Za-z]\) )|\A/\w")
_ROLE = re.compile(r"(?i)act as|you are|you're")


def wrap_variables(parsed: Parsed) -> tuple[Parsed, list[Change]]:
    edits = []
    for kind, start, end in parsed.spans:
        found = VARIABLE.fullmatch(parsed.text, start, end) if kind == "variable" else None
        if found and not _IN_A_PATH.match(parsed.text, start):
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
    """The text is only cut and reordered."""
    reading, text = Reading(parsed), parsed.text
    if not (parsed.sentences and reading.english) or _has_layout(reading) or _BY_POSITION.search(parsed.marked):
        return parsed, []
    body = front_matter_end(text)
    cuts = list(_cuts(reading, body))
    if _alternates([name for _, name in cuts]):
        return parsed, []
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


def _has_layout(reading: Reading) -> bool:
    """Whether the author has arranged it: by headings, tags, labelled lines, columns or a slash command."""
    parsed = reading.parsed
    in_tags = any(is_protected(parsed, one.start, one.start + 1) and one.prose[0].isalpha() for one in parsed.sentences)
    labelled = {parsed.line_start(one.start) for one in parsed.sentences if is_labelled(parsed, one)}
    return bool(
        reading.structure.headings
        or in_tags
        or len(labelled) > 1
        or table_rows(parsed)
        or _OWN_SECTIONS.search(parsed.marked)
    )


def _alternates(sections: list[str]) -> bool:
    """Whether tasks take turns with what belongs to each: a question, its length, a question, its length."""
    runs = [name for name, _ in groupby(sections)]
    return any("Task" in runs[at : at + 2] and runs[at : at + 2] == runs[at + 2 : at + 4] for at in range(len(runs)))


def _cuts(reading: Reading, body: int) -> Iterator[tuple[int, str]]:
    """Where each movable piece starts, and its section."""
    parsed = reading.parsed
    sentences = parsed.sentences
    opens_with_block = is_protected(parsed, body, sentences[0].start)
    yield body, "Input" if opens_with_block else _section(reading, sentences[0], has_task=False)
    has_task, previous = False, None
    for sentence in sentences:
        section = _section(reading, sentence, has_task=has_task)
        line_start = parsed.line_start(sentence.start)
        if previous is None:
            if opens_with_block:
                yield line_start if sentence.form == "item" else sentence.start, section
        elif material_start(parsed, previous) and sentence.form == "text" and sentence.words:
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
    in_doubt = _DOUBTFUL_STOP.search(parsed.marked, max(0, previous.end - 7), sentence.start + 1)
    return not (in_list or introduced or runs_on or in_doubt or _LEANS_BACK.match(sentence.prose))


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
