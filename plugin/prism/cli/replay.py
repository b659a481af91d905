"""`prism replay`: the coach and the heuristic scorer over transcripts, with no daemon, database or network."""

from pathlib import Path

from prism.cli.output import JsonFlag, complain, say, say_json
from prism.coach.conversation import replay
from prism.config import Settings, load_settings
from prism.errors import InputError
from prism.ingest.account import costs_of
from prism.project import mounts
from prism.scoring.adjustments import find_claude_md
from prism.scoring.heuristic import score_session
from prism.text.plural import plural
from prism.transcript.forks import Ledger
from prism.transcript.reader import read_session
from prism.views.document import as_text
from prism.views.replay import Replay, replay_json, replay_view


def command(*files: Path, json: JsonFlag = False) -> int:
    """Run the coach and the heuristic scorer over transcripts. Nothing is stored or sent.

    Parameters
    ----------
    files
        Transcripts, from `projects/` in Claude Code's folder. Tokens that a fork shares with another are counted once.
    """
    if not files:
        raise InputError("Name at least one transcript: prism replay ~/.claude/projects/FOLDER/SESSION.jsonl")
    status, ledger, settings = 0, Ledger(), load_settings()
    replays: list[tuple[Path, Replay | None]] = []
    for file in files:
        try:
            replays.append((file, _replay(file, ledger, settings)))
        except InputError as error:
            complain(str(error))
            status = 2
    for number, (file, replayed) in enumerate(replays):
        share = ledger.share(file)
        if json:
            say_json(replay_json(file, replayed, share))
        else:
            say(("\n" if number else "") + as_text(replay_view(file, replayed, share)))
    return status


def _replay(file: Path, ledger: Ledger, settings: Settings) -> Replay | None:
    if (session := read_session(file)) is None:
        return None
    if session.skipped_lines:
        complain(f"{file}: skipped {plural(session.skipped_lines, 'damaged line')}.")
    ledger.enter(file, session)
    verdicts = replay(session, settings.coach_model)
    has_claude_md = find_claude_md(session.cwd) if mounts.answers(session.cwd) else None
    score = score_session(session, verdicts, has_claude_md, costs_of(session, settings.prices))
    return Replay(session.id, tuple(turn.prompt for turn in session.turns), verdicts, score)
