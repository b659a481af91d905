"""The daemon's indexes of projects, under the settings as they are now."""

from prism.coach.projects import Projects
from prism.paths import Paths
from prism.project.index_cache import IndexCache
from prismd.current import CurrentSettings


def open_projects(paths: Paths, current: CurrentSettings) -> Projects:
    def excluded() -> tuple[str, ...]:
        """A broken settings file may have been meant to exclude any project."""
        settings = current.if_sound()
        return settings.exclude_projects if settings else ("*",)

    return Projects(IndexCache.of(paths), excluded)
