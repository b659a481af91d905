"""The syntaxes that bind a value to a name."""

import re
import string
from collections.abc import Iterator
from heapq import merge
from itertools import groupby

from prism.text.patterns import Hit, any_of
from prism.text.secrets.effort import Effort
from prism.text.secrets.judging import LONGEST, MASK, Certainty, Setting, is_random, judge
from prism.text.secrets.names import FOREIGN, STEM, Strength, is_about, strength_of
from prism.text.secrets.nearby import find_before, find_nearby
from prism.text.secrets.triggers import Triggers
from prism.text.secrets.values import Value, line_before, read_value, read_words

_S = "[ \t\xa0\u3000\u200b]"  # a browser's console puts the last one into the HTML that it shows
_Q = r"""(?:\\?["'`“”‘’]|&quot;)"""
_BREAK = rf"{_S}*(?:\r?\n|\\n){_S}*"
_CLOSE = rf"{_Q}?(?:[\])]|\*\*)?"
_TYPE = r"&?(?:'static )?[A-Za-z][\w.<>\[\]?]*(?: \| \w+)?"
_IS = any_of("is was are to as be ist lautet es est é è är er jest это là adalah")
_PARTICLE = any_of("是 为 為 就是 改为了? 改成了? 设为 设置为 は を が 는 은 를 을")

# What stands between a name and its value. The first that matches decides. RE2 reads all but the last two as well.
SYNTAXES = {
    "typed": rf"(?:\??{_S}*:{_S}*{_TYPE}| (?:string|As String)|\[\d*\]){_S}*={_S}*",
    "entry": rf"{_Q}?(?:(?:,| \{{)?{_BREAK}(?:(?:type|description|sensitive){_S}*[:=][^\n]*\n{_S}*)*"
    rf"|,{_S}*|{_S}+){_Q}?(?:(?:(?:parameter)?value|default|content){_Q}?{_S}*[:=]|-Value ){_S}*",
    "element": rf"(?:</(?:key|name)>\s*<(?:string|value)|{_Q}(?: \w+=\"[^\"\n]*\")*| \w+=\"[^\"\n]*\")?>(?:{_BREAK})?",
    "below": rf"{_CLOSE}{_S}*[:=：](?:{_S}*[|>\\]-?)?(?:{_BREAK})+(?:```\w*{_BREAK}|value: )?",
    "assignment": rf"{_CLOSE}{_S}*(?:=>|->|<-|[:?|]?\|?=+|!==?|[:：＝→])(?:\*\*{_S})?{_S}*",
    "fallback": rf"{_Q}?[\])]?{_S}*(?:\|\||\?\?|or ){_S}*",
    "argument": rf"{_Q}?\]?{_Q}\)?(?:,{_S}*(?:default=)?|\.(?:fill|type|sendKeys|send_keys)\()|\(",
    "cell": rf"{_Q}?(?:{_S}+\|{_S}+|\t+)",
    "particle": rf"{_Q}?{_S}*{_PARTICLE}[:：、]?{_S}*",
    "sentence": rf"{_Q}?(?: [^\s:=}}]++){{0,5}}?(?: {_IS}:?{_S}|{_S}?[:：]| [=–—-] |['’]s )\s*",
    "space": rf"{_Q}?{_S}+",
}
_BINDING = re.compile("|".join(f"(?P<{name}>{source})" for name, source in SYNTAXES.items()), re.IGNORECASE)
_SPACE = re.compile(f"(?P<space>{SYNTAXES['space']})")
_IN_WORDS = ("particle", "sentence", "space")

_TAIL = r"[A-Za-z0-9_]*(?:[.-][A-Za-z0-9_]+)*"
_TIGHT = any_of(source for name, source in SYNTAXES.items() if name not in ("sentence", "space"))
# After a mere space, only what does not look like a word is worth a look.
_UNLIKE_A_WORD = rf"(?:{_Q}|\[redacted |[^\s]*[0-9!@#$%^&*])"
# Apart, so that talk of passwords cannot use up the looks that settings get. RE2 is slow at counting words.
_TRIGGERS = (
    Triggers(rf"{STEM}{_TAIL}(?:{_TIGHT}[^\s]|{_Q}?{_S}+{_UNLIKE_A_WORD})"),
    Triggers(rf"(?:pas[sw]|pw|secret|token|key|cred|mnemonic|phrase|\bpin\b|{FOREIGN})|jwt\.|auth\("),
)
_NAME = re.compile(rf"(?=[\u3000-\ud7af]){FOREIGN}|-*(?i:{FOREIGN})?{_TAIL}")
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_.-"
_LONGEST_BINDING = 200

