"""The tokens that instruction files and descriptions add to every session in a folder, and what they cost."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import msgspec

from prism.actions.counting import counting_model
from prism.config import Settings, load_settings
from prism.errors import DatabaseError, InputError
from prism.paths import Paths, load_paths
from prism.private_files import write_atomically
from prism.project.instructions.loading import Folder
from prism.text.prices import billed_price, own_prices, plain_model, surcharge
from prism.text.tokens import TokenCount, count_tokens
from prism.views.startup import FirstRequest, Month, StartFile, Startup

if TYPE_CHECKING:
    from prism.store.starts import Sendings

DAYS = 30
_MOST_REMEMBERED = 5000


def startup_of(folder: Folder, model: str, paths: Paths, settings: Settings) -> Startup:
    texts = {name: (file.start_text, file.text) for name, file in folder.loaded.items()}
    counts = _counts(
        {"", *(text for pair in texts.values() for text in pair)}, model, paths.cache / "token-counts.json"
    )
    sizes = {name: (counts[start].count, counts[whole].count) for name, (start, whole) in texts.items()}
    files = [
        StartFile(name, file.kind, file.owner, file.loading, *sizes[name], file.withheld)
        for name, file in folder.loaded.items()
    ]
    month, first, problem = None, None, None
    # Importing the database's driver takes longer than the rest of a small project's analysis.
    if settings.database_url or paths.data.exists():
        try:
            sendings, openings = _history(folder, paths, settings)
            month = _month(sendings, model, settings)
            first = FirstRequest(round(median(openings)), len(openings)) if openings else None
        except DatabaseError as error:
            problem = str(error)
    return Startup(folder.name, tuple(files), counts[""].accuracy, folder.unloaded, month, problem, first)


def _counts(texts: set[str], model: str, file: Path) -> dict[str, TokenCount]:
    """Remembered by hash, since loading a vocabulary takes longer than the whole analysis and these seldom change."""
    try:
        known = msgspec.json.decode(file.read_bytes(), type=dict[str, TokenCount])
    except (OSError, msgspec.DecodeError):
        known = {}
    keys = {text: sha256(f"{model}\n{text}".encode(errors="replace")).hexdigest()[:32] for text in texts}
    counts = {text: known.get(key) or count_tokens(text, model) for text, key in keys.items()}
    if new := {
        key: counts[text] for text, key in keys.items() if key not in known and counts[text].accuracy != "heuristic"
    }:
        with suppress(OSError):
            write_atomically(file, msgspec.json.encode(dict(list((known | new).items())[-_MOST_REMEMBERED:])))
    return counts


def _history(folder: Folder, paths: Paths, settings: Settings) -> "tuple[list[Sendings], list[int]]":
    from prism.store import homes, starts
    from prism.store.connection import connect, is_set_up

    if not is_set_up(paths, settings):
        return [], []
    with connect(paths, settings) as database:
        try:
            home = homes.home_named(database, str(folder.root))
        except InputError:
            return [], []
        moment = datetime.now(UTC) - timedelta(days=DAYS)
        return starts.since(database, home, moment), starts.first_requests(database, home)


def _month(sendings: "list[Sendings]", usual_model: str, settings: Settings) -> Month | None:
    own, usd_per_token, unpriced = own_prices(settings.prices), 0.0, 0
    for one in sendings:
        model = plain_model(one.model or usual_model)
        if price := own.get(model) or billed_price(model, 0, one.day):
            rates = {
                "input": price.cost(input=1),
                "cache_read": price.cost(cache_read=1),
                "cache_write": price.cost(cache_write=1),
                "cache_write_1h": price.cost(cache_write=1, of_which_1h=1),
            }
            usd_per_token += one.requests * rates[one.rate] * surcharge(model, fast=one.fast, us_only=False)
        else:
            unpriced += one.requests
    sessions = {session for one in sendings for session in one.sessions}
    requests = sum(one.requests for one in sendings)
    return Month(DAYS, len(sessions), requests, unpriced, usd_per_token) if sendings else None


def startups_of(folders: Sequence[Folder], option: str) -> list[Startup]:
    """For a child process. An empty `option` means the model of the settings."""
    gc.disable()
    paths, settings = load_paths(), load_settings()
    model = counting_model(option, settings)
    return [startup_of(folder, model, paths, settings) for folder in folders]
