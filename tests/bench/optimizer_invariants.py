"""Optimize every prompt in a folder of transcripts in every way, and show that nothing is lost.

    python tests/bench/optimizer_invariants.py FOLDER

Also counts the prompts on which the live hook would warn. Exits with 1 if an invariant is broken.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.lint.analysis import prompt_body
from prism.lint.live import warnings
from prism.text.parse import parse
from prism.transcript.reader import read_session
from support.invariants import CHOICES, check_optimization, check_parse


def prompts(folder):
    for file in sorted(folder.rglob("*.jsonl")):
        session = read_session(file)
        for turn in session.turns if session else ():
            if prompt_body(turn.prompt.text):
                yield f"{file} turn {turn.number}", turn.prompt.text


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    changed, refused, alerts = Counter(), Counter(), Counter()
    total = broken = 0
    for place, text in prompts(Path(sys.argv[1])):
        total += 1
        check_parse(text)
        alerts.update(alert.code for alert in warnings(parse(text)))
        for choice in CHOICES:
            name = " ".join(*choice.items())
            try:
                result = check_optimization(text, **choice)
            except AssertionError as error:
                broken += 1
                print(f"{place}, {name}: {error}")
                continue
            changed[name] += bool(result.changes)
            refused[name] += "mode" in choice and result.mode == "original"
    print(f"{total} prompts, {broken} broken invariants, live warnings: {dict(alerts) or 'none'}")
    for name in changed:
        print(f"  {name:18} changed {changed[name]:5}   refused by verification {refused[name]}")
    sys.exit(1 if broken or not total else 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, PRISM_HOME=home)
        main()