# These stand before a value without being part of it.
_WRAPPER = re.compile(
    rf"(?i:{_Q}?(?:bearer|basic|token|bot|apikey|key|ssws|splunk){_S}+)(?=[^\s=:|])"
    r"|(?:new )?(?:\[\]byte|(?:\w+\.)?String(?:::from)?|Some|Secret(?:Str|::new)?|crypt|md5|sha\d+|PASSWORD)\((?=[\"'])"
    r"|\[(?=[\"'])|pass:|!(?:unsafe|!str) |(?<=[dt] )[057] (?=\S{6})"
)
_LINE_END = re.compile(r"[ \t]*(?:\r?\n|\\n|$|#|//|[^\x00-\u2fff])")
_CLAUSE_END = re.compile(r"[.,;]?[ \t]*(?:\r?\n|$|[^\x00-\u2fff])|[.,;] ")
_DIRECTIVE = re.compile(r"(?:^\s*(?:ENV|ARG|export|setx?|set -\w+|setenv)?|\blogin \S+|\bconfig(?:ure)? set) *$")
_ANOTHER_NAME = re.compile(
    r"(?:[a-z_-]{2,40}(?:[A-Z][a-z]{1,20}){0,4}|[A-Z][A-Z0-9]*_[A-Z0-9_]+)(?:=[\"'{\w\u2000-\u206f]|=\[redacted |:\")"
)
_ATTRIBUTE = re.compile(r"""[\w.:@-]+=\u200b?["'{]""")
_IN_PASSING = re.compile(r"(?i)\b(?:for|of|in|on|about) (?:the|an?|this|that) $")
_SETTING = re.compile(r"(?:[A-Z_]{4,}|[a-z_]{4,}) ?= ?[a-z]+")
_ALREADY_MASKED = re.compile(rf"{MASK.pattern}(?:\s|$)")
_LABEL = re.compile(r"[\s*-]*(?:[\w-]+ ){0,3}")
_VERB_PASS = re.compile(
    r"(?i)\b(?:tests?|checks?|specs?|cases?|all|both|they|these|should|must|will|to|not|now|still|one|single|each"
    r"|first|second|third|next|last|final|\d+(?:st|nd|rd|th)|forward|backward|review|cleanup) $"
)
_ODBC_BRACES = re.compile(r"\{((?=[^}]{0,99}\d)[^}\n]{6,100})\}(?!\S*\})")
_SAID = re.compile(r"(?: is:?|\A['’]s)\s+$")
_OWN = re.compile(r"(?i)\b(?:my|our) (?:\w+ )?$")
_IN_A_REQUEST = re.compile(r"(?i)cookie: |://\S*[?&]$")
_SET = re.compile(r"(?i)set|chang|updat|rotat|use|using")
_COOKIE_OR_QUERY = re.compile(r"(?i)cookie|[?&]$| -b ")


def find_bound(text: str, effort: Effort) -> Iterator[tuple[Hit, Certainty]]:
    taken = range(0)
    for position, _ in groupby(merge(*(triggers.starts(text, effort) for triggers in _TRIGGERS))):
        if position not in taken and (found := _bound_at(text, position)):
            taken = range(found[0].start, found[0].end)
            yield found


def _bound_at(text: str, position: int) -> tuple[Hit, Certainty] | None:
    line = line_before(text, position)
    before = line.rstrip(_NAME_CHARACTERS)
    rest = _NAME.match(text, position, position + 80)
    if not rest or ("]" not in before.rpartition("[redacted ")[2] and "[redacted " in before):
        return None
    if before.rpartition(" ")[2].lstrip("\"'`=").startswith("arn:"):  # the name of a resource at AWS
        return None
    name = line[len(before) :][-80:] + rest[0]
    if before.endswith("\\"):  # the letter of an escaped line break
        name = name[1:]
    word = before[-20:-1].rpartition(" ")[2] if before.endswith(" ") else ""
    strength = strength_of(name, word if word.isascii() and word.isalpha() else "")
    if strength is None:
        return None
    for binding in _bindings(text, rest.end()):
        if found := _judged(text, name, strength, before, binding):
            return found
        if binding.lastgroup not in _IN_WORDS:
            break
    value = find_before(position - len(line) + len(before), before, strength)
    if value and not is_about(text[rest.end() : rest.end() + 20]):
        return Hit(_kind(name, strength, text[value.start : value.end]), value.start, value.end), Certainty.LIKELY
    return _near(text, rest.end(), name, strength)


