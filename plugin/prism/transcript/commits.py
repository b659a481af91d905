"""Whether a command of git, gh or jj commits or publishes work, and whether it skips the hooks."""

from collections.abc import Sequence

from prism.transcript.events import Commit

_VALUED = {
    *("--message", "--file", "--author", "--date", "--reuse-message", "--reedit-message", "--fixup", "--squash"),
    *("--trailer", "--template", "--title", "--body", "--repo", "--git-dir", "--work-tree", "--push-option"),
}
_VALUED_LETTERS = "mFCctoRb"
_OPTIONALLY_VALUED_LETTERS = {"commit": "uS"}
_ONLY_SHOWS = {"commit": {"--dry-run", "--short", "--porcelain", "--long"}, "push": {"--dry-run", "-n"}}


def commit_of(words: Sequence[str]) -> Commit | None:
    flags, operands = _read(words[1:])
    if operands[:1] not in (["commit"], ["push"]) and operands[:2] not in (["pr", "create"], ["pr", "merge"]):
        return None
    if flags & {"--help", "-h", *_ONLY_SHOWS.get(operands[0], ["--dry-run"])}:
        return None
    return Commit(skips_hooks="--no-verify" in flags or ("-n" in flags and operands[0] == "commit"))


def _read(words: Sequence[str]) -> tuple[set[str], list[str]]:
    """Letters that stand together are flags of their own, up to one that takes a value. A value is neither."""
    flags, operands, rest = set[str](), list[str](), iter(words)
    for word in rest:
        if word == "--":
            break
        if word.startswith("--"):
            flags.add(word.partition("=")[0])
            if word in _VALUED:
                next(rest, None)
        elif word.startswith("-"):
            task = operands[0] if operands else ""
            for at, letter in enumerate(word[1:], 2):
                flags.add(f"-{letter}")
                if letter in _VALUED_LETTERS and (task, letter) != ("commit", "o"):
                    if at == len(word):
                        next(rest, None)
                    break
                if letter in _OPTIONALLY_VALUED_LETTERS.get(task, ""):
                    break
        else:
            operands.append(word)
    return flags, operands
