"""python -m training.coach CORPUS: split, fit, export, calibrate, evaluate, and fill in the model card."""

import argparse
import re
import shutil
from pathlib import Path

import torch
from huggingface_hub import snapshot_download

from prism.coach.model.encoding import Encoder
from prism.coach.model.runtime import WEIGHTS, Model
from training.coach import evaluate
from training.coach.calibrate import calibrate
from training.coach.examples import Example, real_examples
from training.coach.export import export
from training.coach.fit import STAGES, fit
from training.coach.network import BASE, BASE_FILES, BASE_REVISION, Network
from training.coach.vocabulary import prune
from training.coach.written import written_examples

_ROOT = Path(__file__).parents[2]
_CARD = _ROOT / "docs" / "model.md"
_FIGURES = re.compile(r"(?s)(?<=<!-- figures -->\n).*(?=<!-- /figures -->)")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.coach", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the labelled folder")
    parser.add_argument("--work", type=Path, default=_ROOT / "training" / "work", help="where checkpoints are kept")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--measure", action="store_true", help="train nothing: only measure the shipped weights")
    options = parser.parse_args()
    for name in ("wide.jsonl.xz", "prompts.jsonl", "cases.jsonl"):
        if not (options.corpus / name).is_file():
            parser.error(f"{options.corpus} has no {name}. training/README.md says what a corpus holds.")
    real = real_examples(options.corpus)
    written = written_examples(options.corpus, real)
    if not options.measure:
        torch.set_num_threads(options.threads)
        torch.set_flush_denormal(True)
        _train(real, written, options.work)
    model, everything = Model(WEIGHTS), [*real, *written]
    table = evaluate.table(
        {name: evaluate.figures(evaluate.opinions(model, everything, *which)) for name, which in evaluate.SETS.items()}
    )
    print(table)
    _CARD.write_text(_FIGURES.sub(lambda _: table, _CARD.read_text(encoding="utf-8")), encoding="utf-8")


def _train(real: list[Example], written: list[Example], work: Path) -> None:
    base, folder = Path(snapshot_download(BASE, revision=BASE_REVISION, allow_patterns=BASE_FILES)), work / "weights"
    prune(base, real, folder)
    torch.manual_seed(0)
    network, encoder = Network(), Encoder(folder)
    network.start_from(base)
    for stage in STAGES:
        average = fit(network, encoder, [*real, *written], stage, work)
    export(average, folder)
    calibrate(real, folder)
    shutil.copytree(folder, WEIGHTS, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
