"""The state of the databases, for `prism doctor`."""

from dataclasses import dataclass

from prism.config import Settings
from prism.errors import PrismError
from prism.paths import Paths
from prism.project import mounts
from prism.store import history, outbox, queue, spending, team
from prism.store.connection import connect, is_set_up


@dataclass(frozen=True)
class Health:
    sessions: int = 0
    waiting: int = 0
    """Transcripts that have yet to be scored."""
    waiting_for_model: int = 0
    set_aside: tuple[str, ...] = ()
    """For each transcript that could not be scored, its path and why. `prism import` tries them again."""
    spent_today_usd: float = 0
    outbox: int = 0
    unanswering: tuple[str, ...] = ()
    """Projects whose folders lie on a dead mount. Their sessions are scored without a look at them."""


def health(paths: Paths, settings: Settings) -> Health:
    """Raises `DatabaseError`, with the remedy. An embedded database that has not been made yet stays unmade."""
    if not is_set_up(paths, settings):
        return Health()
    with connect(paths, settings) as database:
        return Health(
            sessions=history.extent(database).sessions,
            waiting=queue.backlog(database).to_score,
            waiting_for_model=queue.waiting(database, "judge"),
            set_aside=tuple(job.problem or "" for job in queue.set_aside(database)),
            spent_today_usd=spending.spent_today(database),
            outbox=outbox.size(database),
            unanswering=tuple(sorted(mounts.unanswering({row["home"] for row in database.rows("homes.known")}))),
        )


def team_problem(settings: Settings) -> str | None:
    """Why the team's database cannot be used, with the remedy."""
    try:
        with team.as_member(settings.team_url):
            return None
    except PrismError as error:
        return str(error)
