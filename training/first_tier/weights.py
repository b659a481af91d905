"""The weights of the first tier's features: sparse logistic regressions, one for each kind, fault and flag."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from prism.coach.model.opinion import FAULTS, FLAGS, KINDS
from training.coach.examples import Example

_WRITTEN = 0.4
"""What a written case counts for toward kinds and flags, beside a real prompt."""
_NEEDED = 2
"""What a prompt that needs a tip counts for, beside one that could bear it."""
_SMALLEST = 0.1


def fit_weights(examples: Sequence[Example], features: Sequence[frozenset[str]]) -> dict[str, dict[str, float]]:
    vectorizer = DictVectorizer(sparse=True)
    table = vectorizer.fit_transform([dict.fromkeys(sorted(found - {"start"}), 1) for found in features])
    table.indices, table.indptr = table.indices.astype(np.int32), table.indptr.astype(np.int32)  # as liblinear needs
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    base = np.array([1 if example.source != "written" else _WRITTEN for example in examples])
    labels = [example.label for example in examples]

    def fit(output: str, wanted: Sequence[bool | None], counts: np.ndarray, looseness: float) -> None:
        rows = [row for row, answer in enumerate(wanted) if answer is not None]
        regression = LogisticRegression(
            C=looseness, l1_ratio=1, solver="liblinear", tol=1e-3, intercept_scaling=5, random_state=0
        )
        regression.fit(table[rows], [wanted[row] for row in rows], counts[rows])
        weights["start"][output] = round(float(regression.intercept_[0]), 2)
        for name, weight in zip(vectorizer.feature_names_, regression.coef_[0], strict=True):
            if abs(weight) >= _SMALLEST:
                weights[name][output] = round(float(weight), 1)

    for kind in KINDS:
        # A written `request` is a task or a follow-up, and says nothing of which.
        is_open = kind in ("task", "followup")
        fit(kind, [None if is_open and label.kind == "request" else label.kind == kind for label in labels], base, 0.3)
    needed = np.array([_NEEDED if e.source != "written" and e.label.verdict == "speak" else 1 for e in examples])
    for fault in (*FAULTS, "shortcut"):
        fit(fault, [label.reason == fault for label in labels], needed, 0.5)
    for flag in FLAGS:
        fit(f"has_{flag}", [None if label.flags is None else flag in label.flags for label in labels], base, 0.1)
    return dict(sorted(weights.items(), key=lambda entry: (entry[0] != "start", entry[0])))
