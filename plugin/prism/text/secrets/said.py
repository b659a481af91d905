"""Credentials that a sentence gives away: a value with the looks of one, near words that speak of one.

No syntax binds the two, so the value's looks must carry most of the evidence.
"""

import re
from collections.abc import Iterator

from prism.text.patterns import Hit, any_of
from prism.text.secrets.effort import Effort
from prism.text.secrets.judging import Certainty, Setting, judge
from prism.text.secrets.looks import MadeUp, is_generated, made_up
from prism.text.secrets.names import FOREIGN, Strength, is_about, strength_of
from prism.text.secrets.triggers import Triggers

_BEFORE, _AFTER = 110, 70
_NEAR = 20
_LONGEST_VALUE = 200

_LOGGING_IN = any_of(r"""
    (?:log|sign)(?:ged|ging|ed|ing|s)?[\x20-]?(?:me\x20|you\x20|us\x20)?(?:in|on|into)
    logins? cred(?:ential)?s accounts? auth(?:enticat\w+)? unlock\w* locked decrypt
    admin(?:istrator)? root sudo user(?:name)? ssh smtp wi-?fi vpn l/p u/p p:
""")
_PASSWORD = any_of(r"\w*pass(?:word|wd|phrase|code)s? pwd? pass")
_TRIGGERS = Triggers(
    rf"\b(?:{_LOGGING_IN}|{_PASSWORD}|\w*(?:key|token|secret)s?|pk|wallet|sign(?:s|er)|deployer)(?:\b|\x20)"
    rf"|{FOREIGN}|\x20//?\x20|@[a-z]"
)
_SPEAKS_OF_LOGGING_IN = re.compile(rf"(?i)\b{_LOGGING_IN}(?!\w)|\w@[\w-]+\.\w|\[redacted email")
_NAME = re.compile(rf"(?i){FOREIGN}|[^\W_][\w-]*")
# A whole word, or the second half of `user:password` or `user/password`.
_VALUE = re.compile(
    r"""(?:(?<![!#-&*-9;-_a-~])|(?<=[\w]/))(?=[A-Za-z_.-]*+[0-9!#$%^&*+=~?@])"""
    r"""[!#-&*+\-.0-9;=?-Z^_a-z~]{8,200}+(?=[\s"'`),]|$|[^ -~])"""
)
_PAIRED = re.compile(r"""(?:^|[\s("'`])[\w.@\\-]{2,}["'`]?(?: //? |[:/]| [|;+-] |, | and |,? p: ?)["'`]?$""")
_SLASHED = re.compile(r"(?i)(?:\b(?:as|with|using|is|are)|:) [\w.@-]+ / $")
_IS_A_NAME = re.compile(r"""(?i)(?:user(?:name)?|account|login|[_ ]id)(?: is|:)?\s*["'`]?$""")
_HANDED_OVER = re.compile(
    rf"(?i)(?:\b{any_of('with using use try type enter is was be est ist es')}|['’]s|[:=>)]|w/|\n)[ \t]*[\"'`]?$"
)
_THEN_NAMED = re.compile(r"""(?i)["'`]?\s*(?:,? ?(?:is|as|for|that['’]?s)\b|<-+|[-–—] |\^|\()""")
_THEN_OWNED = re.compile(r"""(?i)["'`]?,? (?:is|that['’]?s) (?:my|our|the) (?:[\w-]+ ){1,2}(?:key|token|secret)\b""")
_NAMES_A_TEST = re.compile(r"(?:^|\n)[ \t]*(?:--- (?:PASS|FAIL|SKIP):|=== [A-Z]+) +$")
_CODE = re.compile(r"[{}]|\S;\s*$|=>|\w\(|</?\w+[ >]|\b(?:import|const|class|def|return)\b|^\s*at ", re.MULTILINE)

# Nearer to a generated value than any word for a key, these say what else it is.
_SOMETHING_ELSE = re.compile(
    any_of("""
    \\w*[_-]ids? u?u?ids? guid commits? sha\\d* \\w*hash(?:es)? digest checksum md5 etag nonce revision rev version
    trace request fingerprint thumbprint address contract mint tx transaction signature block row record entry item
    object
    document job run build file folder branch image session order invoice tenant user client app project
    channel error public redacted
""")
)
# Keys and tokens of these sorts open nothing.
_OPENS_NOTHING = re.compile(
    any_of("""
    duplicate missing unknown unique composite surrogate natural lookup map dict index hash shard range entity item
    record message event node list react query storage redis s3 bucket dedupe? dedup\\w+ lock group flag feature issue
    config correlation request job task build artifact verification reset cursor sync csrf fencing lease
""")
)
_NO_OWNER = re.compile(any_of("the an? this that its each same with by for on under at of and or no has had whose"))
_SAYS_IT = re.compile(r"(?i)\b(?:is|it['’]s|gave|here)\b|^['’]s")
_JOINS = re.compile(r"""(?i)(?:['’]s)?(?:[\s,:="'`>-]|\b(?:is|now|it['’]s|instead|here|below|again)\b)*""")


