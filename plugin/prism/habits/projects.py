"""The project that a session's folder belongs to. Its subfolders and worktrees share one CLAUDE.md."""

import re
from contextlib import suppress
from pathlib import Path

# A worktree is deleted when its work is done, and then only its path tells whose it was.
_WORKTREE = re.compile(r"(.+?)/(?:\.claude/|\.)worktrees/.+|(.+/(?:worktrees|conductor/workspaces)/[^/]+)/.+")
_GIT_LINK = re.compile(r"gitdir: (.+)/\.git/worktrees/[^/]+")


def project_of(cwd: str) -> str:
    folder = Path(cwd)
    with suppress(OSError, ValueError):
        for above in (folder, *folder.parents) if folder.is_absolute() and folder.is_dir() else ():
            # A home folder kept in git holds many projects.
            if above != folder and above == Path.home():
                break
            git = above / ".git"
            if git.is_file() and (link := _GIT_LINK.match(git.read_text(encoding="utf-8"))):
                return str((above / link[1]).resolve())
            if git.exists():
                return str(above)
    worktree = _WORKTREE.fullmatch(cwd)
    return worktree[1] or worktree[2] if worktree else cwd
