"""Whose tokens and prices a command counts in."""

from prism.config import Settings
from prism.text.prices import DEFAULT_MODEL
from prism.text.vocabulary import start_fetch


def counting_model(option: str, settings: Settings) -> str:
    """The model to count for. A missing vocabulary is fetched for next time: this run does not wait."""
    if settings.download_vocabulary:
        start_fetch()
    return option or settings.cost_model or DEFAULT_MODEL
