"""Every path that a transcript names, in whatever tool, command or attachment, a sub-agent's too.

It errs on the side of too many: a word that only might be a path is taken for one.
"""

import posixpath
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import msgspec

from prism.transcript.invocations import invocations
from prism.transcript.reader import sub_agent_files
from prism.transcript.records import parse_line, read_lines
from prism.transcript.shell_words import split

UNKNOWN = "/\0"
"""Starts a path that begins with a variable whose value is not known."""

_PATH_KEY = re.compile(r"(?i)(?:path|file|filename|dir|directory|folder|cwd|root|uri)(?:s|ies)?$")
_TEXT_KEYS = ("prompt", "command")
_WEB_ADDRESS = re.compile(r"\b(?:(?:https?|wss?|s?ftp|ssh|git)://|localhost:\d)[!-~]*")
_SUBSTITUTION = re.compile(r"\$\((?!pwd\))[^()]*\)|`[^`\n]*`(?=/)")
# What stands between a word's start and its path: a flag, a side of a diff, the host of an editor's link.
_LEAD = re.compile(r"-[A-Za-z](?=[./~$])|[ab]/|//file(?=/)")
# A path that a script puts together, as in `Path.home() / "clients" / "acme"`.
_JOINED = re.compile(r"""(?:/ ?(["'])[^"'\n]{1,100}\1 ?)+""")
_JOINT = re.compile(r"""(?:^|["']) ?/ ?["']|["'] ?$""")
# Chinese and Japanese put no space around a path, and neither do curly quotes or dashes.
_STARTS = re.compile(r"^|(?<=[^\0-\x7f])(?=[./~])|(?<=[^\0-\x7f\w])")
_ENDS = re.compile(r"(?<=[\0-\x7f])(?=[^\0-\x7f])|(?=[^\0-\x7f\w])")
_WORD = re.compile(r"""(?:\$\{[^}\s]*\}|\$\(pwd\)|\{[^{}\s]*,[^{}\s]*\}|\\ |[^\s"'`<>|;&(){}=:,])+""")
_MORE_WORDS = re.compile(r""" [^\s"'`<>|;&]+""")
_MOST_SPACES = 4
_MOST_CUTS = 8
_VARIABLE = re.compile(r"\$\{(\w+)[^}]*\}|\$(\w+)|\$\((pwd)\)")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.+)")
_CHOICE = re.compile(r"\{[^{}]*\}")
_FOUND = re.compile(r"(?m)^[^\n:\t]*/[^\n:\t]*")
_ENTERS = ("cd", "pushd", "-C", "--cwd", "--directory", "--dir", "--prefix", "--project")
_WALKS = ("rg", "ag", "ack", "find", "fd", "tree", "du", "tar", "rsync", "ugrep", "bfs")
_WALKS_WHEN_TOLD = ("grep", "egrep", "ls", "cp", "scp", "zip", "diff")
_TAKE_A_PATTERN = ("rg", "ag", "ack", "ugrep", "grep", "egrep")
_COPY = ("cp", "scp", "rsync")
_MOUNTS = ("-v", "--volume")
_SEARCHING_TOOL = re.compile(r"(?i)search|tree|find|grep|glob")
_RECURSIVE = re.compile(r"-[a-zA-Z]*[rR][a-zA-Z]*|--recursive")
_LONGEST = 4096


@dataclass
class Named:
    """All are absolute. They may hold a glob's wildcards."""

    paths: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    """Words with no slash, as they would be if they were paths."""
    trees: set[str] = field(default_factory=set)
    """Folders that were searched or copied with all below them. Of its own checkout, only what was found counts."""


def paths_named(transcript: Path, home: str, names: Collection[str]) -> Named:
    """What tools answer is most of a transcript, so of that only lines with one of these folders' `names` are read."""
    reader = _Reader(home, names)
    for file in (transcript, *sub_agent_files(transcript)):
        with file.open("rb") as stream:
            for line in read_lines(stream):
                reader.line(line)
    return reader.named


class _Call(NamedTuple):
    bases: list[str]
    """The folders that a relative path may start from."""
    searches: bool = False
    of_one_file: bool = False


