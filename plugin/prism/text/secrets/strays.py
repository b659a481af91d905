"""A long random value with no name before it. It is masked, and never warned of: it may well be an id."""

import re
from collections.abc import Iterator

from prism.text.patterns import Hit, any_of
from prism.text.secrets.judging import Setting, judge
from prism.text.secrets.names import Strength
from prism.text.secrets.values import line_before

# A whole word or string, and so no part of a path, an address or a file's name.
_CANDIDATE = re.compile(
    r"""(?<![^\s"'`(=:,])(?:[A-Za-z0-9+/]{42,86}+={1,2}|[A-Za-z0-9+_-]{22,200}+={0,2})(?=["'`)]|[.,;]?(?:\s|$))"""
)
# Or base 32, as the seed of one-time passwords is.
_MIXED = re.compile(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[A-Za-z0-9]{14})|(?=.*\d)(?=.*[G-Z])[A-Z2-7]{32}$")
_HEX = re.compile(r"[0-9a-f]{32,}")
# Commits and most digests are 40 or 64 long. A program prints a digest in a column or under a name.
_HEX_KEY = re.compile(r"(?:[0-9a-f]{32}|[0-9a-f]{48})(?=[\"'`]?(?:[.,]? [^ ]|[.,]?$))", re.MULTILINE)
_HEX_ID = re.compile(r"(?i)request|event|span|correlation|session|container|record|row|object|hex|return|got|expect")
_TALK = re.compile(r"""(?:^|[ ,])[A-Za-z']+ [A-Za-z']+[:,]? ["'`]?$""")
# Ids say what they are, as in `toolu_01A…`, and so do digests, as in `sha512-…`. `eyJ` starts encoded JSON.
_LABELLED = re.compile(r"[a-z]{2,12}\d{0,3}[_-]|eyJ")
_ARGUMENT = re.compile(r"""\w\((?:[^()]*, ?)?b?["']$""")
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_NO_SECRET = re.compile(
    any_of("""
    u?u?ids? commit sha hash digest checksum md integrity etag nonce cursor revision rev version trace build
    fingerprint public pub publishable site page next continuation idempotency address wallet doc docs document sheet
    spreadsheet folder file video channel user order invoice run job get find load fetch open checkout show equal
    expect assert base encoded decoded? data image cache name class example sample redacted ssh rsa cid tx mint contract
""")
)


def find_strays(text: str) -> Iterator[Hit]:
    for found in _CANDIDATE.finditer(text):
        before = line_before(text, found.start())[-60:]
        fits = _MIXED.match(found[0]) or (_HEX.fullmatch(found[0]) and _ARGUMENT.search(before))
        is_said = _HEX_KEY.match(text, found.start()) and _TALK.search(before) and not _HEX_ID.search(before)
        if not (fits or is_said) or _LABELLED.match(found[0]) or before.endswith("base64,"):
            continue
        explained = any(_NO_SECRET.fullmatch(word.lower()) for word in _WORDS.findall(before)[-4:])
        if not explained and judge(found[0], Strength.WEAK, Setting.LITERAL):
            yield Hit("secret value", *found.span())
