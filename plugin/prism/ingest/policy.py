"""Which sessions are kept, and when one is worth the model's price."""

import hashlib

from prism import __version__
from prism.config import Settings
from prism.scoring.heuristic import SCORER_VERSION
from prism.store.scores import Stored

# A session that the model has seen is sent again once it has grown by both of these, or has grown at all and then
# been still for long. All its requests together thus cost a small multiple of the last.
_GROWTH_FACTOR = 1.5
_GROWTH_TURNS = 2
FINISHED_SECONDS = 6 * 3600

_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 6 * 3600
MOST_FAULTS = 12


def recipe(settings: Settings) -> str:
    """Transcripts are looked at again when this changes. A new release may read what an old one set aside."""
    filters = ascii((settings.exclude_projects, settings.retention_days, settings.prices, settings.coach_model))
    return f"{__version__}:{SCORER_VERSION}:{hashlib.sha256(filters.encode()).hexdigest()[:8]}"


def has_outgrown(stored: Stored | None, turns: int) -> bool:
    """Whether the model has never seen this session, or saw only a small part of it."""
    if stored is None or stored.paid_turns is None:
        return True
    return turns >= max(stored.paid_turns * _GROWTH_FACTOR, stored.paid_turns + _GROWTH_TURNS)


def seconds_until_worth_paying(stored: Stored, still_seconds: float) -> float | None:
    """None where the model has answered about the session as it is now."""
    if stored.fingerprint == stored.paid_fingerprint:
        return None
    return 0 if has_outgrown(stored, stored.turns) else max(0, FINISHED_SECONDS - still_seconds)


def back_off(faults: int) -> float:
    """Seconds to wait after this many passing faults in a row."""
    return float(min(_FIRST_RETRY_SECONDS * 4 ** (faults - 1), _LONGEST_RETRY_SECONDS))


def obstacle(settings: Settings) -> str | None:
    """Why this process cannot ask the model at all."""
    if settings.llm == "off":
        return "the model is turned off"
    if settings.llm == "api" and not settings.api_key():
        return "the API key that the model was turned on with is not in the environment"
    return None
