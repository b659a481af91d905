"""Credentials with no name, known by their place in a URL, a command, a call or a file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from prism.text.patterns import Hit, any_of
from prism.text.secrets.effort import Effort
from prism.text.secrets.judging import LONGEST, MASK, Certainty, Setting, judge
from prism.text.secrets.names import Strength
from prism.text.secrets.triggers import Triggers
from prism.text.secrets.values import Value, line_before, read_value


class Slot(NamedTuple):
    kind: str
    trigger: str
    """For RE2: where to look. A repetition in it must not be able to run over the trigger's own start."""
    pattern: str
    """For `re`, at the trigger. The value is the group `value`, or else what follows the match."""
    after: str = ""
    """What must stand earlier on the line."""
    strength: Strength = Strength.PASSWORD
    setting: Setting = Setting.LITERAL


_URL, _COMMAND = "password in a URL", "password in a command"
_USER = r"[\w.@\\$-]{1,80}"
_STRING = r"""(?:"[^"\n]*"|'[^'\n]*'|[\w.$]+)"""
_LOGIN_CALL = r"(?:auth|credentials?|login|authenticate|signin\w*|wifi\.begin|wlan\.connect)(?: ?= ?)?\("
_CONNECT_CALL = r"(?:connection|connect|pdo|mysqli|sequelize)\("
_KEY_CALL = r"(?:login|bot|client|hmac|hmac\.new|fernet|authorize|wallet|signer)\("
_JWT_CALL = r"jwt\.(?:sign|verify|encode|decode)\("
_ORACLE = r"(?:sqlplus |thin:|expdp |impdp |rman target )\w+/"
_PAIR = (
    r"(?:cred(?:ential)?s|login|(?:log|sign)(?:ged|ging|ed|ing)? ?[io]n (?:with|as|using)"
    r"|account|auth|user(?:name)?/pass(?:word)?|账号密码)"
)


def _flag(flag: str, programs: str, *, joined: str = " +", user: str = "") -> Slot:
    after = rf"(?<![\w-]){any_of(programs)}(?: [^|;&]*)?$"
    return Slot(_COMMAND, f" (?-i:{flag})", f" (?-i:{flag}){joined}{user}", after)


