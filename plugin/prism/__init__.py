"""A prompt coach and session scorer for Claude Code. docs/python.md describes the names below."""

__version__ = "0.3.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from prism.coach.conversation import Conversation as Conversation
    from prism.coach.conversation import replay as replay
    from prism.coach.verdict import Verdict as Verdict
    from prism.errors import PrismError as PrismError
    from prism.lint.analysis import Analysis as Analysis
    from prism.lint.analysis import analyze as analyze
    from prism.scoring.heuristic import score_session as score_session
    from prism.scoring.result import Score as Score
    from prism.text.secrets import redact as redact
    from prism.transcript.reader import read_session as read_session
    from prism.transcript.session import Session as Session

_HOMES = {
    "Conversation": "coach.conversation",
    "replay": "coach.conversation",
    "Verdict": "coach.verdict",
    "PrismError": "errors",
    "Analysis": "lint.analysis",
    "analyze": "lint.analysis",
    "score_session": "scoring.heuristic",
    "Score": "scoring.result",
    "redact": "text.secrets",
    "read_session": "transcript.reader",
    "Session": "transcript.session",
}


def __getattr__(name: str) -> object:
    """Every process of Prism's imports this file, so a name costs nothing until it is used."""
    from importlib import import_module

    if name not in _HOMES:
        raise AttributeError(f"module 'prism' has no attribute {name!r}")
    return getattr(import_module(f"prism.{_HOMES[name]}"), name)
