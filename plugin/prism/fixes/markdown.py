"""A fix as a change to the text of an instruction file, and its reverse. Every other character stays."""

import re
from itertools import takewhile
from pathlib import Path

from prism.errors import InputError
from prism.fixes.fix import Fix
from prism.fixes.written import forbids
from prism.project.instructions.outline import outline, plain_lines, sent_text
from prism.store.fixes import Written

HEADING = "Lessons from past sessions"

_LINE_END = re.compile(r"\r\n|\r|\n")
_ITEM = re.compile(r"[-*+] ")
_NEXT_SECTION = re.compile(r"\s*(?:\Z|#{1,6} )")


def changed(text: str, fix: Fix) -> tuple[str, Written]:
    if place := fix.place:
        return _renamed(text, Path(fix.file), place.line, place.column, place.written, place.replacement)
    if fix.line in sent_text(plain_lines(text)):
        raise InputError(f"{fix.file} has that line already.")
    end = found[0] if (found := _LINE_END.search(text)) else "\n"
    lines, starts = outline(plain_lines(text)), _starts(text)
    section = [line for line in lines if line.headings and line.headings[-1].text == HEADING and line.text.strip()]
    # Only the list that follows the heading is ours. A later one may be of things never to do.
    if ours := [*section[:1], *takewhile(lambda line: _ITEM.match(line.text) or line.text[0].isspace(), section[1:])]:
        at = starts[ours[-1].number] if ours[-1].number < len(starts) else len(text)
        marker = next((item[0] for line in reversed(ours) if (item := _ITEM.match(line.text))), "")
        opening = end * (at == len(text) and not text.endswith(("\n", "\r"))) + end * (not marker)
    else:
        at, marker = len(text), next((item[0] for line in lines if (item := _ITEM.match(line.text))), "")
        # Under a title, the heading is of the second level. It must not come to stand under any other.
        tops = [line.headings[-1].text for line in lines if line.form == "heading" and line.headings[-1].level == 1]
        level = "#" if len(tops) > 1 or any(map(forbids, tops)) else "##"
        *whole, rest = _LINE_END.split(text.removeprefix("\ufeff"))
        gap = end * bool(rest) + end * bool((rest or "".join(whole[-1:])).strip())
        opening = f"{gap}{level} {HEADING}{end}{end}"
    added = f"{opening}{marker or '- '}{fix.line}{end}"
    if outline(plain_lines(text[:at] + added))[-2].form != "prose":
        raise InputError(f"{fix.file} ends in a code block or a comment that is not closed. Close it, and try again.")
    return text[:at] + added + text[at:], Written(added)


def restored(text: str, file: Path, written: Written) -> tuple[str, Written]:
    """With what came before the line and had to stay, since other lines stand after it."""
    if written.line:
        return _renamed(text, file, written.line, written.column, written.added, written.removed)[0], Written("")
    end = found[0] if (found := _LINE_END.search(text)) else "\n"
    opening, item = split(written.added if written.added in text else _LINE_END.sub(end, written.added))
    words = r"\s+".join(map(re.escape, item.split()[1:]))
    line = re.search(rf"(?<![^\r\n\ufeff])[-*+] +{words}[ \t]*(?:\r\n|\r|\n|\Z)", text)
    if line is None:
        raise InputError(f"The line in {file} has been edited since, so it was left alone. Remove it by hand.")
    before, after = text[: line.start()], text[line.end() :]
    is_last = _NEXT_SECTION.match(after) if opening.strip() else not after
    if is_last and before.endswith(opening):
        kept = before.removesuffix(opening)
        return kept + (after if kept[-1:] in "\r\n" or not after else opening[:1] + after), Written("")
    return before + after, Written(opening)


def split(added: str) -> tuple[str, str]:
    """What was added before the line, such as a heading, and the line."""
    at = max(added.rstrip().rfind(end) for end in "\r\n") + 1
    return added[:at], added[at:]


def _starts(text: str) -> list[int]:
    return [int(text.startswith("\ufeff")), *(found.end() for found in _LINE_END.finditer(text))]


def _renamed(text: str, file: Path, line: int, column: int, old: str, new: str) -> tuple[str, Written]:
    starts = _starts(text)
    at = starts[line - 1] + column - 1 if line <= len(starts) else len(text)
    if not text.startswith(old, at):
        if text.count(old) != 1:
            raise InputError(f"{file} has changed at line {line}, so it was left alone. Edit it by hand.")
        at = text.index(old)
        line = sum(start <= at for start in starts)
        column = at - starts[line - 1] + 1
    return text[:at] + new + text[at + len(old) :], Written(new, old, line, column)
