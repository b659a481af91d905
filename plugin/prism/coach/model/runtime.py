"""A folder of weights, loaded and asked."""

from functools import cache
from pathlib import Path

import msgspec

from prism.coach.model.opinion import Calibration, Opinion, opinion_of
from prism.coach.model.scene import Scene
from prism.transcript.events import Prompt

WEIGHTS = Path(__file__).with_name("weights")
CALIBRATION = "calibration.json"


class Model:
    """Thread-safe."""

    def __init__(self, folder: Path) -> None:
        from prism.coach.model.graph import Graph

        self._graph = Graph(folder)
        self._calibration = msgspec.json.decode((folder / CALIBRATION).read_bytes(), type=Calibration)

    def read(self, prompt: Prompt, scene: Scene) -> Opinion:
        return opinion_of(self._graph.run(prompt, scene), self._calibration)


def load(folder: Path = WEIGHTS) -> Model | None:
    """The one model that a process holds for this folder, or None if the folder has no weights."""
    return _loaded(folder) if (folder / CALIBRATION).is_file() else None


_loaded = cache(Model)
