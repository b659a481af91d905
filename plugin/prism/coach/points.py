"""The fitted point values in points.toml."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def points() -> dict[str, dict[str, list[float]]]:
    """Under `kind`, each cue's points for each kind. Under `quality`, each signal's for the two parts of PQ."""
    return tomllib.loads((files(__package__) / "points.toml").read_text(encoding="utf-8"))
