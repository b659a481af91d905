"""What the coach knows of each language: the tables in words/, and the roles that they give to words.

In a table, white space separates entries, `_` joins the words of a phrase, and a final `*` stands for any ending.
"""

import re
import tomllib
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

Role = Literal[
    "glue",  # grammar, hedges and politeness
    "chatter",  # people, feelings and circumstances, which say nothing of the code
    "plain",  # everyday words, which say something only among others
    "pointer",  # "it": needs something to point at
    "blank",  # "thing": stands where a name should
    "generic",  # "page": names a class of things, but not which one
    "product",  # "app": the whole of what is being built
    "whole",  # "everything"
    "offstage",  # "as discussed": points outside the conversation
    "ask",  # "can you"
    "verb",  # "change": asks for work, but says nothing of which
    "act",  # "rename": asks for work, and says which
    "alter",  # "adjust": says neither what is wrong nor what is wanted
    "undertake",  # "migrate": a piece of work in itself, seldom a step
    "edit",  # "remove": an exact change
    "explore",  # "review": the agent must find out what to do
    "concrete",  # "column"
    "abstract",  # "approach"
    "hedge",
    "definite",  # "the"
    "create",  # the file that follows may not exist yet
    "mend",
    "inspect",
    "explain",
    "polish",  # "improve", "nicer": a direction with no end
    "shabby",  # "ugly"
    "fault",  # "bug"
    "broken",  # "doesn't work"
    "working",  # with a negation, as good as `broken`
    "check",  # "tests": a failure there is one that the agent can reproduce
    "still",
    "retry",
    "dispute",  # "I said"
    "yes",
    "no",
    "proceed",
    "option",
    "chore",  # "rebase"
    "routine",  # "branch": what chores are done to
    "publish",  # "commit"
    "proposal",  # "pull request"
    "wh",
    "aux",  # a verb that opens a question
    "joint",  # "and"
    "also",
    "unrelated",  # "new topic"
    "then",
    "when",
    "finish",  # "until"
    "limit",  # "without"
    "negation",
    "greeting",
    "enclosed",  # "the following": promises a paste
    "offer",  # in the agent's words: something is proposed, or left open
    "solicit",  # in the agent's words: something is to be pasted
    # Given by a word's shape rather than by a table.
    "name",  # a path, identifier, address, reference or quotation
    "number",
]
Roles = frozenset[Role]

SPACED = ("en", "es", "pt", "fr", "de")
UNREAD = "unread"
LANGUAGES = (*SPACED, "zh", "ja", "ko", UNREAD)

_SHORTEST_STEM, _LONGEST_STEM = 3, 13
_ENDING = re.compile(r"(?<=\w{3})(?:ies|es|s|ed|ing|ly)$")
_DOUBLED = re.compile(r"(.)\1+")
_MARKS = re.compile("[\u0300-\u036f']")
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu)'(?=\w\w|[ay])")
# A word with none but these roles is a detail.
_TELLING: Roles = frozenset(
    {
        "act",
        "create",
        "undertake",
        "edit",
        "explore",
        "concrete",
        "abstract",
        "name",
        "number",
        "routine",
        "proposal",
        "check",
        "solicit",
        "offer",
    }
)
_HALF_TELLING: Roles = frozenset({"generic", "plain", "limit"})
# "added" and "pushes" tell of work and do not ask for it.
_LOST_BY_INFLECTION: Roles = frozenset(
    {
        "verb",
        "act",
        "alter",
        "undertake",
        "edit",
        "explore",
        "mend",
        "inspect",
        "explain",
        "chore",
        "publish",
        "polish",
        "yes",
        "no",
        "proceed",
        "aux",
        "ask",
    }
)


def roles(*names: Role) -> Roles:
    return frozenset(names)


class Entry(NamedTuple):
    roles: Roles
    topic: str
    """The part of a product that the word belongs to, such as payments."""
    is_detail: bool
    """Whether it says what, where or how. Any word that no table knows does."""
    weight: float
    """How much it tells the agent: 1 for a detail."""


@cache  # thousands of words share a few hundred entries
def entry_of(found: Roles, topic: str = "") -> Entry:
    is_detail = (found - {"generic"} if topic else found) <= _TELLING
    return Entry(found, topic, is_detail, 1 if is_detail else 0.4 if topic or found & _HALF_TELLING else 0)


@dataclass(frozen=True)
class Lexicon:
    entries: dict[str, Entry]
    """By `key`, with the words of a phrase joined by spaces."""
    stems: dict[str, Entry]
    misspelt: dict[str, Entry]
    """By key with its doubled letters made single, the commonest slip."""
    longest: dict[str, int]
    """For each first word (first character, in a script without spaces), the longest entry that it starts."""
    vocabulary: frozenset[str]
    """Every word of every entry."""
    verb_anywhere: bool

    def look_up(self, word: str) -> Entry | None:
        if entry := self.entries.get(word):
            return entry
        if self.stems and (entry := self.by_stem(word)):
            return entry
        if (root := _ENDING.sub("", word)) != word and (
            entry := self.entries.get(root) or self.entries.get(root + "e")
        ):
            kept = entry.roles - _LOST_BY_INFLECTION
            return entry_of(kept if kept or "act" in entry.roles else roles("glue"), entry.topic)
        return self.misspelt.get(_DOUBLED.sub(r"\1", word)) if len(word) > 5 else None

    def by_stem(self, word: str) -> Entry | None:
        for end in range(min(len(word), _LONGEST_STEM), _SHORTEST_STEM - 1, -1):
            if entry := self.stems.get(word[:end]):
                return entry
        return None


def key(word: str) -> str:
    """A word of a spaced script as the tables have it: lower case, with no accent, apostrophe or elided article."""
    word = word.casefold()
    if word.isascii() and "'" not in word:
        return word
    return _MARKS.sub("", unicodedata.normalize("NFD", _ELISION.sub("", word)))


def stem(word: str) -> str:
    """Enough of a key to tell that two words are forms of one."""
    return _ENDING.sub("", word).rstrip("e")[:6] or word


@cache
def lexicon(language: str) -> Lexicon:
    table = tomllib.loads((files(__package__) / "words" / f"{language}.toml").read_text(encoding="utf-8"))
    found: dict[str, set[Role]] = defaultdict(set)
    for role, listed in table["roles"].items():
        if role not in get_args(Role):
            raise ValueError(f"words/{language}.toml has an unknown role, {role}")
        for phrase in listed.split():
            found[phrase].add(role)
    topics = {phrase: topic for topic, listed in table.get("topics", {}).items() for phrase in listed.split()}
    listed = {
        phrase.replace("_", " "): entry_of(frozenset(found.get(phrase, ())), topics.get(phrase, ""))
        for phrase in [*found, *topics]
    }
    entries = {phrase: entry for phrase, entry in listed.items() if not phrase.endswith("*")}
    longest: dict[str, int] = {}
    for phrase in entries:
        parts = phrase.split() if language in (*SPACED, UNREAD) else phrase
        longest[parts[0]] = max(len(parts), longest.get(parts[0], 0))
    return Lexicon(
        entries,
        {phrase[:-1]: entry for phrase, entry in listed.items() if phrase.endswith("*")},
        {_DOUBLED.sub(r"\1", phrase): entry for phrase, entry in entries.items() if len(phrase) > 5},
        longest,
        frozenset(word for phrase in entries for word in phrase.split()),
        table.get("verb_anywhere", False),
    )
