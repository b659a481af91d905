"""YAML as strings, lists and mappings alone."""

from contextlib import suppress
from typing import Any

_MOST_NESTED = 1000


def load_yaml(text: str) -> Any:
    """Raises `yaml.YAMLError` or `RecursionError`."""
    import yaml

    # The C loader is ten times as fast, but overflows its stack on deep nesting, and explains an error less well.
    if sum(map(text.count, ("[", "{", "- ", "? ", ": ", ":\n"))) < _MOST_NESTED:
        with suppress(yaml.YAMLError):
            return yaml.load(text, yaml.CBaseLoader)
    return yaml.load(text, yaml.BaseLoader)


def read_yaml(text: str) -> Any:
    """For a caller that has no use for the place of an error. Raises `ValueError` or `RecursionError`."""
    import yaml

    try:
        return load_yaml(text)
    except yaml.YAMLError as error:
        raise ValueError from error
