"""`prism import`."""

import os
import sys
from pathlib import Path

from prism.actions.opening import note_opening
from prism.cli.output import JsonFlag, complain, say, say_json
from prism.cli.terminal import confirm, progress_bar
from prism.config import load_settings
from prism.errors import DatabaseError, InputError
from prism.ingest import policy
from prism.ingest.importing import Import
from prism.paths import settle_paths
from prism.views.importing import STAGES, imported_json, imported_text, judged_json, judged_text, quote_json, quote_text


def command(
    *path: Path,
    llm: bool = False,
    estimate: bool = False,
    yes: bool = False,
    restore: bool = False,
    json: JsonFlag = False,
) -> int:
    """Read past transcripts into the database, and then score them. Exits with 1 if any had to be set aside.

    Parameters
    ----------
    path
        Transcripts, or folders to search for them. Without any, all of Claude Code's.
    llm
        Then send the sessions to the model, within the daily budget. An estimate comes first.
    estimate
        Show what --llm would cost, and send nothing.
    yes
        Do not ask before sending.
    restore
        Also store sessions that `prism forget` removed.
    """

    def tell(text: str) -> None:
        print(text, file=sys.stderr) if json else say(text)
        sys.stdout.flush()

    paths = settle_paths()
    settings = load_settings(paths)
    given = [Path(os.path.expanduser(each)) for each in path]  # noqa: PTH111 - Path's raises on an unknown user
    places = given or [each for each in paths.transcript_folders if each.exists()]
    job = Import(paths, settings, places)
    with progress_bar(STAGES) as progress:
        imported = job.score(progress, restore=restore)
    note_opening(paths, settings)
    if path and not imported.transcripts:
        raise InputError(f"There are no transcripts (*.jsonl) in {', '.join(map(str, path))}.")
    for problem in (*imported.warnings, *imported.problems):
        complain(problem)
    if not json:
        tell(
            imported_text(imported) if imported.transcripts else f"There are no transcripts in {paths.transcripts} yet."
        )
    result = imported_json(imported)

    if llm and not estimate and (obstacle := policy.obstacle(settings)):
        complain(f"Nothing was sent: {obstacle}. With ANTHROPIC_API_KEY set, run `prism config set llm api`.")
    elif llm or estimate:
        result["estimate"] = quote_json(quote := job.quote())
        tell(quote_text(quote))
        if not estimate and (yes or not quote.sessions or confirm("Send them?")):
            with progress_bar(STAGES) as progress:
                result["llm"] = judged_json(judged := job.judge(progress))
            tell(judged_text(judged))
    if settings.team_url:
        try:
            result["sent_to_team"] = job.share()
        except DatabaseError as error:
            complain(f"{error} The scores wait, and are sent later.")
    if json:
        say_json(result)
    return 1 if imported.problems else 0
