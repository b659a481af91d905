"""python -m training.coach CORPUS: fit the model once for each round, and keep its readings of the prompts left out."""

import argparse
from pathlib import Path

import torch
from huggingface_hub import snapshot_download

from prism.coach.model.encoding import Encoder
from training.coach import readings
from training.coach.examples import ROUNDS, Example, as_in, real_examples
from training.coach.export import export
from training.coach.fit import STAGES, fit
from training.coach.network import BASE, BASE_FILES, BASE_REVISION, Network
from training.coach.vocabulary import prune
from training.coach.written import written_examples


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.coach", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the labelled folder")
    parser.add_argument("--work", type=Path, default=readings.WORK, help="where each round's files are kept")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bf16", action="store_true", help="twice as fast, on a processor that has bfloat16")
    parser.add_argument("--rounds", nargs="+", choices=ROUNDS, default=ROUNDS, help="to share them among processes")
    options = parser.parse_args()
    for name in ("wide.jsonl.xz", "prompts.jsonl", "cases.jsonl"):
        if not (options.corpus / name).is_file():
            parser.error(f"{options.corpus} has no {name}. training/README.md says what a corpus holds.")
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    everyone = real_examples(options.corpus)
    for name in options.rounds:
        real = as_in(name, everyone)
        written = written_examples(options.corpus, real)
        _train(real, written, options.work / name, options.bf16)
        readings.save(options.work / name, [e for e in (*real, *written) if e.part != "fit" and e.source != "written"])


def _train(real: list[Example], written: list[Example], work: Path, bf16: bool) -> None:
    base, folder = Path(snapshot_download(BASE, revision=BASE_REVISION, allow_patterns=BASE_FILES)), work / "weights"
    prune(base, real, folder)
    torch.manual_seed(0)
    network, encoder = Network(), Encoder(folder)
    network.start_from(base)
    for stage in STAGES:
        average = fit(network, encoder, [*real, *written], stage, work, bf16)
    export(average, folder)


if __name__ == "__main__":
    main()
