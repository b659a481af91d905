"""The exported network, on ONNX Runtime."""

import os
from pathlib import Path

# Unless this is set before it is imported, ONNX Runtime stores a device id and reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime

from prism.coach.model.encoding import Encoder
from prism.coach.model.scene import Scene
from prism.transcript.events import Prompt

_ERRORS_ONLY = 3


class Graph:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = _ERRORS_ONLY
        options.enable_mem_pattern = False  # it keeps memory for every length of input that it has seen
        self._session = onnxruntime.InferenceSession(folder / "network.onnx", options, ["CPUExecutionProvider"])
        self._encoder = Encoder(folder)

    def run(self, prompt: Prompt, scene: Scene) -> list[float]:
        tokens, speakers, facts = self._encoder.encode(prompt, scene)
        inputs = {
            "vectors": self._encoder.vectors(tokens),
            "speakers": np.array(speakers, np.int64),
            "facts": np.array([facts], np.float32),
        }
        outputs: list[float] = self._session.run(None, inputs)[0][0].tolist()
        return outputs
