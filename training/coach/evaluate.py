"""The model's own figures: every prompt goes to it, with no first tier before it and no cool-down after."""

from collections.abc import Iterable

from scipy.stats import spearmanr

from prism.coach.model.opinion import FLAGS, Opinion
from prism.coach.model.runtime import Model
from training.coach.examples import Example, Label

Pairs = list[tuple[Example, Opinion]]
Figures = dict[str, tuple[float, int]]
"""Each figure, with the number of prompts that it rests on."""

SETS = {
    "wide, dev": ("wide", "dev"),
    "wide, check": ("wide", "check"),
    "Claude Code, check": ("sessions", "check"),
    "corpus cases": ("cases", "dev"),
    "twins, held back": ("written", "check"),
}


def opinions(model: Model, examples: list[Example], source: str, part: str) -> Pairs:
    chosen = [e for e in examples if (e.source, e.part) == (source, part)]
    return [(e, model.read(e.prompt, e.scene)) for e in chosen]


def figures(pairs: Pairs) -> Figures:
    # Secrets and dangers are the first tier's.
    judged = [(e.label, o) for e, o in pairs if e.label.reason != "risky"]
    weak = [(label, o) for label, o in judged if label.verdict == "speak"]
    found = {
        "kind right": _share(_same_kind(o.kind, label.kind) for label, o in judged),
        "weak prompts caught": _share(bool(o.fault) for _, o in weak),
        "of those, right fault": _share(o.fault == label.reason for label, o in weak if o.fault),
        "false alarms": _share(bool(o.fault) for label, o in judged if label.verdict == "silent"),
        "tips fair": _share(label.verdict != "silent" for label, o in judged if o.fault),
        "shortcuts caught": _share(o.fault == "shortcut" for label, o in weak if label.reason == "shortcut"),
    }
    if pairs[0][0].source in ("wide", "sessions"):
        found |= _of_real_prompts(judged, [(e.label, o) for e, o in pairs if e.scene.prompts])
    return {name: figure for name, figure in found.items() if figure[1]}


def _of_real_prompts(judged: list[tuple[Label, Opinion]], later: list[tuple[Label, Opinion]]) -> Figures:
    scores = [
        (label.specificity, label.decomposition, o.specificity, o.decomposition)
        for label, o in judged
        if label.specificity is not None and label.decomposition is not None
    ]
    flagged = [(label.flags, o.has) for label, o in judged if label.flags is not None]
    found = {
        "PQ, rank correlation": _rho([(a + b, c + d) for a, b, c, d in scores]),
        "specificity, rank correlation": _rho([(a, c) for a, _, c, _ in scores]),
        "decomposition, rank correlation": _rho([(b, d) for _, b, _, d in scores]),
        "sure corrections that are": _share(label.kind == "correction" for label, o in later if o.surely_corrects),
        "sure new tasks that are": _share(label.kind == "task" for label, o in later if o.surely_new),
    }
    for flag in FLAGS:
        found[f"`{flag}`, precision"] = _share(flag in truth for truth, has in flagged if flag in has)
        found[f"`{flag}`, recall"] = _share(flag in has for truth, has in flagged if flag in truth)
    return found


def table(columns: dict[str, Figures]) -> str:
    lines = [["figure (prompts)", *columns], ["---"] * (len(columns) + 1)]
    for name in dict.fromkeys(name for column in columns.values() for name in column):
        lines.append([name, *("{:.3f} ({})".format(*c[name]) if name in c else "" for c in columns.values())])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _same_kind(one: str, other: str) -> bool:
    return one == other or {one, other} <= {"task", "followup", "request"}


def _share(flags: Iterable[bool]) -> tuple[float, int]:
    listed = list(flags)
    return sum(listed) / max(1, len(listed)), len(listed)


def _rho(pairs: list[tuple[float, float]]) -> tuple[float, int]:
    return float(spearmanr(pairs).statistic), len(pairs)
