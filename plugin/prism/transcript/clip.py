"""Long text cut short, in a way that leaves its secrets recognisable."""

import re

from prism.text.secrets import redact

_FIRST_WORD = re.compile(r"[!-~]*")
_LABEL_REACH = 300


def clip(text: str, length: int) -> str:
    """At most about `length` characters: the start, which says what it is, and the end, which says how it came out.

    Half a credential, or one parted from its label, would get past a later redaction. So no run of ASCII is cut in
    two, and the end starts on a line of its own or is redacted now, while its label can still be seen.
    """
    if len(text) <= length:
        return text
    half = length // 2
    head = _without_first_word(text[:half][::-1])[::-1]
    cut = len(text) - half
    if "PRIVATE KEY" in text[cut:]:
        tail = ""
    elif not (tail := text[cut:].partition("\n")[2]).strip():
        reach = min(cut, _LABEL_REACH)
        tail = _without_first_word(redact(text[cut - reach :])[reach:][:half])
    return f"{head}\n…\n{tail}"


def _without_first_word(text: str) -> str:
    return _FIRST_WORD.sub("", text, count=1)
