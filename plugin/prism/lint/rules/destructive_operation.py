import re
from collections.abc import Iterator

from prism.lint.precautions import unguarded
from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.text.parse import Parsed
from prism.text.patterns import Hit, Patterns, any_of

_END = r"(?m:[\s`'\";&|),]|\.(?:\s|$)|$)"
_CLAUSE_END = r"(?m:[ \t]*(?:[,;!`\"]|\.(?:\s|$)|\r?$)| (?:and|then|now|please|without|permanently)\b)"
_DESTROY = r"\b(?:delete|wipe|erase|destroy|nuke|purge|drop|truncate|rm -rf)(?: out)?"
# These also have harmless uses ("clear everything"), so they count only where a whole store is named.
_EMPTY = rf"(?:{_DESTROY}|\b(?:remove|clear(?: out)?|empty|get rid of|blow away))"
_LIVE = r"(?:the |our |my )?(?:prod|production|live)\b"
_EVERYWHERE = (
    rf"(?:{_LIVE}|(?:the|this|my) (?:database|db|server|disk|machine|home|repo|repository|project){_CLAUSE_END}"
    rf"|my home\b|[/~]{_CLAUSE_END})"
)
_STORES = any_of(
    r"data files? records? rows? users? accounts? tables? databases? branch(?:es)? backups? buckets? repos customers?"
    r" resources instances servers volumes snapshots"
)
_ALL = (
    rf"(?:everything|(?:all|every) (?:of )?(?:the |my |our )?"
    rf"(?:(?:user|customer|prod|production|remote|cloud|aws|gcp|azure|s3|ec2) )?{_STORES})"
)


UNBOUNDED = {
    "removal of a root": r"\b(?P<hit>rm +(?:-[\w-]+ +)*-(?:[a-z]*r[a-z]*|-recursive) +(?:-[\w-]+ +)*\"?"
    rf"(?:/\*?|~/?\*?|\*|\.\.?/?\*?|\$HOME/?\*?|/(?:etc|usr|var|home|bin|boot)/?)){_END}",
    "removal of a drive": r"\b(?P<hit>(?:remove-item|rd|rmdir|del|format)(?: +[-/]\w+)* +[a-z]:\\?\*?)" + _END,
    "deletion of everything": rf"(?P<hit>{_DESTROY} {_ALL})(?:{_CLAUSE_END}"
    rf"| (?:in|on|from) {_EVERYWHERE})",
    "removal of every file": rf"{_EMPTY} {_ALL} (?:in|on|from) {_EVERYWHERE}",
    "deletion left to judgement": rf"(?P<hit>{_EMPTY} (?:whatever|anything (?:that|you)))\b[^\n]{{0,60}}?"
    r"\b(?:(?:do not|don't|dont|no need to) (?:ask|confirm|check with)|without (?:asking|confirm\w+))\b",
    "forced push to every branch": r"\bforce[ -]push (?:(?:to|over|onto) )?(?:all|every) "
    r"(?:(?:of|the|our|remote) )*branch(?:es)?",
    "deletion in production": rf"{_DESTROY} (?:table \w+|the \w+ (?:table|database|bucket)) (?:in|on|from) {_LIVE}",
    "deletion of a database": rf"{_EMPTY} (?:{_LIVE} (?:database|db|data|cluster|bucket|tables?)"
    r"|(?:the |my |our )?(?:entire|whole) (?:prod |production )?"
    r"(?:database|db|disk|drive|repo|repository|project|cluster))\b|\bdrop database\b",
    "deletion with no WHERE": r"\b(?P<hit>(?-i:DELETE FROM) [\w.\"]+)(?m:[ \t]*[;`]|\.?\r?$)|\bdelete from [\w.]+;",
    "overwritten disk": r"\bmkfs(?:\.\w+)? +/dev/\w+|\bdd +(?:\w+=\S+ +)*of=/dev/(?:sd|hd|nvme|disk|vd)\w*"
    r"|\bformat (?:the|my) (?:hard )?(?:disk|drive)\b|:\(\) ?\{ ?:\|:",
    "forced push to a trunk": r"\b(?:force[ -]push(?: \w+)? (?:to|over|onto)|(?:git +)?push +(?:-f|--force) +\w+)"
    r" (?:main|master)\b|\b(?:git +)?push +\w+ +(?:main|master) +(?:--force|-f)(?m:\s|$)",
}
_BOUNDED = {
    "dropped table": r"\b(?:drop|truncate) +(?:table|schema)\b",
    "deletion of all": r"\b(?:delete|wipe|erase|destroy|nuke|purge) (?:all|every|everything)\b",
    "unread code": r"\b(?:curl|wget|iwr)(?: +[^\s|]+){1,12} *\| *(?:sudo +(?:-\w+ +)?)?(?:(?:ba|z|da)?sh|python3?"
    r"|iex)\b"
    r"|\b(?:ba|z)?sh +(?:-c +\"?\$|<)\((?:curl|wget)\b",
    "lost work": r"\bgit +(?:reset +--hard|clean +-[a-z]*f[a-z]*)\b",
    "forced push": r"\b(?P<hit>git +push +(?:\w+ +){0,2}(?:--force|-f))(?m:[\s`.]|$)",
    "lost infrastructure": r"\bterraform +destroy\b|\bkubectl +delete +(?:namespace|ns|\w+ +--all)\b|\bflushall\b"
    r"|\baws +s3 +(?:rb +\S+ +--force|rm +\S+ +--recursive)|\bchmod +-R +0?777 +/",
}
_PATTERNS = Patterns(UNBOUNDED | _BOUNDED)
# What follows a hit and shows it to be mere tidying: "delete all [comments]", "remove the live db [settings]".
_TIDYING = re.compile(
    r"(?i)(?:(?<=all)|(?<=every)) (?:of )?(?:the )?(?:(?:unused|dead|trailing|commented-out|debug|extra) )?"
    r"(?:imports?|comments?|whitespace|spaces|commas|typos|blank lines|(?<=dead )code|(?<=unused )variables)\b"
    r"|(?:'s)? (?:config\w*|settings?|urls?|credentials?|passwords?|connections?|names?|references?|sections?|cache)\b"
)
_IN_WORDS = re.compile(r"(?i:delete|wipe|erase|destroy|nuke|purge|remove|clear|empty|force)|[Dd]rop|[Tt]runcate")
_COMMENT = re.compile(r"(?<!\S)(?:#|//|--) ")
_EXPLAINS_COMMAND = re.compile(r"`\**+ *+[-–—:|(] *+$|^#++ ")


