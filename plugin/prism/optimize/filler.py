"""Politeness and padding whose removal cannot change what is asked.

The rule `filler_phrases` flags more than is removed here: "very" and "actually" sometimes mean something.
"""

import re
from collections.abc import Iterator

from prism.optimize.duplicates import removal
from prism.optimize.edits import Change, Edit, apply, spliced
from prism.optimize.material import INTRODUCTION, own_sentences
from prism.text.parse import Parsed
from prism.text.sentences import INLINE, Sentence, find_words

_GREETING = r"(?:hi|hello|hey|greetings|good (?:morning|afternoon|evening))(?: there| claude| chatgpt)?"
_THANKS = r"(?:(?:many )?thanks|thank you)(?: so much| very much| a lot)?(?: in advance| for your help)?"
_PLEASANTRY = re.compile(rf"(?i)(?:(?:{_GREETING}|{_THANKS}|please)\b[,.! ]*+)++")
_LEAD = re.compile(
    rf"(?i)(?:(?:{_GREETING},|(?:please|pls|plz|kindly|basically),?"
    r"|i(?: would|'d) (?:really )?(?:like|love) (?:for )?you to|i (?:want|need) you to"
    rf"|(?P<question>(?:can|could|would|will) you (?:please|kindly))) ++)++(?=[^\W\d_]|{INLINE})"
    r"(?!(?:is|and|or) |do[.!]?$)"
)
# Inside a sentence these words are often meant ("to please them", "say please"), so their place must show otherwise.
_INSIDE = re.compile(
    r"(?i)\b(?P<wordy>in order t)(?=o (?!(?:the|an?|my|our|your|each|stdout)\b)[^\W\d])"
    r"|(?:\b(?:can|could|would) you|\b(?:then|also|so|now|but|yes)|\w,) (?P<polite>please |(?<=you )kindly )(?=[^\W\d])"
    r"|\band (?P<joined>please )(?!and |thank)(?=[^\W\d])"
    r"|(?<!\bnot)(?<!\bword) (?P<padding>basically )(?!(?:the same|identical|equal|all|every|no|never|always|done))"
    r"(?=[^\W\d])"
    r"|(?<=\w)(?P<aside>, (?:please|basically),)(?= \w)"
    rf"|(?<=[\w{INLINE}])(?<!\bsay)(?<!\byou)(?<!\bthey)(?<!\bto)(?<!\bword)(?P<last>,? please"
    rf"|, {_THANKS})(?=[.!?]*+\Z)"
)
# Few sentences have filler, and this passes over the others far faster than the patterns above.
_CUE = re.compile(r"pl(?:ease|s|z)|kindly|basically|you to|in order|thank|h(?:i|ello|ey)\b|greetings|good ")
_KEEPS_ORDER = re.compile(r"(?i)\b(?:put|keep|place|arrange|get|are|is|be|not)\b(?: \S++){0,3} $")
_ASKS_AGAIN = re.compile(r"(?i)\b(?:can|could|would|will) you\b")
_COMMANDS = frozenset(("npm", "npx", "pnpm", "yarn", "pip", "uv", "git", "cd", "ls", "rm", "grep", "curl", "ssh"))
_MOST_PASSES = 4


def remove_filler(parsed: Parsed) -> tuple[Parsed, list[Change]]:
    if all(_PLEASANTRY.fullmatch(sentence.prose) for sentence in parsed.sentences):
        return parsed, []
    result, made = apply(parsed, _edits(parsed))
    return result, [_change(parsed, edit) for edit in made]


def essence(sentence: Sentence) -> tuple[str, ...]:
    """A sentence's words once all filler is gone: what no rewrite may lose."""
    prose = " ".join(sentence.prose.split())
    for _ in range(_MOST_PASSES):
        if _PLEASANTRY.fullmatch(prose):
            return ()
        if not (edits := list(_sentence_edits(prose))):
            break
        prose = spliced(prose, edits)
    return find_words(prose)


def _edits(parsed: Parsed) -> Iterator[Edit]:
    for sentence in own_sentences(parsed):
        if not _PLEASANTRY.fullmatch(sentence.prose):
            for start, end, replacement in _sentence_edits(sentence.prose):
                yield Edit(sentence.start + start, sentence.start + end, replacement)
        elif sentence.form == "text":
            yield removal(parsed, sentence)


def _sentence_edits(prose: str) -> Iterator[Edit]:
    if not _CUE.search(prose.lower()):
        return
    material = INTRODUCTION.search(prose)
    lead = _LEAD.match(prose)
    start = lead.end() if lead else 0
    if lead:
        # Only a plain word takes over the capital: `npm` and `main.py` are spelled one way.
        word = prose[start : start + 80].split()[0].rstrip(",.:?!")
        plain = word.replace("'", "").isalpha() and word.islower() and word not in _COMMANDS
        takes_capital = prose[0].isupper() and plain
        yield Edit(0, start + 1, prose[start].upper()) if takes_capital else Edit(0, start)
    for found in _INSIDE.finditer(prose, start + bool(lead), material.end() if material else len(prose)):
        if found["wordy"] and _KEEPS_ORDER.search(prose, max(0, found.start() - 60), found.start()):
            continue  # "put the steps in order to ..."
        replacement = ("T" if found["wordy"][0] == "I" else "t") if found["wordy"] else ""
        yield Edit(*found.span(found.lastindex or 0), replacement)
    if lead and lead["question"] and not material and prose.endswith("?") and not _ASKS_AGAIN.search(prose, start):
        yield Edit(len(prose) - 1, len(prose), ".")


def _change(parsed: Parsed, edit: Edit) -> Change:
    start, end, new = edit
    if new == ".":
        return Change("filler", "Made a question an order", "?", ".")
    # An edit that ends one letter into a word is shown with the whole word.
    rest = re.split(r"[^a-z]", parsed.text[end : end + 20])[0] if new else ""
    return Change("filler", "Removed filler", parsed.excerpt(start, end + len(rest)), new + rest)
