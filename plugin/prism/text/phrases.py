"""Pieces of patterns that more than one table needs. Each is valid in both RE2 and `re`."""

from prism.text.patterns import any_of

NUMBER = any_of(r"\d[\d,]* one two three four five six seven eight nine ten twelve fifteen twenty thirty fifty hundred")
UNIT = any_of(r"words? sentences? paragraphs? characters? chars lines? pages? tokens? bullets? points? minutes?")
DATA_FORMAT = any_of(r"json jsonl yaml xml csv tsv toml html markdown latex plain[-\x20]?text")
LAYOUT = any_of(
    r"tables? (?:bullet(?:ed)?\x20|numbered\x20|check)?lists? bullet[-\x20]points? bullets paragraphs? prose"
)
WRITING = any_of(
    r"""article blog post essay e-?mail letter story poem speech newsletter report summary overview description tweet
    caption bio biography announcement proposal review guide tutorial copy abstract memo introduction notes
    changelog documentation readme press\x20release"""
)
CODE_LANGUAGE = any_of(
    r"""python\d? javascript typescript java kotlin swift golang rust ruby php perl scala haskell elixir erlang clojure
    lua dart julia zig ocaml c\+\+ c\# f\# objective-c bash zsh powershell sql matlab fortran cobol solidity"""
)

FORMAT_REQUEST = any_of(
    (
        rf"\b(?:as|in|into|use|using|with|return|output|produce|give me|provide|generate|create|make|be) "
        rf"(?:(?:an?|only|valid|strict|raw|pure|plain|single|simple|short|comparison|{NUMBER}) ){{0,3}}"
        rf"(?:{DATA_FORMAT}|{LAYOUT}|code blocks?|diff|patch|outline)\b",
        rf"\b(?:{DATA_FORMAT}|{LAYOUT}) (?:format|only|output|object|array|schema|table)\b",
        r"\b(?:output|response|answer|following|this) (?:format|schema|template)\b"
        r"|\bformat(?:\**:| (?:it |them )?as\b)",
        r"\bbullet[- ]points?\b|\b(?:bulleted|numbered) (?:list|steps)\b|\bone per line\b|\bcomma[- ]separated\b",
        r"\b(?:respond|reply|answer|return|output) (?:with )?(?:only|just|nothing but)\b|\byes or no\b",
        rf"\b(?:{NUMBER}|single)[ -](?:sentence|paragraph|bullet)s?\b|\b(?:one|single)[ -](?:word|line)\b",
    )
)
LENGTH_REQUEST = (
    rf"\b(?:{NUMBER}\+?|single)[ -](?:(?:short|brief|full|key|or fewer) )?{UNIT}\b|\bword (?:count|limit):? \w+ ?\d*"
)
