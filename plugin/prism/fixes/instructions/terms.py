"""The words of an instruction that carry its meaning, reduced so that its paraphrases share them."""

import re

from prism.text.words import stem, tokenize

Terms = frozenset[str]

_PHRASES = {
    r"pull requests?|merge requests?|prs": "pr",
    r"type (?:hints?|annotations?)": "typehint",
    r"co-? ?author(?:ed|s)?(?:[- ]by)?(?: lines?| trailers?| footers?)?": "coauthor",
    r"start(?:ing)? (?=(?:the|a) )": "",
    r"sub[- ]agents?": "subagent",
    r"test suite|unit tests?": "test",
    r"git (?=commit|push|merge|rebase)": "",
    r"(?:inline|code) (?=comments)": "",
    r"install(?:ing)? (?=(?:any |new )*(?:dep|packages|librar))": "",
    r"try[/ -](?:except|catch)(?: blocks?)?": "trycatch",
    r"hard[- ]cod": "hardcod",
    r"(?:the|type) `?any`?(?: types?)?(?!\w)|`any`(?: types?)?|any types?|any(?= in\b| as\b|$)": "anytype",
    r"by hand|on your own|by yourself|in (?:this|the|our) (?:repo|repository|project|codebase)": "",
}
_PHRASE = re.compile("|".join(rf"(?<!\w)({phrase})" for phrase in _PHRASES))
# It names one thing, and must not outweigh the rest of its sentence.
_LONG_PATH = re.compile(r"(?<![\w./-])(?:[\w.-]++/){2,}[\w.-]*\w")
_MEANINGS = tuple(_PHRASES.values())

# Verbs such as "use" and "add" go too: "no emojis", "don't use emojis" and "don't add emojis" are one rule.
_EMPTY = """
    a an the any all some each every my our your their its i me we us you it this that these those them they there here
    i'm i've you're you've it's we're and or but so if then than as of in on at to for from with by into via about
    is are was were be been being am do does did done doing have has had will would should must can could may shall
    not no never always ever only just also please pls still again yet now first too very really actually directly
    manually automatically explicitly more new own such like etc e g when whenever while before after once unless until
    without use using used add adding added write writing wrote put putting make making made run running ran include
    including create creating leave leaving keep keeping get give go going stick follow need want sure try call
    everything anything something under unnecessary needed
    yourself launch thing things stuff changes way time anywhere everywhere anymore instead ok okay thanks
    el la los las un una de del en y que para por con der die das den ein eine und mit für bitte le les des du et pas
    o os um uma do da em e com
"""
_SYNONYMS = {
    "change": "edit modify modified modifies touch alter alone untouched",
    "remove": "delete drop strip",
    "short": "brief concise terse succinct small",
    "answer": "reply replies respond response",
    "doc": "documentation",
    "dependency": "dep package library libraries lib",
    "lint": "linter",
    "format": "formatter",
    "main": "master",
    "unrelated": "else other",
    "folder": "directory directories dir",
    "file": "code",
    "skip": "disable bypass",
    "finish": "complete",
}


_EMPTY_WORDS = frozenset(_EMPTY.split())
_SAME = {stem(word): stem(meaning) for meaning, words in _SYNONYMS.items() for word in words.split()}


def terms(text: str) -> Terms:
    plain = _PHRASE.sub(lambda phrase: _MEANINGS[(phrase.lastindex or 1) - 1], text.lower())
    stems = (stem(word) for word in tokenize(_LONG_PATH.sub(" ", plain)) if word not in _EMPTY_WORDS)
    return frozenset((*(_SAME.get(each, each) for each in stems), *_LONG_PATH.findall(plain)))
