"""What a round's exported network made of the prompts that it had not learnt."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from prism.coach.first_tier.description import masked
from prism.coach.model.graph import Graph
from training.coach.examples import Example

WORK = Path(__file__).parents[1] / "work"

Readings = dict[str, list[float]]
"""The network's outputs, by the example's id."""


def save(folder: Path, examples: Sequence[Example]) -> None:
    graph = Graph(folder / "weights")
    outputs = {e.id: graph.run(masked(e.prompt), e.scene) for e in examples}
    (folder / "readings.json").write_bytes(msgspec.json.encode(outputs))


def load(folder: Path) -> Readings:
    return msgspec.json.decode((folder / "readings.json").read_bytes(), type=Readings)
