"""Whether a value is a secret, rather than a reference to one, code, a placeholder or a word."""

import re
from enum import Enum, IntEnum, auto
from functools import lru_cache

from prism.text.patterns import any_of
from prism.text.secrets.names import FOREIGN, Strength


class Certainty(IntEnum):
    NO = 0
    LIKELY = 1
    """Enough to mask."""
    SURE = 2
    """Enough to interrupt the user."""


class Setting(Enum):
    """What else could stand where the value does."""

    LITERAL = auto()
    """Nothing: it is quoted, or in a place that holds only data."""
    LINE = auto()
    """A variable, a type or a remark. It ends the line, as in YAML."""
    CODE = auto()
    """An expression, or the first word of several."""
    PROSE = auto()
    """Any word at all."""


MASK = re.compile(r"\[redacted ([^\[\]\n]{1,40})\]")
LONGEST = 160
"""So much of a value is enough to judge it by."""

_PIECE = re.compile(r"[A-Za-z0-9]+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_DIGITS_INSIDE = re.compile(r"[A-Za-z]\d+(?=[A-Za-z])")
_UNSPEAKABLE = re.compile(
    r"[b-df-hj-np-tv-xz]{7}|[B-DF-HJ-NP-TV-XZ]{7}|\d{12}|(?<![A-Za-z0-9])[a-f0-9]{16}|[a-f0-9]{8}(?:-[a-f0-9]{4}){3}"
)
# In camelCase, a word is longer than this.
_LONE_LETTER = re.compile(r"(?:^|[A-Z])[A-Z][a-z](?=[A-Z]|$)|[a-z][A-Z]{2,}(?=[a-z])|^[a-z](?=[A-Z])")
_SYMBOL = re.compile(r"[!@#$%^&*+=~?|\\]")
_UUID = re.compile(r"(?i)[a-f0-9]{8}(?:-[a-f0-9]{4}){3}")

_REFERENCE = re.compile(
    r"\$\{[\w{ !#.:/-]+(?:[}?\[]|$)|\$\(\(?[a-z<A-Z][\w.-]*(?:[ )]|$)|\{\{[ .\w-]|\{\{$|\$\{\{|<%"
    r"|\$[A-Z_][A-Z0-9_]*$|\$env:|\$\(\([a-z]|\$\{[A-Z_]+:|(?:os|process|self|this|config|settings|env|var)\.[a-z]"
    r"|[#%$@]?[{(<\[][\w .:|/'\"\[\]-]+[})>\]]s?$|%\w+%$|__\w+__$|@\w+@$|[<\[][A-Za-z_-]+$|ENC[\[(]|![A-Z]?[a-z_]+$"
    r"|[(<@]?[a-z][a-z0-9+]{1,15}://|//[a-z]+[.:/]|(?:arn|vault|env|file|ref|secret|ssm|keychain|sha\d+|classpath):|[A-Z]:\\"
    r"|(?:~|\.\.?)/|/[a-z]{2,}(?:/|$)|/Users/|--?[a-z]+(?:-[a-z]+)*(?:=|$)|-----|ssh-(?:rsa|ed)|pk_(?:live|test)_"
    r"|[\w./-]+\.(?:json|pem|key|txt|ya?ml|env|p12|crt|[jt]sx?|py|md|go|rs|toml|sh)(?::\d+)*$"
)
# An account's address, a key of several parts in a database, and a secret's path in a vault.
_NAMES_A_THING = re.compile(
    r"0x[0-9a-fA-F]{40}|(?:[A-Z_]{2,}|[a-z_]{2,})(?:#[\w.:-]+)+#?"
    r"|[a-z]{2,}[a-z0-9_.-]*(?:/(?:(?:[a-z0-9]{1,15}|[A-Z]{1,15}|[A-Z][a-z]{2,14})(?:[_.-]|\b))++)+(?:[#:@][\w-]+)?"
)
_BLANK = re.compile(r"(?i)x{5}|\*{3}|•|\.{3}|…|redacted|^(.)\1+$|^0{8}-")
_BLANK_WORD = re.compile(
    r"(?i)(?<![a-z])your|example|placeholder|change.?(?:me|this|it)|replace.?(?:me|with|this)"
    r"|(?<![a-z0-9])(?:here|todo|tbd|dummy|fake|sample|mock|insert|xxx+)(?![a-z0-9])"
)
# The digits that placeholders have too.
_IDLE_DIGITS = re.compile(r"(?i)0?12(?:34?5?6?7?8?9?0?)?|w0rd|(?<![a-z\d])\d+[-_]?(?:char|bit|byte)|(?<!\d)\d$")
_TERM = re.compile(
    r"(?i)(?:sha|md|aes|rsa|hs|rs|es|utf|base|argon|pbkdf|o?auth|hmac|tls|ssl|x|ed|u?int|[iuf]|v|h|s|rfc|iso|scram|fido"
    r"|float|ec|ipv|pkcs|win|python|vue|log|wpa)[-#.]?\d[\d.]*(?:id|[a-z])?(?:[-/][a-z0-9]+)*|[a-z]+-sha-?\d+"
    r"|[<>=~^#]*\d+(?:[-.:/x,]\d+)+\+?|[<>=~#]*\d+(?:\+|%|-?[a-z]{1,2}|-[a-z-]+|chars?|bits?|days?|min)|\d{4}-\d\d-\d\dT.*"
    r"|[a-z_]+(?:\|[a-z_]+(?::[\w,]+)?)+|(?:\d+[hms])+"
    r"|\(?#\d{1,5}(?:[/,]#\d{1,5})*\)?|(?-i:#[0-9a-f]{6}|[a-z]{2}-[a-z]+-\d)"
    r"|[12m]fa|:\d{1,5}|[\w.+-]+@[a-z0-9-]+\.[a-z.]{2,}"
)
# The end of a bold phrase, or of a link's text.
_MARKDOWN = re.compile(r"[A-Za-z-]+(?::\*\*|\*\*[:,.]?)$|\[?[\w./:-]+\]\([a-z.]+[:/]")
_EXPRESSION = re.compile(
    r"[$@:&*!({\[+]{0,2}[A-Za-z_][\w-]*(?:(?:[?!]?\.|->|::)[$A-Za-z_][\w-]*)*"
    r"(?:[(\[<](?:$|[\w\"'`$.{(\[)\]&*:/^-].*)|[!?)\]}>,;]*$)"
)
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9-]*[!?]*")
_SELF = re.compile(rf"(?i)pass|pwd?(?![a-z])|secret|token|key|cred|hash|{FOREIGN}")
_STOCK = re.compile(
    "(?i)"
    + any_of(r"""
    null none nil true false undefined string str text number bool(?:ean)? bytes any object varchar char integer
    unknown optional empty blank hidden secure unset default value input test(?:ing)? root admin postgres(?:ql)? mysql
    redis guest user(?:name)? local(?:host)? dev(?:elopment)? demo foo(?:bar)? something whatever same different wrong
    (?:in)?correct[aeo]? (?:in)?valid[aeo]? inválid[ao] mandatory necessary sensitive plaintext cleartext weak strong
    bcrypt scrypt argon never always below above again here there this that from with when then only also just please
    unique random present absent private include omit inherit write read same-origin bearer basic prompt auto error
    success failure field reset yes falsch erforderlich ungültig obligatoi?r[ei][ao]? requerid[ao]
    \w+(?:ed|ing|tion|ment|able|ible|ly|ness|less)
    (?:my|the|db|test|some|new|old|user|admin|root)?[-_]?(?:pass(?:word|wd)?|pwd?|secret|token|key)
""")
)
_SENTENCE = re.compile(r"(?i)\b(?:the|is|are|be|to|of|an?|not|must|at|or|and|for|in|enter|no|please)\b|[:{}$+,]|[^ -~]")
_GRAMMAR = re.compile(
    r"(?i)\b(?:the|is|are|was|be|to|of|an?|and|or|it|its|i|we|you|they|with|from|as|by|on|if|but|so|should|has|does)\b"
)
_REMARK = re.compile(
    r"(?i)\b"
    + any_of(r"""
    min\w* max\w* char\w* digits? letters? symbols? numbers? length long short too see ask check use[sr]? set get
    can(?:not)? do(?:es)?n
    needs? via per thanks? works? fails? my our new old one login email form button link page screen
    npm npx pnpm yarn bun node python\d? uv go cargo make docker psql mysql bash sh sudo java ruby rails php bundle
    """)
    + r"\b"
)


