"""Asking the trained model on other threads, so that nobody has to wait for it."""

import logging
import os
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache

from prism.coach.assessment import merits_model
from prism.coach.case import Sketch
from prism.coach.model.opinion import Opinion
from prism.coach.model.runtime import Model, load
from prism.coach.model.trial import remembered_fault
from prism.coach.tuning import tuning

log = logging.getLogger(__name__)

Asked = Future[Opinion | None]

_MOST_THREADS = 4


def ask(sketch: Sketch, delay: float = 0) -> Asked | None:
    """None where the model has nothing to add."""
    return _threads(os.getpid()).submit(_read, sketch, delay) if merits_model(sketch, tuning()) else None


def opinion_within(asked: Asked | None, seconds: float | None = None) -> Opinion | None:
    """None where the model was not asked, is missing or is late. With no `seconds` it is never late."""
    return asked.result() if asked and wait([asked], seconds).done else None


@cache
def loaded() -> Model | None:
    if fault := remembered_fault():
        log.warning("the coach's patterns judge without its model: %s", fault)
        return None
    try:
        return load()
    except Exception:  # ONNX Runtime's errors have no class in common
        log.exception("the coach's model cannot be loaded, so its patterns judge alone")
        return None


def _read(sketch: Sketch, delay: float) -> Opinion | None:
    time.sleep(delay)
    reader = loaded()
    return reader.read(sketch.description.prompt, sketch.description.scene) if reader else None


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """One pool for each process, since a forked one has none of its parent's threads."""
    loaded()  # here, or each thread would load a copy
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "coach")
