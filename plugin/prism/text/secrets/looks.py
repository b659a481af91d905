"""What a value is likely to be by its looks alone."""

import re
from enum import Enum, auto

from prism.text.patterns import any_of
from prism.text.secrets.judging import is_random


class MadeUp(Enum):
    """How much a word looks like a password that a person chose."""

    PERHAPS = auto()
    """A name in code could be spelled so."""
    PLAINLY = auto()


_LONGEST_PASSWORD = 40
# Numbers that are part of a technical term, as in `OAuth2Client`.
_TERM = re.compile(
    "(?i)"
    + any_of(r"""
    o?auth[012] base(?:32|58|64)
    (?:sha|md|aes|rsa|[her]s|utf|u?int|float|win|ipv|pkcs|iso|rfc|ed|argon|pbkdf|fido|http)-?\d+
    (?:python|node|java|php|vue|html|css|ios|windows|ubuntu|office|web|log|tls|wpa|ec|gpt|socks|sqlite|route)-?\d+
    (?<![a-z])(?:[sdh][1-6]|[ev]\d+|[23]d|[12m]fa|i18n|a11y|k8s|e2e|b2[bc]|p2p|x\.?509|x64|x86) (?-i:V)\d+$ neo4j
""")
)
_SYMBOL = re.compile(r"[!#$%^&*+=~?@;]")
_SOMETHING_ELSE = re.compile(
    any_of(r"""
    .*@[\w-]+\.[A-Za-z].* [\w.-]+[@=~^]+v?\d+\.\d.* [\w.-]+@[a-z][a-z\d-]*:? \$?[\w.-]+=.* [$@#-][a-z_-]+[\w-]*
    \$[A-Z_\d]+ [\w-]+(?:\#[\w:.-]+){2,} [A-Z_]+\#.* [a-z_.-]+\#\d+ .*\.[a-z]{1,5}\d? .*%[0-9A-F]{2}.* \*\*.* .*\*\*
    [a-z\d]+(?:[_.-][a-z\d]+)+[!?]* [\d.+-]+[A-Za-z%]+ \d{4}-\d\d-.* v?\d+\.\d.*
""")
)
_WORD = re.compile(r"[A-Za-z][a-z]{2}")
_GENERATED = re.compile(
    r"(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})|0x[0-9a-fA-F]{64}|(?!0x)(?=.*\d)(?=.*[A-Za-z])[A-Za-z0-9]{16,}"
)


def made_up(word: str) -> MadeUp | None:
    if len(word) > _LONGEST_PASSWORD or not _WORD.search(word) or _SOMETHING_ELSE.fullmatch(word):
        return None
    own = _TERM.sub("", word)
    if not re.search(r"\d", own):
        return None
    if _SYMBOL.search(own.rstrip("!")) or (own.endswith("!") and not own.islower()):
        return MadeUp.PLAINLY
    if is_generated(word) or re.fullmatch(r"[0-9a-f-]+", word):
        return None
    return MadeUp.PERHAPS if not own.islower() or re.fullmatch(r"[a-z]{6,}\d{2,}!?", own) else None


def is_generated(word: str) -> bool:
    """A UUID, or an unbroken run of random letters and digits. `0x` and 40 digits is an account's address."""
    return bool(_GENERATED.fullmatch(word)) and (is_random(word) or "-" in word) and len(set(word)) > 7
