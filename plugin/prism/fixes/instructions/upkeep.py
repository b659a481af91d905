"""Chores that go with a change, and that the user keeps asking for: "commit and update the changelog"."""

import re
from collections.abc import Iterator

_END = (
    r"(?=\s*(?:$|[.,;!)]\B|[.,;!)]$)| (?:and|then|too|as well|also|accordingly|first|before|with|please|if|as needed"
    r"|where \w+)\b)"
)
_AFTER_A_REQUEST = r"(?:\band|\bthen|\balso|\w,) (?:please |also )?"
_ITS = r"(?:the |our |a |an |any |all |some |relevant |related )*[@`]?"
_FILE = r"(?:\.md)?`?"
_ADD_OR_UPDATE = r"(?:(?:add|write|create)(?: or | and |/| and/or )(?:update|adjust|fix)|update(?: or | and |/)add)"
_UPDATE = r"(?:update|refresh|sync|regenerate)"

# The chore as a line says it, and how people ask for it. Where it may be the whole task, it must follow another.
_CHORES = {
    "Update the changelog": rf"\b(?:{_UPDATE}|add (?:it |this |an entry )?to) {_ITS}change ?log{_FILE}"
    rf"|\badd {_ITS}change ?log entry",
    "Add a changeset": rf"\b(?:add|create|write) {_ITS}changeset",
    "Update the release notes": rf"\b{_UPDATE} {_ITS}release[ -]?notes{_FILE}",
    "Update the README": rf"{_AFTER_A_REQUEST}{_UPDATE} {_ITS}readme{_FILE}",
    "Update the docs": rf"{_AFTER_A_REQUEST}{_UPDATE} {_ITS}(?:docs|documentation)",
    "Update the translations": rf"{_AFTER_A_REQUEST}(?:{_UPDATE}|add) {_ITS}(?:translations|locale files)",
    "Update the API schema": rf"{_AFTER_A_REQUEST}{_UPDATE} {_ITS}(?:openapi|swagger)(?: spec| schema| docs)?",
    "Add or update tests": rf"{_AFTER_A_REQUEST}{_ADD_OR_UPDATE} {_ITS}(?:unit )?tests?(?: for (?:it|that|this|them))?",
    "Add tests": rf"{_AFTER_A_REQUEST}(?:add|write) {_ITS}(?:unit )?tests?(?: for (?:it|that|this|them))?",
    "Run the tests": rf"{_AFTER_A_REQUEST}run {_ITS}(?:unit )?tests",
    "Run the linter": rf"{_AFTER_A_REQUEST}run {_ITS}lint(?:er|ing)?",
    "Run the formatter": rf"{_AFTER_A_REQUEST}run {_ITS}formatter",
    "Run the type check": rf"{_AFTER_A_REQUEST}run {_ITS}type[ -]?check(?:er)?",
}
_CHORE = re.compile("|".join(f"({asked}){_END}" for asked in _CHORES.values()), re.IGNORECASE)
# Any other that is tacked on to a request, in a few words that do not point into the conversation.
_POINTS = r"(?:it|them|this|that|these|those|again|everything|now|same|both|me|us|and|also|then|with|to|if|remaining)\b"
# What destroys, ships or never ends is not for every change.
_BY_LEAVE = (
    r"(?:\S*[:/_`-])?(?:reset|drop|wipe|purge|clean|delete|rm|sudo|force|deploy|publish|release|prod|dev|start)\b"
)
_WORD = rf"(?!{_POINTS}|{_BY_LEAVE})[@`]?[\w:/.-]*\w`?"
_OTHER = re.compile(
    rf"{_AFTER_A_REQUEST}(?P<chore>(?:{_UPDATE}|rebuild|run) (?:{_WORD} ){{0,3}}?"
    rf"(?!(?:the|an?|all)\b){_WORD}){_END}",
    re.IGNORECASE,
)
_WORTH_A_LOOK = re.compile(r"(?i)update|refresh|sync|regenerate|rebuild|add |create |write |run ")
_REFUSED = re.compile(r"(?i)\b(?:not|never|no|without|why|did|should)\b|n['’]?t\b(?<!\w{4}nt)")
_NAMES = tuple(_CHORES)


def chores_in(sentence: str, *, follows: bool) -> Iterator[str]:
    """Each as the start of a line. A sentence that `follows` another is tacked on to that one."""
    sentence = f"then {sentence}" if follows else sentence
    if not _WORTH_A_LOOK.search(sentence):
        return
    named = {found.end(): (found, _NAMES[(found.lastindex or 1) - 1]) for found in _CHORE.finditer(sentence)}
    others = {found.end(): (found, found["chore"].replace("@", "")) for found in _OTHER.finditer(sentence)}
    for found, chore in (others | named).values():
        if not _REFUSED.search(sentence, 0, found.start()):
            yield f"{chore[0].upper()}{chore[1:]}"