def is_random(value: str) -> bool:
    """Whether letters, digits and case change more often than in any words."""
    pieces = _PIECE.findall(value)
    changes = len(_WORD.findall(value)) - len(pieces)
    return (
        (changes >= 3 and changes >= 0.3 * sum(map(len, pieces)))
        or len(_DIGITS_INSIDE.findall(value)) >= 2 + len(value) // 60
        or (changes >= 2 and len(set(_SYMBOL.findall(value))) >= 2)
        or bool(_UNSPEAKABLE.search(value))
        or (value.isalpha() and len(_LONE_LETTER.findall(value)) >= max(2, len(value) / 7))
    )


@lru_cache(maxsize=1024)
def judge(value: str, strength: Strength, setting: Setting) -> Certainty:
    certainty = _judge(value, strength, setting)
    is_doubtful = _FOR_TESTS.fullmatch(value) or (strength is Strength.SECRET and _SLUG.fullmatch(value))
    return min(certainty, Certainty.LIKELY) if is_doubtful else certainty


def _judge(value: str, strength: Strength, setting: Setting) -> Certainty:
    if "[redacted " in value:
        return Certainty.LIKELY if MASK.sub("", value).strip(" .,;:)]}\"'`*\\") else Certainty.NO
    if len(value) < _SHORTEST[strength] or _BLANK.search(value):
        return Certainty.NO
    if _BLANK_WORD.search(value):
        return Certainty.LIKELY if _is_more_than_a_placeholder(value, strength, setting) else Certainty.NO
    if strength is Strength.WEAK and _UUID.search(value):
        return Certainty.NO
    if _NAMES_A_THING.fullmatch(value) and (strength is not Strength.PASSWORD or value.count("/") > 1):
        return Certainty.NO
    if _REFERENCE.match(value) or _TERM.fullmatch(value) or _MARKDOWN.match(value):
        return Certainty.NO
    if " " in value:
        return _judge_phrase(value, strength)
    if _is_code(value, setting):
        return Certainty.NO
    if is_random(value):
        return Certainty.LIKELY if strength is Strength.WEAK else Certainty.SURE
    if strength is Strength.WEAK or _STOCK.fullmatch(value) or not _PIECE.search(value):
        return Certainty.NO
    if strength is Strength.KEY:
        return _judge_key(value, setting)
    return _judge_chosen(value, strength, setting)