class _Reader:
    def __init__(self, home: str, names: Collection[str]) -> None:
        self.named = Named()
        self._home, self._cwd, self._in_git = home, "", False
        self._variables = {"HOME": home}
        self._names, self._first_cwd = names, ""
        self._calls: dict[str, _Call] = {}

    def line(self, line: bytes) -> None:
        try:
            self._record(msgspec.json.decode(line))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            # The reader makes what it can of a damaged line, so all that it names counts.
            self._cwd = next((record.cwd for record in parse_line(line) if record.cwd), self._cwd)
            self._text(line.decode(errors="replace").replace("\\n", " ").replace('\\"', " "), [self._cwd])

    def _record(self, record: Any) -> None:
        if not isinstance(record, dict):
            return
        if isinstance(cwd := record.get("cwd"), str):
            self._cwd, self._in_git = cwd, record.get("gitBranch") not in (None, "", "HEAD")
            self._first_cwd = self._first_cwd or cwd
            self._path(cwd, [""])
        for key, text in _strings(record.get("attachment")):
            if _PATH_KEY.search(key) or key in _TEXT_KEYS:
                self._argument(key, text, [self._cwd])
        if record.get("type") == "queue-operation":
            self._content(record.get("content"), by_user=True)
        if isinstance(data := record.get("data"), dict):  # a sub-agent's record, in a report of progress
            self._record(data.get("message"))
        if isinstance(message := record.get("message"), dict):
            self._content(message.get("content"), by_user=record.get("type") == "user")

    def _content(self, content: Any, *, by_user: bool) -> None:
        for block in content if isinstance(content, list) else [{"text": content}]:
            if not isinstance(block, dict):
                continue
            if "input" in block:
                self._call(block)
            elif "tool_use_id" in block:
                self._result(block, self._calls.pop(str(block["tool_use_id"]), _Call([self._cwd])))
            elif by_user and isinstance(text := block.get("text"), str):
                self._text(text, [self._cwd])
                if text.startswith("<bash-input>"):
                    self._command(text.removeprefix("<bash-input>").removesuffix("</bash-input>"), [self._cwd])

    def _call(self, block: dict[str, Any]) -> None:
        arguments, bases = list(_strings(block["input"])), [self._cwd]
        for key, text in arguments:
            if _PATH_KEY.search(key) and not key.lower().endswith(("file_path", "file", "filename")):
                bases += self._absolute(text, bases[:1])
        name = str(block.get("name"))
        searches = name.endswith(("Grep", "Glob")) or bool(bases[1:] and _SEARCHING_TOOL.search(name))
        if searches:
            self._tree(bases[-1])
        for key, text in arguments:
            if key in ("command", "cmd"):
                searches |= self._command(text, bases)
            self._argument(key, text, bases)
        self._calls[str(block.get("id"))] = _Call(bases, searches, any(key == "file_path" for key, _ in arguments))

    def _result(self, block: dict[str, Any], call: _Call) -> None:
        """A diff, a traceback or the user's answer in a dialog counts. What a file says of other files does not."""
        if call.of_one_file and not block.get("is_error"):
            return
        for _, text in _strings(block.get("content")):
            for found in _FOUND.findall(text) if call.searches else ():
                self._path(found.strip(), call.bases)
            for line in text.splitlines() if self._has_a_name(text) else ():
                if self._has_a_name(line):
                    self._text(line, [self._first_cwd, *call.bases])

    def _has_a_name(self, text: str) -> bool:
        return any(map(unicodedata.normalize("NFC", text).casefold().__contains__, self._names))

    def _argument(self, key: str, text: str, bases: list[str]) -> None:
        if _PATH_KEY.search(key):
            self._path(text, bases)
        self._text(text, bases)

    def _command(self, command: str, bases: list[str]) -> bool:
        """Adds the folders that it enters to `bases`. True if it searches one."""
        if (flat := _SUBSTITUTION.sub("${_}", command)) != command:
            self._text(flat.replace('"', ""), bases)
        for joined in _JOINED.finditer(command):
            self._path(UNKNOWN + _JOINT.sub("/", joined[0]), bases)
        for simple in split(command):
            for before, word in zip(("", *simple.words), simple.words, strict=False):
                if assigned := _ASSIGNMENT.fullmatch(word):
                    self._variables[assigned[1]] = self._expanded(assigned[2])
                if before in _ENTERS or (word == "cd" and len(simple.words) == 1):
                    entered = self._absolute(word if before else "~", list(dict.fromkeys((bases[0], bases[-1]))))
                    self.named.paths.update(entered)
                    bases += entered
                elif before in _MOUNTS and ":/" in word:
                    self._trees([word.partition(":")[0]], bases[-1])
                elif "/" in word:
                    self._path(_WEB_ADDRESS.sub("", word.rpartition("=")[2]), bases)
                elif " " not in word:
                    self.named.words.update(self._absolute(word, bases[-1:]))
        walks = [
            step
            for step in invocations(command)
            if step.name in _WALKS or (step.name in _WALKS_WHEN_TOLD and any(map(_RECURSIVE.fullmatch, step.arguments)))
        ]
        for step in (step for step in walks if not step.piped):
            operands = [word for word in step.arguments if not word.startswith("-")]
            if len(operands) > 1:
                operands = operands[step.name in _TAKE_A_PATTERN : len(operands) - (step.name in _COPY)]
            self._trees([word for word in operands if word.startswith(("/", "~", ".", "$"))] or ["."], bases[-1])
        return bool(walks)

    def _trees(self, words: list[str], base: str) -> None:
        for folder in (folder for word in words for folder in self._absolute(word, [base])):
            self._tree(folder)

    def _tree(self, folder: str) -> None:
        if not (self._in_git and f"{folder}/".startswith(f"{self._cwd}/")):
            self.named.trees.add(folder)

    def _text(self, text: str, bases: list[str]) -> None:
        text = _WEB_ADDRESS.sub(" ", text)
        for found in _WORD.finditer(text):
            word = found[0].replace("\\ ", " ")
            if "/" not in word and not word.startswith("@"):
                continue
            word, end = word.lstrip("@*["), found.end()
            for reading in _readings(unquote(word) if word.startswith("//") else word):
                self._path(reading, bases)
            # Nothing shows where a path with spaces ends.
            for _ in range(_MOST_SPACES if word.startswith(("/", "~", "../", "$")) else 0):
                if more := _MORE_WORDS.match(text, end):
                    word, end = word + more[0], more.end()
                    self._path(word, bases)

    def _path(self, word: str, bases: list[str]) -> None:
        if len(word) <= _LONGEST:
            for spelling in {word, word.rstrip(".,:!?)]$#%") if word.strip("./") else word}:
                self.named.paths.update(self._absolute(spelling, bases))

    def _absolute(self, word: str, bases: list[str]) -> list[str]:
        word = self._expanded(word)
        word = word.replace("/..", "") if word.startswith(UNKNOWN) else word
        wholes = [word] if word.startswith("/") else [f"{base}/{word}" for base in bases if base.startswith("/")]
        return [posixpath.normpath("/" + whole.lstrip("/")) for whole in wholes if word]

    def _expanded(self, word: str) -> str:
        def value(found: re.Match[str]) -> str:
            name = found[1] or found[2] or found[3]
            if name in ("pwd", "PWD", "CLAUDE_PROJECT_DIR"):
                return self._cwd
            return self._variables.get(name, "*" if found.start() else UNKNOWN)

        if word == "~" or word.startswith("~/"):
            word = self._home + word[1:]
        elif word.startswith("~"):
            word = posixpath.expanduser(word.replace("\0", ""))
        return _CHOICE.sub("*", _VARIABLE.sub(value, word))[:_LONGEST]


def _readings(word: str) -> set[str]:
    """The word, and each part of it that may be the path."""
    found = {word, word[lead.end() :]} if (lead := _LEAD.match(word)) else {word}
    if not word.isascii():
        for start in islice(_STARTS.finditer(word), _MOST_CUTS):
            rest = word[start.end() :]
            found.update([rest], (rest[: end.start()] for end in islice(_ENDS.finditer(rest), _MOST_CUTS)))
    return {each for each in found if "/" in each or each == word}


def _strings(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each with the key that it stands under."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _strings(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, key)
