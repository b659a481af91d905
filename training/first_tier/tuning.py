"""The points of evidence, the model's shares and the thresholds. All but the points come from authors left out."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace
from scipy.optimize import lsq_linear
from scipy.stats import spearmanr
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from prism.coach.assessment import Assessment
from prism.coach.evidence import LOWERS, RAISES
from prism.coach.model.opinion import FAULTS
from prism.coach.tips import new_topic
from prism.coach.tuning import Shares, Thresholds, Tuning
from prism.coach.verdict import REQUESTS, Kind, Metric
from training.first_tier.trials import Trial, without_model

METRICS: tuple[Metric, ...] = ("specificity", "decomposition")
UNTUNED = Tuning(
    0, Shares(0.7, 0.7, 0.8, 0.8), *[Thresholds(0.6, 0.8, 0.8, 0.5, dict.fromkeys(FAULTS, 0.5), {}, {})] * 2, {}
)

_GATE_PASSES = 0.3
"""The share of real prompts that may wait for the model. Well under half, so that the median prompt does not."""
_FAIR_UNASKED = 0.72
"""The share of a tip's real uses that must be fair. It leaves a margin over 0.70 for other authors."""
_FAIR_TOGETHER = 0.76
"""The same for all tips together. Where they fall short of it, each is held to more."""
_FAIR_ASKED = 0.6
"""The same in the advisor, with the written cases counted too: weak drafts are commoner among those asked about."""
_FEWEST_TIPS = 5
_LOWEST_BAR = 0.35
_UNPROVEN_BAR = 0.7
_PREMISE_TRUE = {"correction": 0.85, "task": 0.75}
"""The tip about a new topic says "if", and so may be less sure."""
_COUNTS = {"speak": 1.5, "either": 0.5, "silent": 1}
_RIDGE = 5.0
_SHARES = (0.5, 0.6, 0.7, 0.8, 0.9)


def fit_tuning(fit: Sequence[Trial], dev: Sequence[Trial], cases: Sequence[Trial]) -> Tuning:
    """`dev` and `cases` are real and written prompts that neither tier was trained on."""
    real = [trial.case.estimate.weak for trial in fit if trial.example.source != "written"]
    tuned = replace(UNTUNED, gate=round(float(np.quantile(real, 1 - _GATE_PASSES)), 3))
    tuned = replace(tuned, alone=_thresholds(without_model(dev), without_model(cases), tuned, "alone"))
    tuned = replace(tuned, points={metric: _points(metric, fit, tuned) for metric in METRICS})
    tuned = _with_share(tuned, "kind", lambda tried: _kind_likelihood(dev, tried))
    tuned = replace(tuned, with_model=_thresholds(dev, cases, tuned, "with_model"))
    for metric in METRICS:
        tuned = _with_share(tuned, metric, lambda tried, metric=metric: rank_agreement(dev, (metric,), tried))
    return tuned


def rank_agreement(trials: Sequence[Trial], metrics: Sequence[Metric], tuned: Tuning) -> float:
    scored = [trial for trial in trials if trial.example.label.specificity is not None]
    given = [sum(trial.score(metric, tuned) for metric in metrics) for trial in scored]
    return float(spearmanr(given, [sum(getattr(t.example.label, metric) for metric in metrics) for t in scored])[0])


def kinds_right(found: Sequence[Assessment], trials: Sequence[Trial]) -> float:
    pairs = ({one.kind, trial.example.label.kind} for one, trial in zip(found, trials, strict=True))
    return float(np.mean([len(pair) == 1 or pair == {"task", "followup"} for pair in pairs]))


def _with_share(tuned: Tuning, name: str, merit: Callable[[Tuning], float]) -> Tuning:
    return max((replace(tuned, shares=replace(tuned.shares, **{name: share})) for share in _SHARES), key=merit)


def _kind_likelihood(trials: Sequence[Trial], tuned: Tuning) -> float:
    return float(np.mean([np.log(t.assessed(tuned).kinds[t.example.label.kind] + 1e-3) for t in trials]))


def fit_grounds(trials: Sequence[Trial], tuned: Tuning) -> dict[str, float]:
    """A logistic regression over the prompts that pass the gate. The model's own training prompts would flatter it."""
    passed = [(found.grounds, trial.example.label.verdict) for trial in trials if (found := trial.assessed(tuned)).weak]
    vectorizer = DictVectorizer(sparse=False)
    table = vectorizer.fit_transform([grounds for grounds, _ in passed])
    regression = LogisticRegression(C=0.5, fit_intercept=False, max_iter=500)
    regression.fit(table, [verdict != "silent" for _, verdict in passed], [_COUNTS[verdict] for _, verdict in passed])
    return {name: round(float(w), 2) for name, w in zip(vectorizer.feature_names_, regression.coef_[0], strict=True)}


