"""What the three forms of `prism score` have in common."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from prism.scoring.result import Note
from prism.scoring.rubric import ANTI_PATTERNS, DIMENSIONS
from prism.store.rows import SessionRow
from prism.views.document import Bullets, Document, Heading, Verbatim, bar

Metrics = Mapping[str, float | None]

_SPARKS = "▁▂▃▄▅▆▇█"
# The least range of scores that a sparkline's height stands for, so that noise does not look like a change.
_LEAST_RANGE = 2.0


def metric_rows(dimensions: Metrics, metrics: Metrics) -> list[tuple[str, str, float | None]]:
    """Each dimension and then its two metrics: the key, the label and the score."""
    rows = []
    for dimension in DIMENSIONS:
        rows.append((dimension.code, f"{dimension.name:24}", dimensions[dimension.code]))
        rows += [(name, f"  {name:22}", metrics[name]) for name in dimension.metrics]
    return rows


def bars(dimensions: Metrics, metrics: Metrics) -> Verbatim:
    return Verbatim(tuple(f"{label} {bar(value)}" for _, label, value in metric_rows(dimensions, metrics)))


def sparkline(values: Sequence[float]) -> str:
    height = max(max(values) - min(values), _LEAST_RANGE)
    floor = (max(values) + min(values) - height) / 2
    return "".join(_SPARKS[round((value - floor) / height * (len(_SPARKS) - 1))] for value in values)


def anti_pattern_list(counts: Mapping[str, int], sessions: int) -> Document:
    meanings = {str(name): meaning for name, meaning in ANTI_PATTERNS.items()}
    items = [
        f"{name}, in {count:,} of {sessions:,}. {meanings.get(name, '')}".strip() for name, count in counts.items()
    ]
    return section("Anti-patterns", items)


def section(title: str, items: Sequence[str]) -> Document:
    return [Heading(title), Bullets(tuple(items))] if items else []


def note_text(note: Note) -> str:
    quote = f"\n    Turn {note.turn}: “{note.quote}”" if note.quote else ""
    return note.text + quote + (f"\n    Better: {note.better}" if note.better else "")


def project_name(session: SessionRow) -> str:
    return folder_name(session.home)


def folder_name(folder: str) -> str:
    return " ".join(PurePath(folder).name.split()) or "an unknown project"