_SHORTEST = {Strength.PASSWORD: 4, Strength.SECRET: 6, Strength.KEY: 8, Strength.WEAK: 20}
_STRUCTURE = re.compile(r"[|(\[{<]")
_PLAIN_WORDS = re.compile(r"[A-Z]*+[a-z]*+(?:(?<=[a-z]{2})[A-Z][a-z]{2,}+)*+")
_LONGER_THAN_A_WORD = re.compile(r"[a-z]{16,}|[a-z]{3,}(?:-[a-z]{3,}){3,}")
# A stored secret's name, a list of options, or words on what to put there.
_SLUG = re.compile(r"[a-z]{2,12}(?:-(?:[a-z]{1,12}\d{0,2}|\d{1,4}))+|[a-z]{2,8}=[a-z]+")
_FOR_TESTS = re.compile(r"(?i)(?:(?:test|new|old|my|valid|wrong|secure|secret|pass(?:word)?)[-_]?)+123(?:456?)?!?")
_CODE_WORD = re.compile(r"[A-Z]?[a-z]{3}|[A-Z]{4}")


def _is_more_than_a_placeholder(value: str, strength: Strength, setting: Setting) -> bool:
    """People put "your" or "example" in real passwords, along with a number of their own."""
    if strength is not Strength.PASSWORD or " " in value or _REFERENCE.match(value) or _TERM.fullmatch(value):
        return False
    return bool(re.search(r"\d", _IDLE_DIGITS.sub("", value))) and not _is_code(value, setting)


def _is_code(value: str, setting: Setting) -> bool:
    # Plain words among brackets or bars, with no digit: a pattern or an expression, even a part of one.
    if _STRUCTURE.search(value) and all(_PLAIN_WORDS.fullmatch(piece) for piece in _PIECE.findall(value)):
        return True
    if _PLAIN.fullmatch(value) or not _EXPRESSION.fullmatch(value) or not _CODE_WORD.search(value):
        return False
    if is_random(re.split(r"[\"']", value)[0]) or len(_SYMBOL.findall(value[1:].replace("?.", ""))) > 2:
        return False
    if re.search(r"[a-z]\([a-z_]{3,}=|[a-z)]\.[A-Za-z_]{3,}\(\d+\)*$", value):
        return True
    if _SELF.search(value) and ("." in value or not re.search(r"\d\d", value)):
        return True
    # Words joined to a number, as in Summer_2024 or $ummer24, are how people make passwords.
    if re.search(r"\d[!?]*$|[(\[<]\d*[A-Za-z]+\d+[A-Za-z]", value):
        return False
    return setting is not Setting.LITERAL or bool(re.match(r"\$|\w+[(\[]|\w+(?:\.\w+){2}|[A-Z_]+$", value))


