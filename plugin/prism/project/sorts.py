"""What sort of file a path is, and whether it may be read for the index."""

import re
from enum import IntEnum

from prism.project.toolchain import language_of

PROSE = frozenset({"md", "mdx", "rst", "txt", "adoc"})
SETTINGS = frozenset({"json", "yaml", "yml", "toml", "ini", "cfg", "xml"})
_OTHER_TEXT = frozenset({"graphql", "proto", "prisma", "gradle", "cmake", "j2", "erb", "hbs", "ejs", "twig", "tmpl"})
_RECIPES = frozenset({"makefile", "dockerfile", "justfile", "gemfile", "rakefile"})

_TEST = re.compile(r"(?i:(?:^|[/_.-])(?:tests?|specs?|e2e|conftest|testdata|fixtures)(?:[/_.-]|$))|[a-z]Tests?[./]")
_NOT_WRITTEN_HERE = re.compile(
    r"(?:^|/)(?:vendor|third[_-]party|dist|generated)/|[.-](?:min|bundle|generated|pb|lock)\.\w+$|_pb2\.py$"
)
_GENERATED = re.compile(r"@generated|(?i:generated\b.{0,120}do not (?:edit|modify))")
_CREDENTIALS = re.compile(
    r"(?i)(?:^|/)(?:\.env|\.(?:ssh|aws|gnupg|kube|docker)/)"
    r"|secret|credential|passw|token|service.?account|kubeconfig|vault|(?:^|[/_.-])(?:keys?|auth|env)\.\w+$"
)


class Sort(IntEnum):
    CODE = 0
    TEST = 1
    PROSE = 2
    OTHER = 3
    """Settings, data, pictures, and code that a tool or another project wrote."""


def sort_of(path: str, start: str = "") -> Sort:
    """`start` is the start of the file's text, where that is known."""
    if _NOT_WRITTEN_HERE.search(path) or _GENERATED.search(start, 0, 500):
        return Sort.OTHER
    if language_of(path):
        return Sort.TEST if _TEST.search(path) else Sort.CODE
    return Sort.PROSE if extension_of(path) in PROSE else Sort.OTHER


def holds_logic(path: str) -> bool:
    """Code, templates and a build's recipes do. Prose, settings, style sheets and a pipeline's files do not."""
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    return language_of(name) not in (None, "CSS") or extension_of(name) in _OTHER_TEXT or name in _RECIPES


def may_read(path: str) -> bool:
    """Only known kinds of text are read, which leaves out keys and dotfiles. Code about credentials is still code."""
    name = path.rpartition("/")[2].lower()
    if _NOT_WRITTEN_HERE.search(path) or name.startswith(".env"):
        return False
    if language_of(path):
        return True
    is_text = name in (*_RECIPES, "readme") or any(
        extension_of(path) in known for known in (PROSE, SETTINGS, _OTHER_TEXT)
    )
    return is_text and not _CREDENTIALS.search(path)


def extension_of(path: str) -> str:
    return path.rpartition(".")[2].lower()
