"""Sessions in a table: the latest, those with the lowest scores, and the costliest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from prism.store.history import Period
from prism.store.queue import Backlog
from prism.store.rows import SessionRow
from prism.text.plural import plural
from prism.views import periods, shapes
from prism.views.backlog import backlog_view
from prism.views.document import Document, Heading, Paragraph, Verbatim
from prism.views.savings import dollars
from prism.views.score.parts import project_name

Order = Literal["latest", "worst", "costliest"]

_TITLES: dict[Order, str] = {"latest": "Latest sessions", "worst": "Lowest scores", "costliest": "Costliest sessions"}
_KEYS: dict[Order, Callable[[SessionRow], float]] = {
    "latest": lambda session: -session.ended_at.timestamp(),
    "worst": lambda session: session.composite,
    "costliest": lambda session: -(session.cost_usd or 0),
}
_MOST = 20


@dataclass(frozen=True)
class Listing:
    order: Order
    period: Period
    sessions: Sequence[SessionRow] = ()
    latest: datetime | None = None
    backlog: Backlog = Backlog()  # noqa: RUF009 - it is frozen

    def json(self) -> dict[str, object]:
        sessions = list(map(shapes.session, ordered(self.sessions, self.order)))
        return {"days": self.period.days, "sessions": sessions, "waiting": self.backlog.to_score}

    def view(self) -> Document:
        progress = backlog_view(self.backlog)
        if not self.sessions:
            return progress or [Paragraph(periods.nothing(self.period.days, self.latest))]
        period = f"the last {plural(self.period.days, 'day')}" if self.period.days else "your whole history"
        return progress + table(self.sessions, self.order, _MOST, f"of {len(self.sessions):,} in {period}")


def ordered(sessions: Sequence[SessionRow], order: Order, most: int = _MOST) -> list[SessionRow]:
    return sorted(sessions, key=_KEYS[order])[:most]


def table(sessions: Sequence[SessionRow], order: Order, most: int, remark: str) -> Document:
    return [Heading(f"{_TITLES[order]} ({remark})"), Verbatim(tuple(map(_line, ordered(sessions, order, most))))]


def _line(session: SessionRow) -> str:
    cost = "-" if session.cost_usd is None else dollars(session.cost_usd)
    start = f"{session.session_id[:8]:8}  {periods.day(session.ended_at)}  {session.composite:4.1f}"
    return f"{start}  {session.method:9}  {plural(session.turns, 'turn'):>9} {cost:>9}  {project_name(session)[:20]}"