def _judge_phrase(value: str, strength: Strength) -> Certainty:
    if strength in (Strength.KEY, Strength.WEAK) or _SELF.search(value) or value != value.strip():
        return Certainty.NO
    if value.count(" ") >= 11 or not _SENTENCE.search(value):
        if value.islower() and value.count(" ") >= 2:
            return Certainty.SURE
        return Certainty.LIKELY if value.islower() or re.search(r"\w\d|\d\w", value) else Certainty.NO
    return Certainty.LIKELY if any(map(is_random, value.split())) else Certainty.NO


def is_passphrase(words: list[str]) -> bool:
    """Whether unquoted words after a password's name are all its value, and not a remark or a command."""
    text = " ".join(words)
    if len(words) >= 12:
        return text.islower() and not _GRAMMAR.search(text)
    if _SENTENCE.search(text) or _GRAMMAR.search(text) or _REMARK.search(text) or _BLANK_WORD.search(text):
        return False
    return (
        not any(map(_SELF.match, words))
        and sum(bool(_STOCK.fullmatch(word)) for word in words) <= (len(words) - 1) // 3
    )


def _judge_key(value: str, setting: Setting) -> Certainty:
    """A value that is not plainly random, under a name that expects one."""
    longest = max(_PIECE.findall(value), key=len)
    mixed = len(longest) >= 8 and not longest.isalpha() and not longest.isdigit()
    if mixed and (setting is Setting.LITERAL or not _SELF.search(value)):
        return Certainty.SURE if len(longest) >= 16 else Certainty.LIKELY
    if setting in (Setting.CODE, Setting.PROSE) or _SELF.search(value):
        return Certainty.NO
    symbols = len(_SYMBOL.findall(value))
    if symbols >= 2 or (symbols and len(value) >= 16 and not value.islower()):
        return Certainty.SURE
    unbroken = len(longest) >= 12 and (setting is Setting.LITERAL or longest.islower())
    return Certainty.LIKELY if unbroken or _SYMBOL.search(value[1:-1]) else Certainty.NO


def _judge_chosen(value: str, strength: Strength, setting: Setting) -> Certainty:
    """A value that is not plainly random, under a name whose values people make up."""
    literal = setting is Setting.LITERAL
    if value.isdigit():
        enough = len(value) >= 6 or setting in (Setting.LITERAL, Setting.LINE)
        return Certainty.LIKELY if enough else Certainty.NO
    if re.search(r"\d", value) or _SYMBOL.search(value.strip("*").rstrip("?" if literal else "?!")):
        if not literal and (len(value) < 6 or re.fullmatch(r"(?i)[a-z_]*(?:password|pass|pwd?|secret)_?\d", value)):
            return Certainty.NO
        return Certainty.SURE if len(value) >= 6 else Certainty.LIKELY
    if strength is Strength.PASSWORD and _LONGER_THAN_A_WORD.fullmatch(value) and not _SELF.search(value):
        return Certainty.SURE if setting in (Setting.LITERAL, Setting.LINE) else Certainty.LIKELY
    if setting is Setting.CODE or not value.isascii() or len(value) < 6:
        return Certainty.NO
    if _SELF.search(value):
        return Certainty.LIKELY if literal and value.isalpha() and value.islower() else Certainty.NO
    if setting is Setting.PROSE:
        return Certainty.LIKELY if value.isalpha() and len(value) >= 10 else Certainty.NO
    if strength is Strength.SECRET and not literal and not value.isalpha():
        return Certainty.NO
    if not literal and re.fullmatch(r"[a-z]+(?:[A-Z][a-z]+)|\w+(?:String|Str|Field|Type|Input|Value)", value):
        return Certainty.NO
    return Certainty.SURE if len(value) >= 8 else Certainty.LIKELY