def _bindings(text: str, position: int) -> Iterator[re.Match[str]]:
    """The word that follows a name is tried before a sentence's "is", which may belong to a later clause."""
    binding = _BINDING.match(text, position, position + _LONGEST_BINDING)
    if binding and binding.lastgroup == "sentence" and (space := _SPACE.match(text, position)):
        yield space
    if binding:
        yield binding


def _near(text: str, position: int, name: str, strength: Strength) -> tuple[Hit, Certainty] | None:
    if name.lower() == "pin" or (strength is Strength.WEAK and not name.lower().endswith(("key", "auth"))):
        return None
    value = find_nearby(text, position, chosen=strength is Strength.PASSWORD or name.lower().endswith("auth"))
    if value is None:
        return None
    return Hit(_kind(name, strength, text[value.start : value.end]), value.start, value.end), Certainty.LIKELY


def _judged(
    text: str, name: str, strength: Strength, before: str, binding: re.Match[str]
) -> tuple[Hit, Certainty] | None:
    syntax, start = binding.lastgroup or "", binding.end()
    if _ALREADY_MASKED.match(text, start) or (syntax == "sentence" and _turns_away(binding[0])):
        return None
    if before.endswith("${") and binding[0] == ":":  # the shell's default, or its error message
        if text.startswith("?", start):
            return None
        start += text.startswith("-", start)
    if binding[0].startswith(('" ', "' ")) and _ATTRIBUTE.match(text, start):
        return None
    strength = _in_context(name, strength, before, binding)
    if wrapper := _WRAPPER.match(text, start):
        start = wrapper.end()
    line, query = line_before(text, start), before.endswith(("?", "&")) and binding[0] == "="
    value = read_value(text, start, line, query=query)
    if strength is Strength.PASSWORD and (words := _passphrase(text, name, before, binding, value)):
        first = judge(text[value.start : value.end], strength, Setting.LITERAL if binding[0] == "=" else Setting.CODE)
        return Hit("password", words.start, words.end), max(first, Certainty.LIKELY)
    if before.endswith(";") and (braced := _ODBC_BRACES.match(text, start)):
        value = Value(*braced.span(1), True)
    if syntax == "element" and (close := text.find("</", start, start + LONGEST)) > 0 and not value.quoted:
        value = value._replace(end=start + len(text[start:close].partition("\n")[0].rstrip()))
    setting = _setting(text, name, before, binding, value)
    if setting is None:
        return None
    shown = text[value.start : value.end][:LONGEST]
    certainty = judge(shown, strength, setting)
    if not certainty or (name.lower() == "pin" and not shown.isdigit()):
        return None
    if name.lower().endswith("mnemonic") and " " not in shown and not is_random(shown):
        return None
    if value.end - value.start > LONGEST - 10:
        value = read_value(text, start, line, query=query, whole=True)
    if earlier := MASK.match(shown):
        return Hit(earlier[1], value.start, value.end), certainty
    if strength is Strength.WEAK and _COOKIE_OR_QUERY.search(before) and not (query and name.lower().endswith("id")):
        certainty = Certainty.SURE
    # "The root for the token airdrop is …" speaks of the root, and "rename the secret app-key-2" of a name.
    in_passing = syntax == "sentence" and len(binding[0].split()) > 1 and _IN_PASSING.search(before)
    is_its_name = syntax == "space" and name.lower() == "secret" and not is_random(shown)
    ends_a_path = syntax == "sentence" and before.endswith("/") and not _SAID.search(binding[0])
    if ((in_passing or ends_a_path) and strength is not Strength.PASSWORD) or is_its_name:
        certainty = Certainty.LIKELY
    return Hit(_kind(name, strength, shown), value.start, value.end), certainty


def _turns_away(words: str) -> bool:
    """Whether the words after a name go on to something else: a thing about it, a flag, or a remark in brackets."""
    return is_about(words) or " --" in words or words.count("(") > words.count(")")