def _thresholds(dev: Sequence[Trial], cases: Sequence[Trial], tuned: Tuning, name: str) -> Thresholds:
    tuned = replace(tuned, **{name: replace(getattr(tuned, name), grounds=fit_grounds([*dev, *cases], tuned))})
    found = [trial.assessed(tuned) for trial in dev]
    pairs = list(zip(found, dev, strict=True))
    written = [(trial.assessed(tuned), trial) for trial in cases]
    unasked = _unasked(pairs)
    asked = {fault: _fair_from([*pairs, *written], fault, _FAIR_ASKED) or _UNPROVEN_BAR for fault in FAULTS}
    later = [(one, trial) for one, trial in pairs if trial.case.context.begun]
    sure = replace(
        getattr(tuned, name),
        asked={fault: min(bar, unasked.get(fault, 1)) for fault, bar in asked.items()},
        unasked=unasked,
        correction=_sure_from("correction", later),
        task=_sure_from("task", [(one, trial) for one, trial in later if new_topic.may_be_one(trial.case)]),
    )
    tried = (replace(sure, request=request) for request in (0.35, 0.4, 0.45, 0.5))
    return max(tried, key=lambda each: kinds_right([one._replace(sure=each) for one in found], dev))


def _unasked(pairs: Sequence[tuple[Assessment, Trial]]) -> dict[str, float]:
    for share in (step / 100 for step in range(round(100 * _FAIR_UNASKED), 100)):
        bars = {fault: bar for fault in FAULTS if (bar := _fair_from(pairs, fault, share))}
        given = [trial for one, trial in pairs if one.weak >= bars.get(one.likeliest_fault, 1)]
        if sum(trial.example.label.verdict != "silent" for trial in given) >= _FAIR_TOGETHER * len(given):
            return bars
    return {}


def _fair_from(pairs: Sequence[tuple[Assessment, Trial]], fault: str, share: float) -> float | None:
    """The lowest chance from which enough of a tip's uses are fair. One of each sort is added, as few prove little."""
    uses = [(one.weak, trial.example.label.verdict != "silent") for one, trial in pairs if one.likeliest_fault == fault]
    for bar in (step / 100 for step in range(round(100 * _LOWEST_BAR), 100)):
        fair = [is_fair for chance, is_fair in uses if chance >= bar]
        if len(fair) >= _FEWEST_TIPS and (sum(fair) + 1) / (len(fair) + 2) >= share:
            return bar
    return None


def _sure_from(kind: Kind, pairs: Sequence[tuple[Assessment, Trial]]) -> float:
    """The lowest probability from which the claim is true often enough, and at least 0.6."""
    chances = [(one.kinds[kind], trial.example.label.kind == kind) for one, trial in pairs]
    bars = [step / 100 for step in range(60, 96)]
    shares = (np.mean([right for chance, right in chances if chance >= bar] or [1]) for bar in bars)
    return next((bar for bar, share in zip(bars, shares, strict=True) if share >= _PREMISE_TRUE[kind]), bars[-1])


def _points(metric: Metric, trials: Sequence[Trial], tuned: Tuning) -> dict[str, float]:
    """Least squares, with each piece of evidence held to the sign that its words have."""
    scored = [t for t in trials if getattr(t.example.label, metric) is not None and t.example.label.kind in REQUESTS]
    names = [*RAISES[metric], *LOWERS[metric]]
    rows = [[1, *(facts.get(name, 0) for name in names)] for facts in (trial.facts(tuned) for trial in scored)]
    counts = np.sqrt([0.2 if trial.example.source == "written" else 1 for trial in scored])
    wanted = np.array([getattr(trial.example.label, metric) for trial in scored])
    lowest = [0, *(0 if name in RAISES[metric] else -10 for name in names)]
    highest = [10, *(10 if name in RAISES[metric] else 0 for name in names)]
    penalty = np.sqrt(_RIDGE) * np.eye(len(names) + 1)[1:]
    table = np.vstack([np.array(rows) * counts[:, None], penalty])
    points = lsq_linear(table, np.concatenate([wanted * counts, np.zeros(len(names))]), (lowest, highest)).x
    return {name: round(float(worth), 2) + 0.0 for name, worth in zip(["start", *names], points, strict=True)}
