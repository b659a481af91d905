"""Credentials and personal data: where they are, and the text without them."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from prism.text.patterns import Patterns, any_of


class Secret(NamedTuple):
    kind: str
    """What it is, in words: "GitHub token"."""
    start: int
    end: int
    credential: bool
    """False for personal data."""


_BASE64 = "[A-Za-z0-9_-]"
_PEM = "[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"

# Known by their own shape.
TOKENS = {
    "private key": rf"-----BEGIN{_PEM}(?:(?:[\w\s+/=:,.()\\\"'>#]|-[\w\s])*-----END{_PEM}"
    r"|(?:(?:\s|\\[rn])+[\w+/=]{16,})*)",
    "AWS access key": r"\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",
    "Google API key": rf"\bAIza{_BASE64}{{30,}}",
    "Google OAuth credential": rf"\b(?:ya29\.[\w.-]{{30,}}|GOCSPX-{_BASE64}{{20,}})",
    "Azure key": r"\b(?:AccountKey|SharedAccessKey)=(?P<hit>[A-Za-z0-9+/]{30,}=*)",
    "DigitalOcean token": r"\bdo[opr]_v1_[a-f0-9]{40,}",
    "Alibaba Cloud key": r"\bLTAI[A-Za-z0-9]{16,}",
    "GitHub token": r"\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,})",
    "GitLab token": rf"\bgl(?:pat|dt|rt|ptt|cbt|oas)-{_BASE64}{{20,}}(?:\.\w+)*",
    "Atlassian token": r"\bAT(?:ATT|CTT|BB)[\w=-]{28,}",
    "Anthropic key": rf"\bsk-ant-{_BASE64}{{20,}}",
    "OpenRouter key": r"\bsk-or-v1-[A-Za-z0-9]{30,}",
    "OpenAI key": rf"\bsk-(?:(?:proj|svcacct|admin)-{_BASE64}{{20,}}|[A-Za-z0-9]{{20,}})",
    "Hugging Face token": r"\bhf_[A-Za-z0-9]{30,}",
    "model provider key": r"\b(?:gsk_|xai-|pplx-|r8_|nvapi-)[A-Za-z0-9]{30,}[\w-]*",
    "Stripe key": r"\b(?:[sr]k_(?:live|test)_|whsec_)[A-Za-z0-9]{16,}",
    "Square token": rf"\bsq0(?:atp|csp)-{_BASE64}{{22,}}",
    "Braintree token": r"\baccess_token\$production\$[a-z0-9]{16}\$[a-f0-9]{32}",
    "Shopify token": r"\bshp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}",
    "Slack token": r"\b(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{10,}",
    "webhook secret": r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<hit>[\w/-]{30,})",
    "SendGrid key": rf"\bSG\.{_BASE64}{{16,}}\.{_BASE64}{{16,}}",
    "Twilio key": r"\bSK[a-f0-9]{32}\b",
    "Telegram bot token": rf"\d{{8}}:(?P<hit>AA{_BASE64}{{32,}})",
    "npm token": r"\bnpm_[A-Za-z0-9]{30,}",
    "PyPI token": rf"\bpypi-AgE{_BASE64}{{30,}}",
    "Docker token": rf"\bdckr_[po]at_{_BASE64}{{20,}}",
    "service token": r"\b(?:hv[sb]\.|sbp_|sb_secret_|lin_api_|ntn_|sntry[su]_|dp\.pt\.|AGE-SECRET-KEY-1)[\w-]{30,}",
    "JWT": rf"\beyJ{_BASE64}{{8,600}}\.eyJ{_BASE64}{{4,}}\.{_BASE64}{{8,}}",
}

_SPACE = r"[ \t\x{a0}]"
_QUOTE = r"""(?:\\?["'`“”‘’])"""
_IS = rf"{_QUOTE}?(?:{_SPACE}*(?::=|=>|[:=]){_SPACE}*|{_SPACE}+is:?{_SPACE}+){_QUOTE}?"
_SECRET_NAME = any_of(("secret|token|credentials?", "(?:api|access|secret|private|auth|signing|master)[_ -]?key"))

# Known by what stands before them, so the value has to look real as well.
LABELLED = {
    "password in a URL": r"://[^\s:/@]*:(?P<hit>[^\s/\"'`]+)@[\w\[]",
    "authorization header": rf"(?:\bbearer|authorization{_IS}(?:basic|token))[ \t]+(?P<hit>[\w.~+/-]{{16,}}=*)",
    "password": rf"(?:pass(?:word|wd|phrase){_IS}|_(?:pass|pwd){_IS}|--password[ \t]+{_QUOTE}?)"
    r"(?P<hit>[^\s\"'`“”‘’\\]{5,}[^\s\"'`“”‘’\\,;.)}])",
    "password in a command": r"(?:\b(?:mysql\w*|mariadb)(?: +[\w.=-]+){0,8} +(?-i:-p)|\bsshpass +-p +"
    r"|\bcurl(?: +\S+){0,8} +(?:-u|--user) +[\"']?[\w.@-]+:|;pwd=)[\"']?(?P<hit>[^\s\"'`;]{4,})",
    "password in a variable": r"(?-i:\b[A-Z_]{0,40}PASSWORD=[\"']?(?P<hit>[a-z]{8,}))(?m:[\s\"'`]|$)",
    "secret value": rf"{_SECRET_NAME}{_IS}(?P<hit>[\w+/~-][\w.+/~-]{{14,}}[\w+/~-]=*)",
}

PERSONAL = {
    "email address": r"\b[\w.%+-]{1,64}@(?:[a-z0-9-]+\.)+[a-z]{2,}\b",
    "card number": r"\b(?:[2-6]\d{3}(?:\d{12}|(?: \d{4}){3}|(?:-\d{4}){3})|3[47]\d\d[ -]?\d{6}[ -]?\d{5})\b",
    "social security number": r"\b\d{3}-\d\d-\d{4}\b",
    "identity number": r"\b(?:ssn|social security|passport|driver's licen[cs]e|national (?:insurance|id))"
    rf"(?: (?:number|no\.?))?(?:{_IS}| #?)(?P<hit>[a-z]{{0,2}}\d{{6,12}}[a-z]?)\b",
    "date of birth": rf"\b(?:date of birth|dob|birth ?date)(?:{_IS}| )(?P<hit>\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}})\b",
    "IBAN": r"\b(?-i:[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?\d{1,3})?)\b",
    "phone number": r"\B\+[1-9]\d{0,2}(?:[ .-]?\(?\d{1,4}\)?){2,5}\b|(?:\(\d{3}\) ?|\b[2-9]\d\d[.-])\d{3}[.-]\d{4}\b",
}

# In JSON, an address or a coloured log, what stands before a token ends in a letter or a digit.
_EDGE = r"(?:\b|_|\\[nrt]|%[0-9A-F]{2}|\[[0-9;]{0,12}m)"


def _at_any_edge(pattern: str) -> str:
    if not pattern.startswith(r"\b") or "(?P<hit>" in pattern:
        return pattern
    return f"{_EDGE}(?P<hit>{pattern[2:]})"


_TOKENS = Patterns({kind: f"(?-i:{_at_any_edge(pattern)})" for kind, pattern in TOKENS.items()})
_LABELLED = Patterns(LABELLED)
_PERSONAL = Patterns(PERSONAL)

_BLANK = re.compile(r"(?i)(?:[-_](?:x{8,}+|your[-_a-z]{0,40})|^AKIAX{16})$")
_PLACEHOLDER = re.compile(
    r"(?i)^[$<{\[%*]|^(?:my|your|the)?[-_]?(?:pass(?:word|wd)?|pwd?|secret|token|x+|\.+|…)$"
    r"|^your[-_]|placeholder|change[-_]?me|redacted|x{6}|\*{3}|\.{3}"
)
_CODE = re.compile(
    r"^[A-Za-z_]\w*+(?:[(\[<]|(?:\.[A-Za-z_]{1,30}+\d{0,2}+)++$)|^[A-Z]++(?:_[A-Z0-9]++)++$|^[.~]?/[a-z]+/"
)
_STOCK = re.compile(
    r"root|postgres|example|required|optional|something|(?:[a-z]{0,8}(?:password|secret)|test)[a-z]{0,8}"
)
# The password that a development database is shipped with, on the developer's own machine.
_LOCAL_DEFAULT = re.compile(r"(?:postgres|root|guest|test|dev)@(?:localhost|127\.0\.0\.1|db)[:/]")
_NOT_A_MAILBOX = re.compile(r"(?i)^(?:git|no-?reply)@|\.(?:png|jpe?g|svg|webp|gif|[jt]sx?|json|py|md|service)$")


def find_credentials(text: str, limit: int | None = None) -> list[Secret]:
    """Keys, tokens and passwords, in order and not overlapping. `limit` bounds how many of each sort are looked at."""
    tokens = [hit for hit in _TOKENS.scan(text, limit) if not _BLANK.search(text[hit.start : hit.end])]
    labelled = [
        hit
        for hit in _LABELLED.scan(text, limit)
        if _is_real(hit.name, text[hit.start : hit.end]) and not _LOCAL_DEFAULT.match(text, hit.start)
    ]
    return _merged([Secret(*hit, True) for hit in tokens + labelled])


def find_secrets(text: str) -> list[Secret]:
    """Credentials and personal data, in order and not overlapping."""
    personal = [Secret(*hit, False) for hit in _PERSONAL.scan(text) if _is_real(hit.name, text[hit.start : hit.end])]
    return _merged(find_credentials(text) + personal)


def redact(text: str) -> str:
    """The text with each secret replaced by its kind. Redact before shortening: half a key is not recognised."""
    return mask(text, find_secrets(text))


def mask(text: str, secrets: Iterable[Secret], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the given secrets replaced, even those that the slice cuts through."""
    end = len(text) if end is None else end
    pieces: list[str] = []
    position = start
    for secret in secrets:
        if secret.end > start and secret.start < end:
            pieces += text[position : secret.start], f"[redacted {secret.kind}]"
            position = secret.end
    return "".join(pieces) + text[position:end]


def _merged(secrets: list[Secret]) -> list[Secret]:
    merged: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if not merged or secret.start >= merged[-1].end:
            merged.append(secret)
        elif secret.credential == merged[-1].credential:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, secret.end))
        elif secret.credential:  # the password and host of a URL look like an email address
            merged[-1] = secret
    return merged


def _is_real(kind: str, value: str) -> bool:
    return kind not in _CHECKS or _CHECKS[kind](value)


def _looks_chosen(value: str) -> bool:
    """Whether a value is neither a word, nor code that fetches the secret, nor a blank to fill in."""
    if _PLACEHOLDER.search(value) or _CODE.search(value):
        return False
    return bool(re.search(r"\d|[!@#$%^&*]", value)) or len(re.findall("[a-z][A-Z]", value)) * 5 > len(value)


def _is_own(value: str) -> bool:
    return not (_PLACEHOLDER.search(value) or _STOCK.fullmatch(value))


def _digits(value: str) -> list[int]:
    return [int(character) for character in value if character.isdigit()]


def _passes_luhn(value: str) -> bool:
    digits = _digits(value)[::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _passes_mod_97(value: str) -> bool:
    compact = value.replace(" ", "")
    return int("".join(str(int(character, 36)) for character in compact[4:] + compact[:4])) % 97 == 1


_CHECKS: dict[str, Callable[[str], bool]] = {
    "password in a URL": lambda value: not _PLACEHOLDER.search(value),
    "password in a command": _is_own,
    "password in a variable": _is_own,
    "authorization header": _looks_chosen,
    "password": _looks_chosen,
    "secret value": _looks_chosen,
    "email address": lambda value: not _NOT_A_MAILBOX.search(value),
    "card number": _passes_luhn,
    "social security number": lambda value: value[:3] not in ("000", "666") and value[4:6] != "00",
    "IBAN": _passes_mod_97,
    "phone number": lambda value: 10 <= len(_digits(value)) <= 15,
}
