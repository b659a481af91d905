import re
from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.nearest import nearest
from prism.project.instructions.front_matter import FrontMatter, front_matter_lines, read_front_matter
from prism.project.instructions.kinds import FileKind
from prism.text.secrets import redact

_SKILL_KEYS = (
    "name description when_to_use argument-hint arguments disable-model-invocation user-invocable allowed-tools "
    "disallowed-tools model effort context agent background hooks paths shell"
)
_AGENT_KEYS = (
    "name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background "
    "effort isolation color initialPrompt omitClaudeMd autoCompactWindow experimental observer observerMessage "
    "observeSubagents observeToolResults"
)
KEYS: dict[FileKind, list[str]] = {
    "skill": _SKILL_KEYS.split(),
    "command": _SKILL_KEYS.split(),
    "agent": _AGENT_KEYS.split(),
    "rule": ["paths"],
}
# Written for people or for other tools, though some are a letter or two from a key that counts.
_LABELS = frozenset(("name", "description", "license", "metadata", "version", "author", "tags", "title", "source"))
# What the same thing is called in another kind of file, or by another tool.
_SYNONYMS = {"tools": "allowed-tools", "allowed-tools": "tools", "globs": "paths", "applyTo": "paths"}
_CHOICES = {
    "disable-model-invocation": "true false",
    "user-invocable": "true false",
    "background": "true false",
    "context": "fork inline",
    "effort": "low medium high xhigh max",
    "shell": "bash powershell",
    "permissionMode": "default manual acceptEdits auto dontAsk bypassPermissions plan",
    "memory": "user project local",
    "isolation": "worktree remote",
}
_LEAST = {"autoCompactWindow": 100_000, "maxTurns": 1}
_MISPLACED = re.compile(r"\s*+(---)[ \t]*+\n[\w-]++:")


def check(reading: Reading) -> Iterator[Offence]:
    text, kind = reading.parsed.text, reading.surroundings.kind
    if not front_matter_lines(text):
        if found := _MISPLACED.match(text):
            problem = "it must be on the first line" if found.start(1) else "no `---` closes it"
            yield Offence(*found.span(1), f"{problem}, so the client reads it as text", "critical")
        return
    matter = read_front_matter(text)
    lines = [
        line.span() for _, line in zip(range(front_matter_lines(text)), re.finditer(r"(?m)^.*+", text), strict=False)
    ]
    if matter.error and not matter.values:
        problem = f"not valid YAML: {redact(matter.error.problem)}; the client ignores every key"
        yield Offence(*lines[min(matter.error.line, len(lines)) - 1], problem, "critical")
        return
    meant = set()
    for key, line in matter.key_lines.items():
        start, end = lines[line - 1]
        if key in KEYS[kind]:
            yield from _wrong_value(key, matter, start, end)
        elif key not in _LABELS:
            close = _SYNONYMS[key] if _SYNONYMS.get(key) in KEYS[kind] else nearest(key, KEYS[kind], 0.7)
            if close and not (close in matter.key_lines and key in _SYNONYMS):
                meant.add(close)
                yield Offence(
                    start, start + len(key), f"the client ignores this key; did you mean {close}?", None, close
                )
    lacking = [key for key in ("name", "description") if kind == "agent" and not (matter.text(key) or key in meant)]
    if lacking:
        yield Offence(*lines[0], f"an agent with no {' or '.join(lacking)} is not loaded")


def _wrong_value(key: str, matter: FrontMatter, start: int, end: int) -> Iterator[Offence]:
    """Newer clients add values, so only a near miss of a known one counts."""
    value, choices = matter.text(key), _CHOICES.get(key, "").split()
    known = value.lower() in map(str.lower, choices)
    if value and not known and (close := nearest(value, choices, 0.7)):
        yield Offence(start, end, f"did you mean {close}?")
    elif key in _LEAST and value.isdecimal() and float(value) < _LEAST[key]:
        yield Offence(start, end, f"the client ignores a value under {_LEAST[key]}")


RULE = Rule(
    code="bad_front_matter",
    stage="structure",
    dimension="completeness",
    severity="warning",
    message="Front matter that does not work",
    advice="Mend it: Claude Code drops what it cannot read, without a word.",
    fires_when="The YAML block of a skill, command, agent or rule cannot be read, is not closed or is not on the "
    "first line (critical); a key or value is a near miss of a documented one, a number is too small to count, or an "
    "agent lacks its name or description (warning). In a folder, files with the same fault share one finding.",
    check=check,
    kinds=frozenset(KEYS),
    is_checked=True,
    fires_on=(
        "---\nnmae: deploy\ndescription: Deploys the shop.\n---\nRun the release.",
        "---\ndescription: Deploys the shop.\nallowed_tools: Bash\n---\nRun the release.",
        "---\ndescription: Deploys the shop.\ntools: Bash\n---\nRun the release.",
        "---\ndescription: Deploys\nthe shop.\n---\nRun the release.",
        "---\ndescription: Deploys the shop.\nuser-invocable: flase\n---\nRun the release.",
        "---\ndescription: Deploys the shop.\n\nRun the release.",
        "\n---\ndescription: Deploys the shop.\n---\nRun the release.",
    ),
    passes=(
        "---\nname: deploy\ndescription: Deploys the shop.\nlicense: MIT\n---\nRun the release.",
        "---\ndescription: >\n  Use when: asked\nargument-hint: [stage] [tag]\n---\nRun the release.",
        "---\nhooks:\n  Stop:\n    - matcher: ''\n---\nRun the release.",
        "---\ndescription: Use when: asked to deploy\nowner: ops\n---\nRun the release.",
        "Run the release.\n\n---\nnmae: deploy\n---",
    ),
)
