"""What an instruction file writes that may be a path, and the commands that it gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple
from urllib.parse import unquote

from prism.project.instructions.diagrams import read_diagram
from prism.project.instructions.outline import CODE_SPAN, Line, blanked, outline

MentionForm = Literal["link", "code", "command", "diagram", "prose", "sample"]
"""A `sample` stands in a block of some language's source, or in a command's comment."""


class Word(NamedTuple):
    text: str
    start: int


class Mention(NamedTuple):
    line: Line
    word: Word
    """As written. In a diagram, that is the entry's own name."""
    path: str
    form: MentionForm
    folder: str = ""
    """Where an earlier `cd` went, or the title of its diagram."""


class Command(NamedTuple):
    line: Line
    words: tuple[Word, ...]
    folder: str
    is_code: bool = True


INTERPRETERS = r"(?:ba|z)?sh|python[\d.]*|node|tsx|ruby|php"
_SHELLS = frozenset(("", "bash", "sh", "shell", "zsh", "console", "fish", "powershell", "pwsh", "ps1", "cmd", "text"))
_LINK = re.compile(
    r"\]\((?:<(?P<spaced>[^<>]{1,300}+)>|(?P<plain>(?:[^\s()]|\([^\s()]*+\)){1,300}+))"
    r"|(?:^ {0,3}\[[^\]^]{1,80}+\]: ++(?P<defined>\S++)$)"
)
_LINK_TEXT = re.compile(r"\[[^\[\]]{0,300}+\](?=\()")
_MAY_MENTION = re.compile(r"[`/]|\.\w|\]\(| run ")
_ADDRESS = re.compile(r"(?<![\w+.-])[a-z][a-z+.-]{1,15}+://\S++")
_APART = r"\s,;|\"'`“”‘’，。、：（）→"
_LOOSE_WORD = re.compile(rf"(?<![^{_APART}])[^{_APART}./]*+[./][^{_APART}]*+")
_SHELL_WORD = re.compile(
    r"""(?P<comment>(?<!\S)\#.*+)|(?P<joint>&&|\|\||[|;])"""
    r"""|"(?P<double>[^"]*+)"|'(?P<single>[^']*+)'|(?:[^\s|;&]|&(?!&))++"""
)
_ASSIGNMENT = re.compile(r"[A-Z_][A-Z\d_]*+=|[$%>!]$|(?:sudo|time|env|exec)$")
_SPELLED_OUT = re.compile(r"\b(?:npm|pnpm|yarn|bun) run [\w:.-]++")
_PLACE_IN_FILE = re.compile(r"(?:::|#|(?<=\w):(?=[\dA-Za-z_]))[\w:.,()#-]*+$")
_PATTERN = re.compile(r"[<*]|(?<!\$)\{|\.\.\.|…")
"""Where a path starts to vary. The folder before that must still exist."""
_PATH = re.compile(r"[\w.@\[(+$][\w./@\[\]()+$ -]*+")
_FILE_NAME = re.compile(r"[\w\])-]\.[A-Za-z][A-Za-z\d]{0,9}$|^\.[a-z][\w.-]++$")
_IS_A_FOLDER = re.compile(r" (?:folder|directory|dir)\b")
_RECIPE = re.compile(r"[A-Z][a-z]+file|justfile")
_OWN_FOLDER = re.compile(r"^\"?\$\{?(?:CLAUDE_PROJECT_DIR|CLAUDE_SKILL_DIR)\}?\"?/")
_MAKES_ALL = frozenset(("mkdir", "touch", "tee", "rm", "echo", "printf", "curl", "wget", "ssh", "scp", "test", "["))
_MAKES_LAST = frozenset(("cp", "mv", "ln", "rsync"))
_ELSEWHERE = frozenset(("clone", "checkout", "switch", "worktree", "push", "merge", "install", "create", "new", "init"))
_OUTPUT_FLAG = re.compile(r"(?:\d?>>?|-o|-O|--?(?:out|output|dest|target|log|report|cover)[\w-]*+)$")
_LONGEST_LINE = 8000
MOST_MENTIONS = 5000


def find_mentions(text: str) -> tuple[list[Mention], list[Command]]:
    mentions: list[Mention] = []
    commands: list[Command] = []
    for (_, form), grouped in groupby(outline(text), key=lambda line: (line.block, line.form)):
        lines = [line if len(line.text) <= _LONGEST_LINE else line._replace(text=_cut(line.text)) for line in grouped]
        if len(mentions) + len(commands) > MOST_MENTIONS:
            break
        if form in ("prose", "heading"):
            for line in (one for one in lines if _MAY_MENTION.search(one.text)):
                found = list(_prose_commands(line))
                mentions += (*_prose_mentions(line), *_arguments(one for one in found if one.is_code))
                commands += found
                if len(mentions) > MOST_MENTIONS:
                    break
        elif form != "code":
            continue
        elif entries := read_diagram(lines):
            for line, start, parts, has_title in entries:
                path = "/".join(part.rstrip("/") for part in parts) + "/" * parts[-1].endswith("/")
                title = parts[0].rstrip("/") if has_title else ""
                mentions.append(Mention(line, Word(parts[-1], start), path, "diagram", title))
        elif lines[0].language in _SHELLS:
            found = list(_commands([(line, line.start, line.text) for line in lines]))
            mentions += _arguments(found)
            mentions += (one for line in lines for one in _loose(line, _comment_of(line.text), "sample"))
            commands += found
        else:
            mentions += (one for line in lines for one in _loose(line, line.text, "sample"))
    return mentions[:MOST_MENTIONS], commands[:MOST_MENTIONS]


def _cut(text: str) -> str:
    return text[:_LONGEST_LINE].rpartition(" ")[0]


