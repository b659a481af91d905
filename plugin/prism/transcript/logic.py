"""Whether a change can alter what a program does, as opposed to how it looks, reads or is numbered."""

import re
from collections import Counter

_WITH_MARKUP = (".jsx", ".tsx", ".vue", ".svelte", ".astro", ".html")
_LONGEST = 4_000
# A comment, a line that only logs, a string or a number matches outside the group, and so is dropped.
_TOKEN = re.compile(
    r"(?s:/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|\"\"\".*?(?:\"\"\"|\Z))|(?://|#(?![\[\w])|-- |^[ \t]*\*(?=[ /]|$)).*"
    r"|^[ \t]*+(?:\w++\.)?(?:console|\w{0,8}?[Ll]og(?:ger|ging)?)\.(?i:log|debug|info|warn|error|print)\w*+\(.*"
    r"|\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+'|\d[\w.]*|(\w+\(?|[=!<>]=+|=>|&&|\|\||\?\?|[-+*/%<>!=])",
    re.MULTILINE,
)
_STEERS = re.compile(r"\w+\(|[=!<>]=+|=>|&&|\|\||\?\?|if|else|for|while|return|await|throw|catch")


def is_cosmetic(path: str, before: str, after: str) -> bool:
    """Whether the two texts differ only in comments, logging, strings, numbers and layout, or else in their markup."""
    if max(len(before), len(after)) > _LONGEST or not any(map(str.isalnum, before + after)):
        return False
    old, new = (list(filter(None, _TOKEN.findall(text))) for text in (before, after))
    if not path.endswith(_WITH_MARKUP):
        return old == new
    return Counter(filter(_STEERS.fullmatch, old)) == Counter(filter(_STEERS.fullmatch, new))
