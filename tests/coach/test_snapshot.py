"""The verdict on every written case, a line each, so that any change to the coach shows in a diff.

After a change that is meant, write the file again and read the diff: `python tests/coach/test_snapshot.py`.
"""

import sys
from pathlib import Path
from statistics import mean
from unittest import mock

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.coach.model.graph import Graph
from prism.coach.tips import WORDING
from support.labelled import CASES, converse, written_cases

SNAPSHOT = CASES / "verdicts.tsv"
# The network's outputs for every prompt of those cases, in order. Processors round differently, which would move a case
# that lies on a threshold. So verdicts are made from these, and the network is compared with them apart.
OUTPUTS = CASES / "outputs.npy"
ROUNDING = 0.2


def line_for(case):
    verdict = converse(*case.said).last
    pq = "-" if verdict.pq is None else f"{verdict.pq:.1f}"
    advised = next(iter(verdict.faults), "-")
    prompt = " ".join(case.said[-1].split())[:70].strip()
    return "\t".join((case.reason or "-", advised, verdict.tip.code if verdict.tip else "-", verdict.kind, pq, prompt))


def network_outputs():
    run, outputs = Graph.run, []

    def noted(*given):
        outputs.append(run(*given))
        return outputs[-1]

    with mock.patch.object(Graph, "run", noted):
        for case in written_cases():
            converse(*case.said)
    return np.array(outputs, np.float16)


def lines_from(outputs):
    with mock.patch.object(Graph, "run", side_effect=outputs.tolist()):
        return list(map(line_for, written_cases()))


def test_the_record_shows_a_coach_that_tells_weak_prompts_from_their_twins():
    rows = [line.split("\t") for line in SNAPSHOT.read_text(encoding="utf-8").splitlines()[1:]]
    assert mean(tip in WORDING for wanted, tip, *_ in rows if wanted != "-") >= 0.85
    assert mean(tip in WORDING for wanted, tip, *_ in rows if wanted == "-") <= 0.05


def test_no_written_case_has_changed_its_verdict():
    assert lines_from(np.load(OUTPUTS)) == SNAPSHOT.read_text(encoding="utf-8").splitlines()[1:]


def test_the_network_reads_every_case_as_it_did():
    assert np.abs(network_outputs() - np.load(OUTPUTS)).mean(axis=1).max() <= ROUNDING


if __name__ == "__main__":
    np.save(OUTPUTS, outputs := network_outputs())
    SNAPSHOT.write_text(
        "\n".join(["wanted\tadvised\ttip\tkind\tpq\tprompt", *lines_from(outputs), ""]), encoding="utf-8"
    )