def is_file_name(path: str) -> bool:
    return bool(_FILE_NAME.search(path.rpartition("/")[2]))


def _mention(line: Line, word: Word, form: MentionForm, folder: str = "", *, sure: bool = False) -> Iterator[Mention]:
    """`sure` is for a word that is known to be a path, whatever its shape."""
    written = _PLACE_IN_FILE.sub("", word.text[:300])
    if pattern := _PATTERN.search(written):
        written = written[: pattern.start()].rpartition("/")[0] + "/"
    path = _OWN_FOLDER.sub("./", unquote(written).partition("?")[0] if form == "link" else written)
    path = path.replace("\\", "/") if re.fullmatch(r"[\w.-]++(?:\\[\w.-]{2,}+)++\\?", path) else path
    shaped = _PATH.fullmatch(path.removeprefix("/")) and (sure or "/" in path or is_file_name(path))
    if shaped and any(map(str.isalpha, path)):
        yield Mention(line, Word(written, word.start), path, form, folder)


def _prose_mentions(line: Line) -> Iterator[Mention]:
    bare = line.bare
    for link in _LINK.finditer(bare):
        part = link.lastgroup or ""
        if not re.match(r"[a-z]++:|#", link[part]):
            yield from _mention(line, Word(link[part], line.start + link.start(part)), "link", sure=True)
    labels = [label.span() for label in _LINK_TEXT.finditer(bare)]
    for span in CODE_SPAN.finditer(line.text):
        if _is_one_name(span[2]) and not any(start <= span.start() < end for start, end in labels):
            is_called_so = _IS_A_FOLDER.match(line.text, span.end()) or _RECIPE.fullmatch(span[2])
            yield from _mention(line, Word(span[2], line.start + span.start(2)), "code", sure=bool(is_called_so))
    yield from _loose(line, _LINK.sub(blanked, _LINK_TEXT.sub(lambda label: f"{blanked(label)[1:]}]", bare)), "prose")


def _is_one_name(code: str) -> bool:
    """A code span with a space in it is a command, unless it reads as a path such as `docs/Release Notes.md`."""
    return " " not in code or bool(re.fullmatch(r"(?!\./)[\w.-]++/[^ .]++(?: [A-Z\d][^ /]*+)++", code))


def _loose(line: Line, text: str, form: MentionForm) -> Iterator[Mention]:
    if "/" in text or (form == "prose" and _MAY_MENTION.search(text)):
        for found in _LOOSE_WORD.finditer(_ADDRESS.sub(blanked, text)):
            word = found[0].lstrip("*(" if "(" not in found[0][1:] and ")/" not in found[0] else "*")
            start = line.start + found.end() - len(word)
            if "/" in word or "." in word[:-1]:
                yield from _mention(line, Word(word.rstrip(".:!?*)"), start), form)


def _comment_of(text: str) -> str:
    found = re.search(r"(?<!\S)#", text)
    return " " * found.end() + text[found.end() :] if found else ""


def _prose_commands(line: Line) -> Iterator[Command]:
    for span in CODE_SPAN.finditer(line.text):
        if not _is_one_name(span[2]):
            yield from _commands([(line, line.start + span.start(2), span[2])])
    for found in _SPELLED_OUT.finditer(line.bare) if " run " in line.text else ():
        for command in _commands([(line, line.start + found.start(), found[0].rstrip(".:"))]):
            yield command._replace(is_code=False)


def _commands(pieces: Sequence[tuple[Line, int, str]]) -> Iterator[Command]:
    """Each piece is a line of shell, with the offset in the file at which it starts."""
    folder = document_end = ""
    for line, offset, text in pieces:
        if document_end:
            document_end = "" if text.strip() == document_end else document_end
            continue
        if opened := re.search(r"<<-? ?['\"]?([A-Z_]++)", text):
            document_end = opened[1]
        words: list[Word] = []
        for token in _SHELL_WORD.finditer(f"{text[:2000]}\n;"):
            if token.lastgroup == "joint" and words:
                yield Command(line, tuple(words), folder)
                folder = words[1].text.rstrip("/)") if words[0].text == "cd" and len(words) > 1 else folder
                words = []
            elif token.lastgroup not in ("joint", "comment") and (words or not _ASSIGNMENT.match(token[0])):
                part = token.lastgroup or 0
                word = token[part] if words else token[part].lstrip("(")
                words.append(Word(word, offset + token.end(part) - len(word)))


def _arguments(commands: Iterable[Command]) -> Iterator[Mention]:
    """The paths that commands read or run: not those that they make, nor any under those."""
    made: list[str] = []
    left_project = False
    for line, words, folder, _ in commands:
        program = words[0].text
        left_project |= program == "cd" and len(words) > 1 and words[1].text.startswith(("/", "~", "$", "<"))
        makes_all = program in _MAKES_ALL or any(word.text in _ELSEWHERE for word in words[1:3])
        for place, word in enumerate(words):
            is_last = place == len(words) - 1
            is_read = place > 1 and words[place - 1].text == "-r" and words[place - 2].text == "install"
            if (
                (place and makes_all and not is_read)
                or (is_last and program in _MAKES_LAST)
                or (place and _OUTPUT_FLAG.match(words[place - 1].text))
            ):
                made.append(word.text.removeprefix("./").removesuffix(".git").rstrip("/").rpartition("/")[2])
            elif not left_project and set(made[-50:]).isdisjoint(filter(None, word.text.split("/"))):
                name = word._replace(text=word.text.removesuffix("/...").rstrip(",:"))
                if " " not in name.text:
                    yield from _mention(line, name, "command", folder, sure=program == "cd" and place == 1)
