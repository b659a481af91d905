"""The team's database: its administration, what a developer sends to it, and the figures that it gives back."""

import re
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import asdict

from prism.errors import DatabaseError, SettingsError
from prism.scoring.rubric import DIMENSIONS, METRICS, dimension_scores
from prism.store.connection import connect_to
from prism.store.database import Database, as_json
from prism.store.migrate import TEAM, migrate, version
from prism.store.rows import SessionRow

_NAME = "The team's database"
_ANTI_PATTERN = "anti_pattern:"
# Later versions change only how the server keeps its sums, so developers need not wait for their administrator.
_OLDEST_USABLE_VERSION = 1


class Member(Struct, frozen=True):
    org_id: str
    developer_id: str


class Figures(Struct, frozen=True):
    """Means over sessions."""

    sessions: int
    composite: float | None
    dimensions: dict[str, float | None]
    metrics: dict[str, float | None]
    anti_patterns: dict[str, int]
    """In how many sessions each was seen, the commonest first."""


class TeamPeriod(Struct, frozen=True):
    first_day: date
    last_day: date
    developers: int
    """At least this many worked in it."""
    sessions: int
    composite: float


class TeamFigures(Struct, frozen=True):
    member: Member
    team: Figures
    """Over `periods`, of which there are none until three developers have sent scores."""
    own: Figures
    """From the start of the first period."""
    periods: tuple[TeamPeriod, ...]


class _Sum(Struct, frozen=True):
    figure: str
    total: float
    count: int
    first_day: date
    last_day: date


@contextmanager
def as_administrator(url: str) -> Iterator[Database]:
    """Makes the schema, or brings it up to date."""
    with connect_to(url, _NAME, "team_url") as database:
        if version(database, TEAM) and not database.value("team.is_administrator"):
            raise DatabaseError("This needs the role that ran `prism team init`. Give its URL in --url.")
        migrate(database, TEAM)
        yield database


@contextmanager
def as_member(url: str) -> Iterator[tuple[Database, Member]]:
    """The role decides who the caller is, whatever their settings say."""
    if not url:
        raise SettingsError("No team is set up: `team_url` is empty. `prism team add` gives each developer theirs.")
    with connect_to(url, _NAME, "team_url") as database:
        if version(database, TEAM) < _OLDEST_USABLE_VERSION:
            raise DatabaseError(f"{_NAME} is not ready for this Prism. Its administrator must run `prism team init`.")
        if (member := database.one(Member, "team.whoami")) is None:
            raise DatabaseError("The role in `team_url` is not a developer's. `prism team add` makes one.")
        yield database, member


def add_member(database: Database, member: Member) -> tuple[str, str]:
    """The role and its new password. The server's log may keep what it gets, so it gets a hash if it takes one."""
    password = secrets.token_hex(20)
    verifier = database.connection.pgconn.encrypt_password(password.encode(), b"", b"scram-sha-256").decode()
    names = {"org": member.org_id, "developer": member.developer_id}
    try:
        return database.value("team.add_member", **names, verifier=verifier), password
    except DatabaseError as error:
        if not re.search("plain ?text", str(error), re.IGNORECASE):  # as Neon asks
            raise
    return database.value("team.add_member", **names, verifier=password), password


def remove_member(database: Database, member: Member, *, with_scores: bool) -> bool:
    """False if there is no such developer."""
    values = {"org": member.org_id, "developer": member.developer_id, "with_scores": with_scores}
    return bool(database.value("team.remove_member", **values))


def members(database: Database) -> list[Member]:
    return database.all(Member, "team.members")


def take_turn(database: Database, member: Member) -> None:
    """Wait for this developer's other senders, and hold them off until the transaction ends."""
    database.run("team.take_turn", **asdict(member))


def save(database: Database, member: Member, sessions: Sequence[SessionRow], *, with_text: bool) -> None:
    database.run("team.save", rows=as_json([asdict(member) | _shared(each, with_text) for each in sessions]))


def delete(database: Database, member: Member, sessions: Sequence[str]) -> None:
    database.run("team.delete", **asdict(member), sessions=list(sessions))


def figures(database: Database, member: Member, since: datetime | None) -> TeamFigures:
    sums = database.all(_Sum, "team.org_figures", since=since)
    developers = {each.first_day: each.count for each in sums if each.figure == "developers"}
    periods = tuple(
        TeamPeriod(
            each.first_day, each.last_day, developers[each.first_day], each.count, round(each.total / each.count, 2)
        )
        for each in sums
        if each.figure == "composite"
    )
    counts: Counter[str] = Counter()
    totals: dict[str, float] = {}
    for each in sums:
        counts[each.figure] += each.count
        totals[each.figure] = totals.get(each.figure, 0) + each.total
    means = {figure: total / counts[figure] for figure, total in totals.items()}
    seen = {name.removeprefix(_ANTI_PATTERN): n for name, n in counts.items() if name.startswith(_ANTI_PATTERN)}
    start = datetime.combine(periods[0].first_day, time.min, UTC) if periods else since
    return TeamFigures(
        member, _figures(counts["composite"], means, seen), own_figures(database, member, start), periods
    )


def own_figures(database: Database, member: Member, since: datetime | None) -> Figures:
    (row,) = database.rows("team.own_figures", **asdict(member), since=since)
    return _figures(row["sessions"], row, Counter(name for names in row["anti_patterns"] for name in names))


def _shared(session: SessionRow, with_text: bool) -> dict[str, object]:
    """Everything of a session that leaves the developer's machine."""
    plain = ("session_id", "ended_at", "turns", "composite", "method", "scorer_version", "anti_patterns")
    dimensions = {code.lower(): score for code, score in dimension_scores(session.metrics).items()}
    text = {"project": PurePath(session.project).name, "coaching_notes": session.coaching_notes} if with_text else {}
    return {**{name: getattr(session, name) for name in plain}, **session.metrics, **dimensions, **text}


def _figures(sessions: int, means: Mapping[str, float | None], anti_patterns: Mapping[str, int]) -> Figures:
    def mean(figure: str) -> float | None:
        return None if (value := means.get(figure)) is None else round(value, 2)

    return Figures(
        sessions=sessions,
        composite=mean("composite"),
        dimensions={dimension.code: mean(dimension.code.lower()) for dimension in DIMENSIONS},
        metrics={name: mean(name) for name in METRICS},
        anti_patterns=dict(sorted(anti_patterns.items(), key=lambda seen: (-seen[1], seen[0]))),
    )