def _passphrase(text: str, name: str, before: str, binding: re.Match[str], first: Value) -> Value | None:
    """Several words, where `first` is only the first of them."""
    is_phrase = name.lower().endswith(("phrase", "mnemonic"))
    is_bound = binding.lastgroup == "assignment" or (is_phrase and binding.lastgroup in ("sentence", "below"))
    if first.quoted or not is_bound or not (is_phrase or _LABEL.fullmatch(before)):
        return None
    if (words := read_words(text, first.start)) is None:
        return None
    parts = text[words.start : words.end].split()
    # After a word that is a password by itself, plain words are more often the user's own.
    return words if not parts[-1].isalpha() or (parts[0].isalpha() and len(parts) > 2) else None


def _in_context(name: str, strength: Strength, before: str, binding: re.Match[str]) -> Strength:
    syntax, word = binding.lastgroup, name.lower().removeprefix("non-")
    is_a_result = name == "PASS" and (binding[0] == ": " or syntax == "sentence")  # of a test
    if word == "pass" and _VERB_PASS.search(before):
        return Strength.WEAK
    if word == "pass" and syntax == "space":  # most often the verb
        return Strength.KEY
    if word == "pass" and (syntax in ("cell", "below") or is_a_result):
        return Strength.WEAK
    if word == "secret" and syntax == "space" and binding.string.startswith(("'", '"'), binding.end()):  # its name
        return Strength.WEAK
    if syntax == "sentence" and binding[0].endswith((" to ", " as ", " be ")) and not _SET.search(before):
        return Strength.WEAK
    if word.endswith(".auth") and binding[0] == "(":
        return Strength.PASSWORD
    if strength is Strength.WEAK and binding[0] == "=" and _IN_A_REQUEST.search(before) and not word.endswith("id"):
        return Strength.KEY
    if word == "key" and _SAID.search(binding[0]) and _OWN.search(before):
        return Strength.KEY
    return Strength.KEY if strength is Strength.WEAK and name.isupper() and name.endswith("_KEY") else strength


def _setting(text: str, name: str, before: str, binding: re.Match[str], value: Value) -> Setting | None:
    """None where the syntax cannot bind such a value."""
    syntax, ends_line = binding.lastgroup, _LINE_END.match(text, value.end)
    if syntax in ("argument", "fallback"):
        if not value.quoted:
            return None
        # In a list of names, the next string is only the next name.
        is_call = binding[0].endswith("(") or syntax == "fallback" or before.rstrip("\"'\\#").endswith("(")
        return Setting.LITERAL if is_call and name.lower() not in ("getpass", "getpass.getpass") else Setting.CODE
    if syntax == "space" and name.startswith("-") and (name[1] == "-" or before.endswith(" ")):
        return Setting.LITERAL if value.quoted or ends_line or text.startswith(" -", value.end) else Setting.PROSE
    if syntax == "space" and (value.quoted or ends_line) and not name.istitle() and _DIRECTIVE.search(before):
        return Setting.LITERAL
    if syntax in _IN_WORDS:
        if _ANOTHER_NAME.match(text, value.start) or _SETTING.fullmatch(text, value.start, value.end):
            return None
        if value.quoted:
            if text[value.start - 1] == "*" and " " in text[value.start : value.end]:
                return None
            is_name = text[value.start - 1] in "`*" or (syntax != "particle" and binding[0].strip() not in ("", "is"))
            return Setting.CODE if is_name else Setting.LITERAL
        is_said = syntax == "particle" or _SAID.search(binding[0])
        return Setting.PROSE if is_said and _CLAUSE_END.match(text, value.end) else Setting.CODE
    if value.quoted or syntax == "element":
        return Setting.LITERAL if value.quoted or text.startswith("</", value.end) else Setting.CODE
    if syntax in ("below", "cell"):
        if syntax == "below" and (text.endswith(":", 0, value.end) or _ANOTHER_NAME.match(text, value.start)):
            return None
        return Setting.PROSE if ends_line else Setting.CODE
    if binding[0] == ":" and before.endswith("${"):
        return Setting.LITERAL
    if binding[0] == "=" and not (text.startswith((",", ")"), value.end) and ("(" in before or not before.strip())):
        return Setting.LITERAL
    return Setting.LINE if ends_line else Setting.CODE


def _kind(name: str, strength: Strength, value: str) -> str:
    if strength is Strength.PASSWORD:
        return "password in a variable" if name.isupper() and value.isalpha() else "password"
    return "authorization header" if name.lower().endswith("authorization") else "secret value"
