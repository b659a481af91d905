"""How closely a scorer agrees with the labels of sessions that it was not fitted to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from unittest import mock

import numpy as np
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from prism.scoring.heuristic import score_session
from prism.scoring.rubric import ANTI_PATTERNS, METRICS, composite
from prism.scoring.weights import WEIGHTS
from prism.transcript.events import Check, Edit, Interrupt, ToolCall, ToolResult
from training.scorer.corpus import Labelled
from training.scorer.fit import Weights


@dataclass(frozen=True)
class Guess:
    label: Labelled
    metrics: dict[str, float | None]
    composite: float
    anti_patterns: frozenset[str]


Scorer = Callable[[Sequence[Labelled], Sequence[Labelled]], list[Guess]]
"""Given the sessions to learn from, it scores the others."""


def by_heuristic(weights: Weights, sessions: Sequence[Labelled]) -> list[Guess]:
    with mock.patch.dict(WEIGHTS, weights):
        scores = [(each, score_session(each.session, each.verdicts)) for each in sessions]
    return [
        Guess(each, score.raw_metrics, score.composite, frozenset(found.name for found in score.anti_patterns))
        for each, score in scores
    ]


def by_counts(known: Sequence[Labelled], sessions: Sequence[Labelled]) -> list[Guess]:
    """The baseline: linear models over eight counts of a session. It leaves no metric empty."""
    counts, asked = np.array([_counts(each) for each in known]), np.array([_counts(each) for each in sessions])
    marks, raised = {}, {}
    for name in METRICS:
        filled = [at for at, each in enumerate(known) if each.metrics[name] is not None]
        model = make_pipeline(StandardScaler(), Ridge(alpha=3))
        marks[name] = model.fit(counts[filled], [known[at].metrics[name] for at in filled]).predict(asked)
    for name in ANTI_PATTERNS:
        if any(flags := [name in each.anti_patterns for each in known]):
            model = make_pipeline(StandardScaler(), LogisticRegression(class_weight={True: 3, False: 1}))
            raised[name] = model.fit(counts, flags).predict(asked)
    guesses = []
    for at, each in enumerate(sessions):
        metrics: dict[str, float | None] = {name: float(marks[name][at]) for name in METRICS}
        guesses.append(Guess(each, metrics, composite(metrics), frozenset(name for name in raised if raised[name][at])))
    return guesses


def _counts(labelled: Labelled) -> list[float]:
    turns = labelled.session.turns
    return list(
        np.log1p(
            [
                len(turns),
                fmean(len(turn.prompt.text) for turn in turns),
                max((usage.context for usage in labelled.session.usage.values()), default=0),
                sum(result.outcome != "ok" for turn in turns for result in turn.all(ToolResult)),
                *(sum(len(turn.all(kind)) for turn in turns) for kind in (ToolCall, Edit, Check, Interrupt)),
            ]
        )
    )


def on_held_back(scorer: Scorer, sessions: Sequence[Labelled]) -> list[Guess]:
    return scorer([each for each in sessions if not each.held_back], [each for each in sessions if each.held_back])


def on_each_workspace(scorer: Scorer, sessions: Sequence[Labelled]) -> list[Guess]:
    return [
        guess
        for workspace in sorted({each.workspace for each in sessions})
        for guess in scorer(
            [each for each in sessions if each.workspace != workspace],
            [each for each in sessions if each.workspace == workspace],
        )
    ]


def figures(guesses: Sequence[Guess]) -> dict[str, float]:
    cells = {name: [(each.metrics[name], each.label.metrics[name]) for each in guesses] for name in METRICS}
    every = [cell for column in cells.values() for cell in column]
    rhos = {name: _rho([cell for cell in column if None not in cell]) for name, column in cells.items()}
    right = sum(len(each.anti_patterns & each.label.anti_patterns) for each in guesses)
    raised = sum(len(each.anti_patterns) for each in guesses)
    labelled = sum(len(each.label.anti_patterns) for each in guesses)
    return {
        "sessions": len(guesses),
        "within 1.5": fmean(got is not None and abs(got - label) < 1.5 for got, label in every if label is not None),
        "empty agrees": fmean((got is None) == (label is None) for got, label in every),
        "composite rho": _rho([(each.composite, composite(each.label.metrics)) for each in guesses]),
        "mean metric rho": fmean(rhos.values()),
        "anti-pattern F1": 2 * right / max(1, raised + labelled),
        "  labelled": labelled,
        "  raised": raised,
        "  both": right,
        **{f"rho of {name}": rho for name, rho in rhos.items()},
    }


def _rho(pairs: Sequence[tuple[float | None, float | None]]) -> float:
    """0 where either side is all alike."""
    sides = list(zip(*pairs, strict=True))
    return float(spearmanr(*sides).statistic) if pairs and min(len(set(side)) for side in sides) > 1 else 0.0