PLACES = (
    Slot(
        _URL,
        r"://[^\s:/]*:(?:[^\s:]*@|[^\s:]*:[^/\s]|[^\s:]*\[redacted email)",
        r"://[^\s:/]{0,80}:(?!\d{2,5}[/?])"
        r"(?P<value>[^\s\"]{1,200}(?=@[\w\[$<{%][^\s@\"]*?(?:[/:?\s\"'`,)]|$))"
        r"|[^\s\"@\[]{1,200}\[redacted email address\])",
    ),
    Slot(_URL, r"://[\w-]{20,}@", r"://(?P<value>[\w-]{20,200})@", strength=Strength.WEAK),
    Slot(_URL, r":[^\s:]+@(?:tcp|unix)\(", r":(?P<value>\S{1,200})@(?:tcp|unix)\("),
    Slot(_URL, _ORACLE, rf"{_ORACLE}(?P<value>[^\s@]{{1,200}})"),
    Slot("authorization header", r"\bbearer [^\s]", r"bearer +", strength=Strength.KEY, setting=Setting.CODE),
    _flag("-p", r"mysql\w* mariadb[\w-]* 7za? unrar rar", joined="(?=[^ ])"),
    _flag(
        "-p",
        r"login sshpass mongo\w* cqlsh bcp sqlpackage influx neo4j[\w-]* cypher-shell evil-winrm psexec"
        r" create-for-rbac twine user(?:add|mod)",
    ),
    _flag("-P", r"sqlcmd bcp isql osql zip unzip mosquitto_\w+ ipmitool", joined=" *"),
    _flag("-a", r"redis-cli valkey-cli keydb-cli"),
    _flag("-w", r"ldap\w+ add-generic-password"),
    _flag("-k", r"openssl nuget"),
    _flag("-N", r"ssh-keygen"),
    _flag(
        "(?:-[uUa]|--(?:proxy-)?user|--auth)", r"curl https? xh smbclient rpcclient lftp", user=rf"[\"']?{_USER}[:%,]"
    ),
    Slot(_COMMAND, r" (?:-u|--user) ", rf" (?:-u|--user) [\"']?{_USER}:", r"^\s*$"),
    Slot(_COMMAND, r"htpasswd -", r"htpasswd -(?=\w*b)(?:\w*n\w*|\w+ \S+) \S+ "),
    Slot(_COMMAND, r"(?:add_user|change_password) \w", r"\w+ \S+ ", "rabbitmqctl"),
    Slot(
        _COMMAND,
        r"(?:echo|printf) (?:-n |.%s. )?[^\s]+ ?\|",
        r"\w+ (?:-n |.%s. )?(?=\S{1,200} ?\|[^|\n]{0,120}(?:sudo -S|-stdin|--with-token|secrets? (?:create|set|put)))",
    ),
    Slot(_COMMAND, r"echo [^\s]+ ?\|", r"echo [\"']?\w+:(?=\S{1,200} ?\| ?(?:sudo )?(?:chpasswd|base64))"),
    _flag("(?:-b|--body|--value|--secret-string)", r"secrets?\x20set put-parameter (?:create|put)-secret[\w-]*"),
    _flag("-[AXc]", r"snmp\w+"),
    Slot("secret value", _KEY_CALL, rf"{_KEY_CALL}(?:{_STRING}, ?)?(?=[\"'][\w:+=-]+[\"'])", strength=Strength.WEAK),
    Slot(
        "secret value",
        _JWT_CALL,
        rf"{_JWT_CALL}(?:\{{[^\n]{{0,200}}?\}}|{_STRING}), ?(?=[\"'])",
        strength=Strength.SECRET,
    ),
    Slot("password", r"_auth ?[=:] ?[\"']?\w+[/:]", rf"_auth ?[=:] ?[\"']?{_USER}[/:](?!/)"),
    Slot(_COMMAND, r"snmp-server community ", r"snmp-server community (?!public|private)"),
    Slot(_COMMAND, r" /p:", r" /p:", r"freerdp"),
    Slot(_URL, r"[?&]code=", r"[?&]code=(?P<value>[\w%./=-]{20,400})", strength=Strength.WEAK),
    Slot(_COMMAND, r" /user:", r" /user:\S+ (?!/)"),
    Slot(_COMMAND, r"(?:vault|wandb|cargo|expo|codecov) login ", r"\w+ login ", strength=Strength.KEY),
    Slot("password", r" / [^\s]+ (?:to|for) (?:log|sign)", r" / (?=\S+ (?:to|for) (?:log|sign))", setting=Setting.CODE),
    Slot(_COMMAND, r"securestring ", r"securestring (?:-String )?(?=[\"'])"),
    Slot("password", r"identified (?:by|with)", r"identified (?:with \w+ )?by (?=[\"']|\S+;)"),
    Slot("password", r"set password for ", r"set password for \S+ ?= ?(?:password\()?(?=[\"'])"),
    Slot(_COMMAND, r"> auth [^\s]", r"> auth (?:\w+ (?=\S))?", r":\d+(?:\[\d+\])?$"),
    Slot("password", _LOGIN_CALL + r"""["'\w]""", rf"{_LOGIN_CALL}{_STRING}, ?(?=[\"'])"),
    Slot("password", _CONNECT_CALL, rf"{_CONNECT_CALL}{_STRING}, ?{_STRING}, ?(?=[\"'])"),
    Slot("password", r":(?:[56]432|\*):[\w*-]+:[\w-]+:", r":(?:\d+|\*):[\w*-]+:[\w-]+:"),
    Slot(
        "password",
        rf"{_PAIR}(?: are| is)?[:：]? ?[\w.@-]+(?: / |[:/])",
        rf"{_PAIR}(?: are| is|[:：]|(?<=with)|(?<= as)|(?<=using)) ?{_USER}(?: / |[:/](?=[^\s/]+(?:\s|$)))",
        setting=Setting.CODE,
    ),
)

_TRIGGERS = Triggers(any_of(dict.fromkeys(place.trigger for place in PLACES)))
_COMPILED = [(place, re.compile(place.pattern, re.IGNORECASE), re.compile(place.after)) for place in PLACES]
# A development database is shipped with such a password, which is a secret only on another machine.
_LOCAL_HOST = re.compile(r"@(?:localhost|127\.0\.0\.1|db|postgres|mysql|rabbitmq|host)\b(?![.-])")
_DEFAULT = re.compile(r"postgres|root|guest|admin")


def find_placed(text: str, effort: Effort) -> Iterator[tuple[Hit, Certainty]]:
    done = 0
    for position in _TRIGGERS.starts(text, effort):
        if position < done:
            continue
        for place, pattern, after in _COMPILED:
            found = pattern.match(text, position, position + 500)
            if found and after.search(line_before(text, position)) and (judged := _judged(text, place, found)):
                done = judged[0].end
                yield judged
                break


def _judged(text: str, place: Slot, found: re.Match[str]) -> tuple[Hit, Certainty] | None:
    line = line_before(text, found.end())
    value = Value(*found.span("value"), True) if found.lastgroup else read_value(text, found.end(), line)
    shown = text[value.start : value.end][:LONGEST]
    certainty = judge(shown, place.strength, Setting.LITERAL if value.quoted else place.setting)
    if place.kind == _URL and _DEFAULT.fullmatch(shown) and not _LOCAL_HOST.match(text, value.end):
        certainty = Certainty.SURE
    if not certainty:
        return None
    if not found.lastgroup and value.end - value.start > LONGEST - 10:
        value = read_value(text, found.end(), line, whole=True)
    earlier = MASK.match(shown)
    return Hit(earlier[1] if earlier else place.kind, value.start, value.end), certainty
