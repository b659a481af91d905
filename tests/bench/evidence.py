"""Whether the evidence holds on real transcripts, and how many get a note.

    python tests/bench/evidence.py FOLDER... [--notes]

It reads every transcript under the folders, and exits with 1 if a record, its notes and its session disagree. Each
session is scored by the heuristic, and as if by a model that gave no note.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.coach.conversation import replay
from prism.ingest.account import costs_of
from prism.judge.answer import Answer, score_of
from prism.scoring.heuristic import score_session
from prism.transcript.reader import read_session
from support.evidence import breaches
from support.judge_api import answer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--notes", action="store_true", help="print each note")
    options = parser.parse_args()
    files = [file for folder in options.folders for file in sorted(folder.rglob("*.jsonl"))]
    scores, broken = [], 0
    for file in files:
        if "subagents" in file.parts or not (session := read_session(file)):
            continue
        verdicts = replay(session)
        scores.append(score := score_session(session, verdicts, None, costs_of(session, ())))
        by_model = score_of(Answer.model_validate(answer(notes=[])), session, verdicts, None)
        for breach in breaches(session, score) + breaches(session, by_model):
            broken += 1
            print(f"{file}: {breach}")
        for note in score.notes if options.notes else ():
            print(f"{file.name} {note.kind}: {note.text}\n    “{note.quote}”\n    Better: {note.better}")
    notes = [note for score in scores for note in score.notes]
    examples = sum(len(reason.examples) for score in scores for found in score.reasons.values() for reason in found)
    print(f"{len(scores)} sessions, {examples} examples, {broken} breaches")
    print(f"{sum(bool(score.notes) for score in scores)} sessions have a note:", Counter(note.kind for note in notes))
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
