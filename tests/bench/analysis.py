"""The engine's speed: a warm analysis, its growth with size, and the live checks on a large paste.

    python tests/bench/analysis.py

Times are this process's CPU time, so a busy machine disturbs them less. Exits with 1 if a target is missed.
"""

import gc
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.frameworks.scoring import fit
from prism.lint.analysis import analyze
from prism.lint.live import warnings
from prism.text.parse import parse
from prism.text.prices import DEFAULT_MODEL
from support.hostile import HOSTILE, repeated

SENTENCES = (
    "You are a careful reviewer of {} code for the {} team.",
    "Please summarize the {} changes in {} as a table.",
    "We currently run `{}` against the {} database, and it is really slow.",
    "Don't rename {}, and try to keep {} short.",
    '\n\n- Explain why "{}" fails in {}, with at most 3 bullet points.\n\n',
    "If {} is missing, then ask about {} before you write anything.",
    "\n```python\ndef {}():\n    return {}\n```\n",
)
NOUNS = "billing search orders cache export login audit mobile queue invoice report schema"


def ordinary(size):
    chance, text = random.Random(1), ""
    while len(text) < size:
        text += chance.choice(SENTENCES).format(*chance.sample(NOUNS.split(), 2)) + " "
    return text[:size]


def log(size):
    lines = (
        f'2026-03-01 12:00:{n % 60:02} INFO user {n} "GET /orders/{n}" token=None took {n % 97} ms'
        for n in range(size // 60)
    )
    return "Why is this slow?\n\n" + "\n".join(lines)[:size]


def full_analysis(text):
    parsed = parse(text)
    analyze(parsed, model=DEFAULT_MODEL)
    fit(parsed)


def live(text):
    warnings(parse(text))


def milliseconds(work, texts, runs):
    """The median for each text, warm, with the texts taking turns."""
    times = [[] for _ in texts]
    for _ in range(runs + 1):
        for text, taken in zip(texts, times, strict=True):
            gc.collect()
            start = time.process_time()
            work(text)
            taken.append(1000 * (time.process_time() - start))
    return [statistics.median(taken[1:]) for taken in times]


def main():
    accuracy = analyze("a", model=DEFAULT_MODEL).tokens.accuracy
    (warm,) = milliseconds(full_analysis, [ordinary(2048)], 50)
    print(f"full analysis of 2 KB: {warm:.1f} ms (target 10; tokens {accuracy})\n")
    print(f"{'text':24}{'10 KB':>9}{'100 KB':>9}{'ratio':>7}{'live, 1 MB':>12}   (ms; targets: ratio 12, live 40)")
    makers = {"ordinary": ordinary, "log": log} | {
        name: lambda size, unit=unit: repeated(unit, size) for name, unit in HOSTILE.items()
    }
    missed = warm > 10
    for name, make in makers.items():
        small, large = milliseconds(full_analysis, [make(10_000), make(100_000)], 5)
        (paste,) = milliseconds(live, [make(1_000_000)], 3)
        print(f"{name:24}{small:9.1f}{large:9.1f}{large / small:7.1f}{paste:12.1f}")
        missed |= large > 12 * small or paste > 40
    sys.exit(missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, PRISM_HOME=home)
        if "TESTS_CACHE" in os.environ:
            os.environ["TIKTOKEN_CACHE_DIR"] = str(Path(os.environ["TESTS_CACHE"], "tiktoken"))
        main()
