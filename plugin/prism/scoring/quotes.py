"""The user's words as they are kept, and the part of them that is quoted."""

import re

from prism.text.clean import printable
from prism.text.secrets import redact
from prism.transcript.clip import clip

QUOTE_LENGTH = 160
_KEPT_LENGTH = 2_000
_HAND_OVER = "Implement the following plan:\n"
_LEAD = 60
_LEAST_OPENING = 12
_ASSENT = re.compile(r"(?i)\W*(?:yes|yeah|ok(?:ay)?|sure|great|thanks|perfect|sounds good|looks good)\b.{0,25}")
_SENTENCE_END = re.compile(r"[.!?] |[。！？]")


def kept_text(prompt: str) -> str:
    """A prompt as it is stored: redacted, and of a long one the two ends."""
    text, half = redact(prompt), _KEPT_LENGTH // 2
    return text if len(text) <= _KEPT_LENGTH else f"{text[:half]}\n…\n{text[3 - half :]}"


def excerpt(text: str, length: int = QUOTE_LENGTH) -> str:
    """The start of a text on one line, redacted."""
    line = " ".join(redact(printable(clip(text, 8 * length))).split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def opening(text: str) -> str:
    """The first line that says something. Every plan begins alike, and a "yes" leads up to the request."""
    lines = [line for line in text.removeprefix(_HAND_OVER).split("\n", 8)[:8] if line.strip()]
    telling = [line for line in lines if len(line.strip()) >= _LEAST_OPENING]
    line = next((line for line in telling if not _ASSENT.fullmatch(line)), (telling or lines or [text.strip()])[0])
    return around(line, len(line) - len(line.lstrip()))


def around(text: str, at: int) -> str:
    """An exact part of the text, on one line: from the start of the sentence at `at`, for as long as a quote may be."""
    start = max(text.rfind("\n", 0, at) + 1, at - _LEAD)
    if earlier := list(_SENTENCE_END.finditer(text, start, at + 1)):
        start = earlier[-1].end()
    elif start and not text[start - 1].isspace():
        start = text.find(" ", start, at) + 1 or start
    line = text[start : start + QUOTE_LENGTH + 1].partition("\n")[0]
    if len(line) > QUOTE_LENGTH:
        whole = [found.end() for found in _SENTENCE_END.finditer(line, at - start + _LEAST_OPENING)]
        line = line[: whole[-1] if whole else line.rfind(" ", QUOTE_LENGTH // 2) + 1 or QUOTE_LENGTH]
    if printable(line) != line:
        line = max("".join(letter if printable(letter) else "\n" for letter in line).split("\n"), key=len)
    return line.strip()


def locate(words: str, text: str) -> str:
    """Those words as the text has them, whatever their case and spacing. Empty where it has none such."""
    parts = max(words.split("…"), key=len).strip(" \"'“”").split()[:30]
    found = re.search(r"\s+".join(map(re.escape, parts)), text, re.IGNORECASE) if parts else None
    return around(text, found.start()) if found else ""
