"""Prose cut into terms, each a word or phrase with its roles, in whichever language the prose is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from prism.coach.lexicon import SPACED, UNREAD, Entry, Lexicon, Roles, entry_of, key, lexicon, roles, stem
from prism.text.sentences import INLINE

_HAN, _KANA, _HANGUL = "\u3400-\u9fff", "\u3041-\u30fa\u30fc", "\uac00-\ud7a3\u3131-\u3163"
_UNSPACED = _HAN + _KANA + _HANGUL
_LETTER = rf"[^\W_{_UNSPACED}]"
_PIECE = re.compile(
    rf"""
    (?P<name>{INLINE}++
        |[@#][A-Za-z0-9_~.][A-Za-z0-9_./~-]*+
        |(?<![A-Za-z0-9])--[a-z][a-z-]*+
        |(?:~|\.\.?)?/?[A-Za-z0-9_-]{{1,80}}+(?:(?:[/\\]\.?|\.(?=[a-z]|[A-Z]\w+[A-Z(])|::)[A-Za-z0-9_-]++)++/?
        |(?<![^\s(])[./][A-Za-z][A-Za-z0-9_./-]{{2,}}+
        |[A-Za-z0-9]*+_[A-Za-z0-9_]++|[A-Z]?[a-z]++[A-Z][A-Za-z0-9]++|[A-Z]{{3,8}}+[a-z]{{3}}\w*+|[A-Z]{{2,8}}+-\d++|[A-Za-z]++\(\))
    |(?P<number>\d[\d.:]*+[A-Za-z%]{{0,4}}+)
    |(?P<word>{_LETTER}++(?:'{_LETTER}++)*+)
    |(?P<unspaced>[{_UNSPACED}]++(?:\ [{_HANGUL}]++)*+)
    |(?P<pause>[,;:，、；：]|\s[-–—]++\s|->|[&+](?=\s))
    """,
    re.VERBOSE,
)
_PLAIN_WORD = re.compile(rf"{_LETTER}++(?:'{_LETTER}++)*+")
_SCRIPTS = {"ko": re.compile(f"[{_HANGUL}]"), "ja": re.compile(f"[{_KANA}]"), "zh": re.compile(f"[{_HAN}]")}
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff]")
_JAPANESE_WORD = re.compile(f"[{_HAN}]{{1,2}}|[\u30a1-\u30fa\u30fc]++")
_NOT_A_NAME = re.compile(r"(?i)e\.g|i\.e|and/or|w/o|b/w|n/a|iphone|ipad|macos|github|gitlab|javascript|typescript")
_CLOCK = re.compile(r"(?i)\d{1,2}[ap]m")
_LEAST_KNOWN = 0.25
_SAMPLE = 600

_NO_ROLE = entry_of(roles())
_BY_SHAPE = {"name": entry_of(roles("name")), "number": entry_of(roles("number")), "pause": entry_of(roles("joint"))}


class Term(NamedTuple):
    key: str
    roles: Roles
    topic: str
    is_detail: bool
    weight: float
    start: int
    end: int

    @property
    def stem(self) -> str:
        return stem(self.key)


def language_of(prose: str) -> str | None:
    """The table that reads this prose, or None where there is none."""
    sample = prose if len(prose) <= _SAMPLE else f"{prose[: _SAMPLE // 2]} {prose[-_SAMPLE // 2 :]}"
    if not sample.isascii():
        if len(_OTHER_SCRIPT.findall(sample)) > 2:
            return None
        for language, script in _SCRIPTS.items():
            if script.search(sample):
                return language
    words = [key(word) for word in _PLAIN_WORD.findall(sample) if word[0].isalpha()]
    known = {"en": sum(word in lexicon("en").vocabulary for word in words)}
    if known["en"] < len(words) * 0.8:
        for language in (*SPACED[1:], UNREAD):
            table = lexicon(language)
            known[language] = sum(word in table.vocabulary or table.by_stem(word) is not None for word in words)
    # A tie is not read if it may be a language with no table, and is English only if no letter says otherwise.
    best = max(
        known,
        key=lambda name: (known[name], (name == UNREAD and known[name] > 0) or (name == "en") == sample.isascii()),
    )
    return None if best == UNREAD or (words and known[best] < len(words) * _LEAST_KNOWN) else best


def find_terms(prose: str, language: str | None, start: int = 0, end: int | None = None) -> list[Term]:
    """The terms of `prose[start:end]`. English is read too, since developers mix it into every language."""
    tables = [lexicon(name) for name in dict.fromkeys((language, "en")) if name in SPACED] if language else []
    pieces = list(_PIECE.finditer(prose, start, len(prose) if end is None else end))
    keys = [key(piece[0]) if piece.lastgroup == "word" else piece[0].strip(INLINE).lower() for piece in pieces]
    terms: list[Term] = []
    index = 0
    while index < len(pieces):
        piece, size = pieces[index], 1
        shape = piece.lastgroup or ""
        if shape == "unspaced":
            terms.extend(_unspaced_terms(piece[0], piece.start(), language))
        elif not (shape == "number" and _CLOCK.fullmatch(piece[0])):
            if shape == "word" or (shape == "name" and _NOT_A_NAME.fullmatch(piece[0])):
                entry, size = _look_up(keys, index, tables)
            else:
                entry = _BY_SHAPE[shape]
            phrase = keys[index] if size == 1 else " ".join(keys[index : index + size])
            terms.append(Term(phrase, *entry, piece.start(), pieces[index + size - 1].end()))
        index += size
    return terms


def _look_up(keys: list[str], index: int, tables: list[Lexicon]) -> tuple[Entry, int]:
    word = keys[index]
    for table in tables:
        for size in range(min(table.longest.get(word, 0), len(keys) - index), 1, -1):
            if entry := table.entries.get(" ".join(keys[index : index + size])):
                return entry, size
        if entry := table.look_up(word):
            return entry, 1
    return _NO_ROLE, 1


def _unspaced_terms(run: str, offset: int, language: str | None) -> Iterator[Term]:
    table = lexicon(language) if language in _SCRIPTS else None
    position = 0
    while position < len(run):
        phrase = _entry_at(run, position, table, whole_word=language == "ko") if table else ""
        entry = table.entries[phrase] if table and phrase else _NO_ROLE
        if not phrase and language == "ko":
            # What is left of a word that has begun is its ending.
            if run[position] != " " and run[position - 1 : position] in ("", " "):
                phrase = run[position : position + 2].strip()
        elif not phrase and language == "ja":
            phrase = word[0] if (word := _JAPANESE_WORD.match(run, position)) else ""
        elif not phrase:
            # Most Chinese words have two characters.
            phrase = run[position : position + (1 if table and _entry_at(run, position + 1, table) else 2)]
        if phrase:
            yield Term(phrase, *entry, offset + position, offset + position + len(phrase))
        position += len(phrase) or 1


def _entry_at(run: str, position: int, table: Lexicon, *, whole_word: bool = False) -> str:
    for size in range(table.longest.get(run[position : position + 1], 0), 0, -1):
        phrase = run[position : position + size]
        if phrase in table.entries:
            alone = run[max(0, position - 1) : position + 2].strip() == phrase
            return phrase if len(phrase) > 1 or alone or not whole_word else ""
    return ""
