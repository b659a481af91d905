"""Progress bars and questions. Both go to standard error, and only where a person is watching."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager


@contextmanager
def progress_bar(labels: Mapping[str, str]) -> Iterator[Callable[[str, int, int], None]]:
    """One line, which starts afresh with each stage."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("{task.description}", BarColumn(20), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Starting", total=None)
        yield lambda stage, done, total: progress.update(
            task, description=labels[stage], completed=min(done, total), total=total
        )


def confirm(question: str) -> bool:
    """In a script there is nobody to ask, and the command line is the answer."""
    if not sys.stdin.isatty():
        return True
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
