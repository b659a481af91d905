"""What the coach knows of a project: its files and their names, its languages and its test command."""

from prism.coach.project.lookup import Project, as_path

__all__ = ["Project", "as_path"]
