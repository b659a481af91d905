"""The labelled prompts of a corpus, each in its scene, split by author."""

import json
import lzma
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, structs

from prism.coach.model.scene import Scene
from prism.transcript import events
from prism.transcript.events import Prompt
from prism.transcript.reader import read_session

Part = Literal["fit", "dev", "check"]
Row = dict[str, Any]

FOLDS = ("fold1", "fold2")
FIRST_SIGHT, EVERYONE = "first_sight", "everyone"
ROUNDS = (*FOLDS, FIRST_SIGHT, EVERYONE)
"""Each is a fit from the start. A fold's leaves out its authors and `check`, and the first sight's only `check`."""

_TELLING_LENGTH = 60


class Label(Struct, frozen=True):
    kind: str
    verdict: str = "silent"
    reason: str | None = None
    specificity: float | None = None
    decomposition: float | None = None
    flags: tuple[str, ...] | None = None
    """None where they were not labelled."""


class Example(Struct, frozen=True):
    id: str
    source: str
    """`wide`, `sessions`, `cases` (the corpus's written ones) or `written` (this project's)."""
    part: Part
    author: str
    prompt: Prompt
    scene: Scene
    label: Label
    fold: str | None = None
    """The round that leaves it out, and so can judge it fairly."""


def rows(file: Path) -> list[Row]:
    data = lzma.decompress(file.read_bytes()) if file.suffix == ".xz" else file.read_bytes()
    return [json.loads(line) for line in data.splitlines() if line.strip()]


def label_of(row: Row) -> Label:
    flags = tuple(row["flags"]) if "flags" in row else None
    return Label(row["kind"], row["verdict"], row["reason"], row.get("specificity"), row.get("decomposition"), flags)


def real_examples(corpus: Path) -> list[Example]:
    """The authors of `train` are dealt into folds of like size, but for those who are in both sets."""
    sessions, wide = list(_sessions(corpus)), list(_wide(corpus))
    texts = {e.prompt.text for e in sessions if len(e.prompt.text) > _TELLING_LENGTH}
    in_both = {e.author for e in wide if e.prompt.text in texts}
    folds, sizes = {}, dict.fromkeys(FOLDS, 0)
    for author, size in Counter(e.author for e in wide if e.part == "fit" and e.author not in in_both).most_common():
        folds[author] = min(sizes, key=sizes.__getitem__)
        sizes[folds[author]] += size
    return [
        structs.replace(e, fold=FIRST_SIGHT if e.part == "check" else folds.get(e.author)) for e in (*sessions, *wide)
    ]


def as_in(name: str, real: list[Example]) -> list[Example]:
    """The examples with the parts that they have in one of the `ROUNDS`."""
    if name == EVERYONE:
        return [structs.replace(e, part="fit") for e in real]
    return [structs.replace(e, part="dev") if e.fold == name and name in FOLDS else e for e in real]


def _part(row: Row) -> Part:
    return "fit" if row["part"] == "train" else "check"


def _wide(corpus: Path) -> Iterator[Example]:
    for talk in rows(corpus / "wide.jsonl.xz"):
        scene, author = Scene(), talk["repo"].split("/")[0]
        for number, turn in enumerate(talk["turns"]):
            prompt = Prompt(text=turn["prompt"], images=int(turn["attached"]))
            if "label" in turn:
                label = label_of(turn["label"])
                yield Example(f"{talk['id']}-{number}", "wide", _part(talk), author, prompt, scene, label)
            for event in (prompt, *_events(turn)):
                scene = scene.after(event)


def _events(turn: Row) -> Iterator[events.Event]:
    if turn["tools"] or turn["edited"]:
        yield events.ToolCall("Read")
    yield from map(events.Edit, turn["edited"])
    yield events.Reply(turn["reply"])
    if turn["interrupted"]:
        yield events.Interrupt()


def _sessions(corpus: Path) -> Iterator[Example]:
    labels = {(row["file"], row["uuid"]): row for row in rows(corpus / "prompts.jsonl")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = corpus / "transcripts"
        if not folder.is_dir():
            with tarfile.open(corpus / "transcripts.tar.xz") as archive:
                archive.extractall(scratch, filter="data")
            folder = Path(scratch) / "transcripts"
        for name in sorted({name for name, _ in labels}):
            if (session := read_session(folder / name)) is None:
                continue
            scene = Scene()
            for event in (*session.opening, *(e for turn in session.turns for e in (turn.prompt, *turn.events))):
                if isinstance(event, Prompt) and (row := labels.get((name, event.uuid))):
                    # These labels name no author, so for counting authors they are all one.
                    yield Example(f"{name}:{event.uuid}", "sessions", _part(row), "", event, scene, label_of(row))
                scene = scene.after(event)
