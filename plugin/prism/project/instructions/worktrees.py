"""The main checkout behind a folder, from which the client takes some things even in a linked worktree."""

import os
from pathlib import Path

from prism.project.identity import find_root, locate


def main_checkout(folder: Path) -> Path | None:
    """None unless `folder` is in a linked worktree. A bare repository has no checkout."""
    if not os.path.isfile(find_root(folder) / ".git"):  # noqa: PTH113 - Path's raises where the way is barred
        return None
    main = Path(locate(str(folder)).project)
    return main if os.path.isdir(main / ".git") else None  # noqa: PTH112