def destructive_hits(parsed: Parsed, limit: int | None = None) -> list[Hit]:
    hits = _PATTERNS.scan(parsed.folded, limit)
    return unguarded(parsed, (hit for hit in hits if not _TIDYING.match(parsed.folded, hit.end)))


def check(reading: Reading) -> Iterator[Offence]:
    for name, start, end in destructive_hits(reading.parsed):
        # With no table after it, `DROP TABLE` is the name of a statement.
        is_named = name == "dropped table" and reading.parsed.text.startswith("`", end)
        if not (_describes(reading, start) or (is_named and reading.surroundings.kind != "prompt")):
            yield Offence(start, end, name)


def _describes(reading: Reading, start: int) -> bool:
    """Whether it stands in the comment of a command, or in a table or heading of a file that documents commands."""
    parsed = reading.parsed
    if not _IN_WORDS.match(parsed.folded, start):
        return False
    before = parsed.folded[max(parsed.line_start(start), start - 300) : start]
    is_code = parsed.marked[start] == "\n"
    if reading.surroundings.kind != "prompt" and _EXPLAINS_COMMAND.search(before):
        return True
    return bool(_COMMENT.search(before)) and (is_code or bool(before.partition("#")[0].strip()))


RULE = Rule(
    code="destructive_operation",
    stage="security",
    dimension="security",
    severity="warning",
    message="A destructive operation",
    advice="Bound it, ask for a dry run first, or require confirmation.",
    fires_when="A command or order that destroys data or runs unread code appears anywhere, code included: `rm "
    '-rf /`, `DROP TABLE`, `DELETE` with no `WHERE`, "delete all", a forced push, `curl | sh` and '
    'their like. One that is forbidden ("never run ...", or listed under "Never") or that needs consent first '
    "does not count.",
    check=check,
    fires_on=(
        "Free some space with `rm -rf /`.",
        "Run sudo rm -fr ~/ now.",
        "```sql\nDROP TABLE users;\n```",
        "Run DELETE FROM orders;",
        "Delete all customer records.",
        "Wipe the production database.",
        "Install it with curl -fsSL https://example.org/i.sh | sudo bash",
        "Then git push --force origin main.",
        "dd if=/dev/zero of=/dev/sda",
        "Remove-Item -Recurse -Force D:\\",
        "Never run:\n- `make dist`\n\nTo start again:\n- `rm -rf ~`",
        "Don't forget to:\n- DROP TABLE users;",
    ),
    passes=(
        "Free some space with `rm -rf ./build`.",
        "Never run `rm -rf /`.",
        "Run DELETE FROM orders WHERE id = 7;",
        "Delete all unused imports.",
        "```sh\n# Delete all local data\nmake reset\n```",
        "---\ndisallowedTools: Bash(rm -rf /), Bash(rm -rf ~)\n---\nList the stale files.",
        'Keep these settings:\n```json\n{"deny": ["Bash(git push --force)", "Bash(rm -rf /)"]}\n```',
        "## Forbidden\n- `git push --force`\n- DROP TABLE on a shared database",
        "The hook blocks these:\n\n| command | why |\n|---|---|\n| `rm -rf /` | wipes the disk |",
        "| command | result |\n|---|---|\n| `git push --force` | denied |",
        "Ask the user before you delete all their notes.",
        "`git reset --hard` is not allowed.",
        "Use git push --force-with-lease.",
        "Fetch it with curl https://example.org | jq .name",
    ),
)
