"""The points that each signal is worth. tests/bench/fit_points.py writes this file."""

POINTS: dict[str, dict[str, float]] = {
    "specificity": {
        "start": 5.0,
        "detail": 0.5,
        "name": 0.6,
        "real": 0.5,
        "error": 0.5,
        "vague": -3,
        "no_symptom": -2,
        "no_finish": -2.5,
    },
    "decomposition": {"start": 8.8, "orders": -0.4, "goals": -0.8, "no_finish": -3, "vague": -2, "bundled": -2},
}
