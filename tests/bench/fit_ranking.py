"""Fit the weights of the advisor's ranking of files, and measure it on each repository left out in turn.

    python tests/bench/fit_ranking.py CLONES PLACES

CLONES holds bare clones as OWNER+NAME/repo. Each line of PLACES is {"repo", "base", "head"}: the project is indexed at
`base`, the subject of a later commit is a request, and the source files that it changed are the answer.
It needs scipy.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.project.ranking import WEIGHTS, score_files
from support.repositories import scanned

SOURCE = re.compile(r"(?i)(?!.*(test|spec)).*\.(py|tsx?|jsx?|go|rs|cs|vue|svelte|css)$")
UPKEEP = re.compile(r"(?i)review|lint|format|bump|release|feedback|revert")
MOST_REQUESTS = 25
CANDIDATES = 60
STEP = 0.01


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], capture_output=True).stdout.decode(errors="replace")


def requests(folder, span):
    log = git(folder, "log", "--reverse", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s", span)
    for commit in log.split("\0")[1:]:
        subject, *paths = commit.split("\n")
        changed, request = set(filter(SOURCE.match, paths)), re.sub(r"^\w+(\(.*?\))?!?: *|\(#\d+\)", "", subject)
        is_there = 1 <= len(changed) <= 3 and all((folder / path).exists() for path in changed)
        if is_there and len(request.split()) >= 5 and not UPKEEP.search(subject):
            yield request, changed


def example(project, request, changed):
    """For each candidate: its score with no weights, what each weight adds, and whether it is right."""

    def scores(weights, limit):
        return {each.path: each.score for each in score_files(request, project.index, project.contents, weights, limit)}

    # A score is linear in the weights, so a small step shows what each adds, and brings up nearly the same files.
    start = scores(WEIGHTS, CANDIDATES)
    stepped = [scores(WEIGHTS | {name: weight + STEP}, 4 * CANDIDATES) for name, weight in WEIGHTS.items()]
    table = np.tile([-1e3, *[0] * len(WEIGHTS), 0], (CANDIDATES, 1))
    for row, (path, score) in enumerate(start.items()):
        added = [(column.get(path, score) - score) / STEP for column in stepped]
        table[row] = [score - np.dot(added, list(WEIGHTS.values())), *added, path in changed]
    return table


def examples(clones, places):
    seen = set()
    for place in map(json.loads, places.read_text().splitlines()):
        with tempfile.TemporaryDirectory() as name:
            folder, clone = Path(name), (clones / place["repo"].replace("/", "+") / "repo").resolve()
            git(folder, "init", "-q")
            (folder / ".git/objects/info/alternates").write_text(f"{clone}/objects\n")
            git(folder, "checkout", "-q", "-b", "work", place["base"])
            project = scanned(folder)
            for request, changed in islice(requests(folder, f"{place['base']}..{place['head']}"), MOST_REQUESTS):
                if request not in seen:
                    seen.add(request)
                    yield place["repo"], example(project, request, changed)


def chances(tables, weights):
    return softmax(tables[..., 0] + tables[..., 1:-1] @ weights, axis=1)


def fit(tables):
    """The weights under which a right file is likeliest, with a little pull toward zero."""
    tables = tables[tables[..., -1].any(axis=1)]

    def loss(weights):
        return weights @ weights / 2 - np.log((chances(tables, weights) * tables[..., -1]).sum(axis=1) + 1e-12).sum()

    return minimize(loss, np.zeros(len(WEIGHTS)), method="L-BFGS-B").x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("places", type=Path)
    options = parser.parse_args()
    repos, tables = map(np.array, zip(*examples(options.clones, options.places), strict=True))
    found = np.zeros(tables.shape[:2])
    for repo in set(repos):
        found[repos == repo] = chances(tables[repos == repo], fit(tables[repos != repo]))
    right = np.take_along_axis(tables[..., -1], np.argsort(-found), axis=1)
    print("WEIGHTS =", dict(zip(WEIGHTS, fit(tables).round(2).tolist(), strict=True)))
    print(f"{len(repos)} requests in {len(set(repos))} repositories, each left out in turn")
    print(f"a right file first {right[:, 0].mean():.2f}, in the top three {right[:, :3].any(axis=1).mean():.2f}")


if __name__ == "__main__":
    main()
