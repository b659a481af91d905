"""A view's result before it is drawn: the terminal takes plain text, the display module takes Markdown."""

import re
from dataclasses import dataclass

from prism.text.clean import printable

_MARKUP = re.compile(r"([\\`*_\[\]<>#|~&])")
_LIST_MARKER = re.compile(r"^(?=[-+])|^\d+(?=[.)](?: |$))")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]


@dataclass(frozen=True)
class Verbatim:
    """Lines whose spacing matters: bars, columns, a prompt to copy."""

    lines: tuple[str, ...]


Block = Heading | Paragraph | Bullets | Verbatim
Document = list[Block]


def as_text(document: Document) -> str:
    return _draw(document, markdown=False)


def as_markdown(document: Document) -> str:
    """Every string in the document stays text: none of it is read as markup."""
    return _draw(document, markdown=True)


def bar(value: float | None) -> str:
    """A score out of ten as a bar and a number, or a dash where there was nothing to judge."""
    if value is None:
        return f"{'·' * 10}    -"
    filled = round(value)
    return f"{'█' * filled}{'░' * (10 - filled)} {value:4.1f}"


def _draw(document: Document, *, markdown: bool) -> str:
    def inline(text: str) -> str:
        if not markdown:
            return text
        return _LIST_MARKER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\1", " ".join(printable(text).split())))

    drawn = ""
    for block in document:
        match block:
            case Heading(text):
                drawn += f"**{inline(text)}**\n\n" if markdown else f"{text}\n"
            case Paragraph(text):
                drawn += f"{inline(text)}\n\n"
            case Bullets(items):
                drawn += "".join(f"{'' if markdown else '  '}- {inline(item)}\n" for item in items) + "\n"
            case Verbatim(lines):
                body = printable("\n".join(lines))
                if markdown:
                    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
                    drawn += f"{fence}\n{body}\n{fence}\n\n"
                else:
                    drawn += "".join(f"  {line}".rstrip() + "\n" for line in body.split("\n")) + "\n"
    return printable(drawn).rstrip()
