"""Small projects on disk, with a history where a test needs one."""

import subprocess

from prism.project.contents import Contents
from prism.project.identity import find_root
from prism.project.index import Index
from prism.project.lookup import Project
from prism.project.survey import Notes, survey


def write(root, files):
    """`files` maps a path to its text, or to None to delete it."""
    for name, text in files.items():
        file = root / name
        if text is None:
            file.unlink()
            while not any((file := file.parent).iterdir()):
                file.rmdir()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
    return root


def git(root, *arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", "-C", root, *who, *arguments], check=True, capture_output=True)


def commit(root, files):
    write(root, files)
    if not (root / ".git").exists():
        git(root, "init", "-q")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Change")
    return root


def scanned(folder):
    """The project that holds a folder, indexed in memory."""
    project, contents = Project(find_root(folder)), Contents()
    project.use(survey(project.root, Index(), contents, Notes()), contents)
    return project
