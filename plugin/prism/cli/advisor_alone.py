"""`prism advisor` with no daemon to ask. It brings the project's index up to date itself."""

import time
from pathlib import Path

from prism.cli.output import complain
from prism.coach.advisor import advise
from prism.coach.conversation import Conversation
from prism.coach.recovery import recover_newest
from prism.config import Settings, load_settings
from prism.paths import Paths, claude_folder
from prism.project.exclusion import is_excluded
from prism.project.identity import find_root, is_everything
from prism.project.index_cache import IndexCache
from prism.project.lookup import Project
from prism.views.advisor import advice_json, advice_view, conversation_json, conversation_view
from prism.views.document import as_text

_READ_SECONDS = 20
_FILES_CHECKED_IN_NO_TIME = 5000


def answer(paths: Paths, prompt: str | None, *, as_json: bool) -> object:
    """The JSON or the text for a prompt or, with none, for the newest conversation's last."""
    settings = load_settings(paths)
    conversation = Conversation(_project(paths, settings), use_model=settings.coach_model)
    if prompt is not None:
        advice = advise(prompt, conversation, settings, estimate_tokens=not as_json)
        return advice_json(advice) if as_json else as_text(advice_view(advice))
    claude = claude_folder() if claude_folder() in paths.claude_folders else paths.claude
    recover_newest(claude / "projects", Path.cwd(), conversation)
    return conversation_json(conversation) if as_json else as_text(conversation_view(conversation))


def _project(paths: Paths, settings: Settings) -> Project:
    project, index_cache = Project(find_root(Path.cwd())), IndexCache.of(paths)
    if is_everything(project.root):
        return project
    if is_excluded(project.root, settings.exclude_projects):
        index_cache.remove(project.root)
        project.state = "excluded"
        return project
    loaded = index_cache.load(project.root)
    if not (loaded and len(loaded[0]) > _FILES_CHECKED_IN_NO_TIME and not loaded[0].is_due(project.root, time.time())):
        try:
            index_cache.refresh(project.root, _READ_SECONDS, settings.exclude_projects)
        except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
            complain(f"The project's index could not be written in {index_cache.folder}: {error}")
        loaded = index_cache.load(project.root)
    if loaded:
        project.use(*loaded)
    else:
        project.state = "failed"
    return project
