"""`prism score`, `spend` and `fixes`, for a terminal. Whatever goes wrong is left to the CLI to meet and tell."""

import shlex
from contextlib import suppress
from dataclasses import replace
from os.path import expanduser
from pathlib import Path
from typing import Any

from prism.actions.options import Listing, Scoring, Spending, read_options
from prism.cli import fixes, score, spend
from prism.cli.forwarding import surroundings
from prism.errors import PrismError
from prism.paths import Paths
from prismd.current import CurrentSettings
from prismd.wire import Answer, Payload

_QUERIES: dict[str, tuple[Any, Any]] = {
    "score": (Scoring, score.answer),
    "spend": (Spending, spend.answer),
    "fixes": (Listing, fixes.answer),
}


def answer(payload: Payload, paths: Paths, settings: CurrentSettings) -> Answer | None:
    if payload.surroundings != surroundings():
        return None
    with suppress(PrismError, OSError):
        name, *words = shlex.split(payload.prompt)
        kind, answering = _QUERIES[name]
        options, _ = read_options(kind, shlex.join(word for word in words if word != "--json"), name)
        if options.project is not None:
            options = replace(options, project=str(Path(payload.cwd, expanduser(options.project))))  # noqa: PTH111
        return {"text": answering(paths, settings.get(), options, "--json" in words)}
    return None
