"""Long text cut short, in a way that leaves its secrets recognisable."""

import re

_LAST_WORD_REVERSED = re.compile(r"[!-~]*")
# The rest of the line or, where there is only the one, as many words as `name = Bearer value` has.
_CUT_LINE = re.compile(r"[^\n]*\n(?=\s*\S)|(?:[!-~]*\s*){4}")


def clip(text: str, length: int) -> str:
    """At most about `length` characters: the start, which says what it is, and the end, which says how it came out.

    Half a credential, or one parted from its label, would get past redaction. So no run of ASCII is cut in two, the
    end starts on a line of its own, and it is dropped where it may lie inside a private key.
    """
    if len(text) <= length:
        return text
    half = length // 2
    head, tail = text[:half], text[len(text) - half :]
    head = _LAST_WORD_REVERSED.sub("", head[::-1], count=1)[::-1]
    tail = "" if "PRIVATE KEY" in tail else _CUT_LINE.sub("", tail, count=1)
    return f"{head}\n…\n{tail}"
