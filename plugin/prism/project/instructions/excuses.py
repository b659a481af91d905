"""Reasons, in a name or in the words around it, why something that does not exist may rightly be written."""

import re
from typing import Literal, NamedTuple

from prism.project.instructions.outline import CODE_SPAN, Line, blanked

Excuse = Literal[
    "gone", "planned", "generated", "forbidden", "example", "optional", "may exist", "elsewhere", "no path"
]


class _Cues(NamedTuple):
    """Words after a name mostly describe the thing ("`build.sh` creates the image"), so fewer of them count."""

    before: str = "(?!)"
    """In the sentence before the name, or in the line that leads in to it."""
    around: str = "(?!)"
    """Anywhere in the sentence or that line."""
    unspaced: str = "(?!)"
    """The same, for signs and for scripts that put no space between words."""


_WORDS: dict[Excuse, _Cues] = {
    "gone": _Cues(
        r"replac(?:es?|ed|ing)|remove|delete|rename|dropped|migrated|merged|moved|old|legacy|was|were|there (?:is"
        r"|are) no"
        r"|(?:has|have) no|missing",
        r"removed|deleted|retired|renamed|superseded|formerly|former|previously|used to (?:be|live|have)|no longer"
        r"|(?:is|are) (?:gone|now)|obsolete"
        r"|(?:was|were|been|now) (?:moved|merged|replaced|dropped|split|folded|migrated)"
        r"|(?:moved|merged) (?:in)?to|replaced by|(?:does|do|did)(?: not|n't) exist|eliminad[oa]s?|supprimée?s?"
        r"|entfernt"
        r"|удал[её]н\w*",
        "已删除|已移除|废弃|削除(?:済|され|し)|廃止|삭제[됨된되]",
    ),
    "planned": _Cues(
        r"will|would|plan to|eventually",
        r"planned|future|(?-i:TODO)|tbd|upcoming|proposed|reserved|coming soon|not yet|to be \w+ed|will (?:be|hold"
        r"|contain)"
        r"|(?:when|once) (?:\w+ )?(?:added|created|needed)|planificad[oa]s?|planejad[oa]s?|prévue?s?|geplant"
        r"|планируется",
        "计划|待创建|予定|예정|🚧",
    ),
    "generated": _Cues(
        r"generates?|creates|outputs?|produces?|emits?|writes|(?:write|written|saves?|saved|logs?|logged|builds?"
        r"|compile[sd]"
        r"|exports?|exported|downloads?|downloaded|installs?|installed|cached|copied|copies)(?: \w+){0,3} (?:to|into"
        r"|under)",
        r"(?:auto-?)?generated|(?:git-?)?ignored|untracked|not (?:committed|checked in|tracked|in git)|never committed"
        r"|(?:created|written|produced) (?:by|at|on|when|during|automatically)|auto-?created|at run-?time|build output"
        r"|temporary|scratch",
        "自[動动]生成|生成(?:物|的|され)|생성[됨된되]",
    ),
    "forbidden": _Cues(
        r"(?:do not|don't|never|avoid) (?:re-?)?(?:use|using|run|create|creating|add|commit|introduce|put|place)"
        r"|instead of|rather than|wrong|incorrect|bad",
        unspaced="❌|🚫",
    ),
    "example": _Cues(
        r"e\.g|examples?|for instance|such as|like|say|naming|named|create|creating|add|adding|new|copy|write|save|put"
        r"|place|goes|go in|belongs?|should|ejemplo|exemplo|exemple|beispiel|например|→|->",
        r"(?:single|specific|individual|particular|one|given) (?:\w+ )?(?:test|file|spec|module|package|suite)s?",
        unspaced="例如|示例|例[:：]|예시",
    ),
    "optional": _Cues(
        r"if|unless|fallback|falls back",
        r"optional(?:ly)?|(?:if|when) (?:it |they |one )?(?:available|any|needed)|or similar|personal",
    ),
    "may exist": _Cues(around=r"(?:if|when|whether|unless) [^.,]{0,120}?(?:exists?|present|missing|absent)"),
    "elsewhere": _Cues(
        around=r"(?:another|other|separate|sibling|external|upstream|their|target|user's|consumer|downstream|private) "
        r"(?:\w+ )?(?:repo|repository|project)s?|on the (?:server|host|device)|in(?:side)? the container|submodules?"
        r"|(?:in|from|of) the (?!(?:same|current|this|whole|git) )\S* (?:repo|repository)"
    ),
    "no path": _Cues(
        around=r"branch(?:es)?|routes?|endpoints?|urls?|imports?|alias(?:es)?|topics?|events?|methods?|buckets?|keys?"
    ),
}
_CUES = {
    excuse: (
        re.compile(rf"(?i)(?<![\w/.-])(?:{cues.before})(?![\w/-])"),
        re.compile(rf"(?i)(?<![\w/.-])(?:{cues.around})(?![\w/-])|{cues.unspaced}"),
    )
    for excuse, cues in _WORDS.items()
}
_HEADING_WORDS: dict[Excuse, str] = {
    "gone": r"change ?log|history|recent changes|removed|deprecated|completed|migration notes|\d{4}-\d\d-\d\d",
    "planned": r"planned|future|roadmap|todo|proposed|backlog|next steps|target (?:\w+ )?(?:structure|layout)",
    "generated": r"generated|outputs?|artifacts",
    "elsewhere": r"(?:reference|related|other|sibling|external) (?:code ?bases?|repos?|repositor(?:y|ies)|projects?)",
    "example": r"examples?|naming|adding|creating|how to add|templates?",
}
_HEADINGS = {excuse: re.compile(rf"(?i)\b(?:{words})\b") for excuse, words in _HEADING_WORDS.items()}
_DONE = re.compile(r"\s*+[-*] \[[xX]\]|.*~~")
_TO_DO = re.compile(r"\s*+[-*] \[ \]")
_IN_ANOTHER = re.compile(r"[^`\s]++` (?:in|of|from) `[\w-]++(?:/[\w-]++)?`")
_NAMED_REPOSITORY = re.compile(r"`[\w/-]++` ?(?:repo(?:sitory)?\b|リポジトリ|仓库|저장소)")
_USAGE = re.compile(r" (?:FILE|PATH|DIR|NAME) |\"\.\.\.\"")
_DENIED = re.compile(r"(?i)\b(?:no|not|never|without|nor)[*_]{0,2}+ (?:an? |the |in )?[*`]{0,3}+$")
_DESTINATION = re.compile(
    r"(?i)\b(?:(?:moved|renamed|merged) (?:in)?to|replaced (?:by|with)|now (?:lives? )?(?:in|at)) `?$"
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s++(?=[A-Z*`])|。")
_STAND_IN = re.compile(
    r"(?i:path/to|(?<![a-z])(?:foo|bar|baz|xxx+|xyz|abc|yyyy\w*|nnn+|some|your|example|sample|placeholder)(?![a-z])"
    r"|(?<![a-z])(?:my|new)[-_]?(?:app|file|module|feature|component|test|script|project|page|service|skill|thing"
    r"|\w+er)"
    r"|(?:feature|file|component|module|package|project|service|test|script|task|branch)[-_]?name"
    r"|(?:^|/)(?:file|name|feature|module|specific\w*|something)(?:[./]|$))"
    r"|(?:^|/)(?:[Mm]y|Your|Some|Foo|Example)[A-Z_-]|(?:^|[/_.-])(?:[XN]{1,4}|[xy])(?:[/_.-]|$)|[<>{}*$~…]|\.\.\."
)
_EDITS = re.compile(r"(?i)[\W\d]*+(?:edit|update|modify|register|extend|see)\b")
_OTHER_PROJECT = re.compile(
    r"(?:(?<![\w./])(?:\.\.|~(?:/\w[\w.-]*+)*)|(?:github|gitlab)\.com/[\w.-]++)/\w[\w-]*+(?:\.git)?/?(?![\w/]|\.\w)"
)
_NEARBY = 200


def is_stand_in(name: str) -> bool:
    """Whether a name is plainly made up, like `path/to/file.py` or `test:<name>`."""
    return bool(_STAND_IN.search(name))


def other_projects(text: str) -> list[str]:
    """What may be the names of other checkouts: `../server`, `~/code/kit`, or a repository's address."""
    return _OTHER_PROJECT.findall(text)


def excuses(line: Line, offset: int) -> set[Excuse]:
    """Those for the name that starts at `offset` in the file."""
    at = offset - line.start
    first = max(0, at - _NEARBY)
    before, after = line.text[first:at], line.text[at : at + _NEARBY]
    lead_in = line.lead_in[-_NEARBY:] if line.lead_in.rstrip("*_ ").endswith((":", "**")) else ""
    if line.form == "code":
        opening, rest = lead_in, after.partition(" ")[2]
    else:
        opening = f"{_SENTENCE_END.split(lead_in)[-1]}\n{_SENTENCE_END.split(before)[-1]}"
        rest = _SENTENCE_END.split(after)[0].partition("; ")[0]
    words = CODE_SPAN.sub(blanked, opening + rest).replace("’", "'")
    found = {
        excuse
        for excuse, (leading, anywhere) in _CUES.items()
        if leading.search(words, 0, len(opening)) or anywhere.search(words)
    }
    if _DESTINATION.search(before):
        found.discard("gone")
    sections = [heading.text for heading in line.headings if heading.level > 1]
    headed = {excuse for excuse, cue in _HEADINGS.items() if any(map(cue.search, sections))}
    # Among the steps of "Adding a route", a file to edit is there already.
    found |= headed - {"example"} if line.form == "prose" and _EDITS.match(before) else headed
    marks: dict[Excuse, object] = {
        "gone": _DONE.match(line.text),
        "planned": _TO_DO.match(line.text),
        "elsewhere": _IN_ANOTHER.match(after) or _NAMED_REPOSITORY.search(opening + rest),
        "example": _USAGE.search(line.text[: _NEARBY * 2]),
        "forbidden": _DENIED.search(before),
    }
    return found | {excuse for excuse, seen in marks.items() if seen}
