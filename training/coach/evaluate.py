"""python -m training.coach.evaluate CORPUS: the model card's figures, from the round that never saw the `check` part.

Every prompt goes to the network, with no first tier before it and no threshold after.
"""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from prism.coach.model.graph import Graph
from prism.coach.model.opinion import FAULTS, FLAGS, Calibration, Opinion, opinion_of
from training.coach.examples import FIRST_SIGHT, Label, real_examples
from training.coach.readings import WORK
from training.coach.written import written_examples

Pairs = list[tuple[Label, Opinion]]
Figures = dict[str, tuple[float, int]]
"""Each figure, with the number of prompts that it rests on."""

_SETS = {"wide": "wide, check", "sessions": "Claude Code, check", "written": "twins, held back"}
_CARD = Path(__file__).parents[2] / "docs" / "measurements.md"
_FIGURES = re.compile(r"(?s)(?<=<!-- figures -->\n).*(?=<!-- /figures -->)")
_REQUESTS = ("task", "followup", "request")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--work", type=Path, default=WORK, help="where `training.coach` left its rounds")
    options = parser.parse_args()
    real, graph = real_examples(options.corpus), Graph(options.work / FIRST_SIGHT / "weights")
    unseen = [e for e in (*real, *written_examples(options.corpus, real)) if e.part == "check"]
    columns = {}
    for source, title in _SETS.items():
        pairs = [
            (e.label, opinion_of(graph.run(e.prompt, e.scene), Calibration())) for e in unseen if e.source == source
        ]
        columns[title] = _figures(pairs) | (_of_real_prompts(pairs) if source != "written" else {})
    print(table := _table(columns))
    _CARD.write_text(_FIGURES.sub(lambda _: table, _CARD.read_text(encoding="utf-8")), encoding="utf-8")


def _figures(pairs: Pairs) -> Figures:
    ranked = [(label.verdict != "silent", opinion.weak) for label, opinion in pairs]
    return {
        "kind right": _share(_is_of_kind(opinion, label.kind) for label, opinion in pairs),
        "a weak prompt ranks above a sound one": (float(roc_auc_score(*zip(*ranked, strict=True))), len(ranked)),
        "its likeliest fault is the label's": _share(
            max(FAULTS, key=opinion.faults.__getitem__) == label.reason
            for label, opinion in pairs
            if label.reason in FAULTS
        ),
    }


def _of_real_prompts(pairs: Pairs) -> Figures:
    scores = [
        (label.specificity, label.decomposition, o.specificity, o.decomposition)
        for label, o in pairs
        if label.specificity is not None and label.decomposition is not None
    ]
    flagged = [(label.flags, o.flags) for label, o in pairs if label.flags is not None]
    found = {
        "PQ, rank correlation": _rho([(a + b, c + d) for a, b, c, d in scores]),
        "specificity, rank correlation": _rho([(a, c) for a, _, c, _ in scores]),
        "decomposition, rank correlation": _rho([(b, d) for _, b, _, d in scores]),
    }
    for flag in FLAGS:
        found[f"`{flag}`, precision"] = _share(flag in truth for truth, chances in flagged if chances[flag] >= 0.5)
        found[f"`{flag}`, recall"] = _share(chances[flag] >= 0.5 for truth, chances in flagged if flag in truth)
    return {name: figure for name, figure in found.items() if figure[1]}


def _table(columns: dict[str, Figures]) -> str:
    lines = [["figure (prompts)", *columns], ["---"] * (len(columns) + 1)]
    for name in dict.fromkeys(name for column in columns.values() for name in column):
        lines.append([name, *("{:.2f} ({})".format(*c[name]) if name in c else "" for c in columns.values())])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _is_of_kind(opinion: Opinion, wanted: str) -> bool:
    """A task and a follow-up count as one."""
    chances = {str(kind): chance for kind, chance in opinion.kinds.items() if kind not in _REQUESTS}
    chances["request"] = 1 - sum(chances.values())
    return max(chances, key=chances.__getitem__) == ("request" if wanted in _REQUESTS else wanted)


def _share(flags: Iterable[bool]) -> tuple[float, int]:
    listed = list(flags)
    return sum(listed) / max(1, len(listed)), len(listed)


def _rho(pairs: list[tuple[float, float]]) -> tuple[float, int]:
    return float(spearmanr(pairs).statistic), len(pairs)


if __name__ == "__main__":
    main()