def find_said(text: str, effort: Effort) -> Iterator[tuple[Hit, Certainty]]:
    done = 0
    for position in _TRIGGERS.starts(text, effort):
        reach = position + _BEFORE
        for found in _VALUE.finditer(text, max(done, position - _AFTER - _LONGEST_VALUE), reach + 2 * _LONGEST_VALUE):
            if found.start() > reach:
                break
            start, end = found.start(), found.start() + len(found[0].rstrip(".;").removesuffix("?"))
            if judged := _judged(text, start, end):
                yield Hit(judged[0], start, end), judged[1]
        done = reach + 1


def _judged(text: str, start: int, end: int) -> tuple[str, Certainty] | None:
    value = text[start:end]
    generated, looks = is_generated(value), made_up(value)
    if not (generated or looks):
        return None
    before = "\n".join(text[max(0, start - _BEFORE) : start].split("\n")[-3:])
    after = "\n".join(text[end : end + _AFTER].split("\n")[:3])
    if before.endswith("/") and before.rsplit(maxsplit=1)[-1].count("/") > 1:  # the end of a path or an address
        return None
    if _NAMES_A_TEST.search(before):
        return None
    if _CODE.search(before.rpartition("\n")[2]) or _CODE.search(" " + after.partition("\n")[0]):
        return None
    if looks and (certainty := _as_a_password(value, looks, before, after)):
        return "password", certainty
    if generated and (certainty := _as_a_key(value, before, after)):
        return "secret value", certainty
    return None


def _as_a_password(value: str, looks: MadeUp, before: str, after: str) -> Certainty:
    if not judge(value, Strength.PASSWORD, Setting.LITERAL):
        return Certainty.NO
    is_plain = looks is MadeUp.PLAINLY
    is_placed = bool(_PAIRED.search(before) or _HANDED_OVER.search(before))
    if (gap := _since_password(before)) is not None and (is_plain or is_placed or not gap.strip()):
        return (
            Certainty.SURE
            if (is_plain and (is_placed or len(gap) < _NEAR)) or _JOINS.fullmatch(gap)
            else Certainty.LIKELY
        )
    if _THEN_NAMED.match(after) and _since_password(after[:40]) is not None:
        return Certainty.SURE if is_plain else Certainty.LIKELY
    if _SPEAKS_OF_LOGGING_IN.search(before) or _SPEAKS_OF_LOGGING_IN.search(after.partition("\n")[0]):
        if is_placed and (is_plain or _SLASHED.search(before)):
            return Certainty.SURE
        is_placed = is_placed and not _IS_A_NAME.search(before)
        return Certainty.LIKELY if is_placed or is_plain else Certainty.NO
    return Certainty.LIKELY if is_plain and _PAIRED.search(before) else Certainty.NO


def _since_password(text: str) -> str | None:
    """What follows the last word for a password."""
    for word in reversed(list(_NAME.finditer(text))):
        if word[0].replace(" ", "").isalpha() and strength_of(word[0].lower()) is Strength.PASSWORD:
            rest = text[word.end() :]
            is_verb = word[0].lower() == "pass" and not _SPEAKS_OF_LOGGING_IN.search(text)
            return None if is_verb or is_about(rest) else rest
    return None


def _as_a_key(value: str, before: str, after: str) -> Certainty:
    """The nearest word that says what it is decides, and one before it goes first."""
    words = list(_NAME.finditer(before))[-10:]
    for at in reversed(range(len(words))):
        word, owner = words[at][0].lower(), words[at - 1][0].lower() if at else ""
        gap = before[words[at].end() :]
        if word in ("wallet", "signs", "signer", "deployer"):  # on some chains an address is as long as a key
            return Certainty.LIKELY if len(value) >= 64 else Certainty.NO
        if strength := _key_strength(word, owner):
            if is_about(gap) or _OPENS_NOTHING.fullmatch(owner):
                return Certainty.NO
            is_owned = strength is not Strength.WEAK or bool(owner and not _NO_OWNER.fullmatch(owner))
            if is_owned and before[: words[at].start()].endswith(" ") and _JOINS.fullmatch(gap):
                return Certainty.SURE
            return Certainty.LIKELY if (is_owned and len(gap.split()) < 3) or _SAYS_IT.search(gap) else Certainty.NO
        if _SOMETHING_ELSE.fullmatch(word) or word in ("key", "keys", "token"):
            return Certainty.NO
    words = list(_NAME.finditer(after))[:8]
    for at, found in enumerate(words):
        word, owner = found[0].lower(), words[at - 1][0].lower() if at else ""
        if _key_strength(word, owner) and not (_OPENS_NOTHING.fullmatch(owner) or is_about(after[found.end() :])):
            if _THEN_OWNED.match(after):
                return Certainty.SURE
            is_named = _THEN_NAMED.match(after) or after.startswith((" that", " for"))
            return Certainty.LIKELY if is_named else Certainty.NO
        if _SOMETHING_ELSE.fullmatch(word):
            break
    return Certainty.NO


def _key_strength(word: str, owner: str) -> Strength | None:
    if word == "pk" and owner:
        return Strength.WEAK
    strength = strength_of(word, owner if owner.isascii() and owner.isalpha() else "")
    return strength if strength is not Strength.WEAK or word == "key" else None
