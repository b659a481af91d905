"""Where the money went, as `prism score` shows it."""

from collections.abc import Mapping

from prism.spend.totals import Spend
from prism.store.rows import SessionRow
from prism.views.document import Document, Heading, Paragraph, Verbatim
from prism.views.periods import day
from prism.views.savings import dollars
from prism.views.score.parts import folder_name, project_name

_WEEKS = 4
_LISTED = 3


def spend_json(spend: Spend) -> dict[str, object]:
    def listed(name: str, sums: Mapping[str, float]) -> list[dict[str, object]]:
        return [{name: key or None, "usd": usd} for key, usd in sums.items()]

    return {
        "total_usd": spend.total_usd,
        "estimated_usd": spend.estimated_usd,
        "unpriced_tokens": spend.unpriced_tokens,
        "long_context_usd": spend.long_context_usd,
        "long_context_share": spend.share(spend.long_context_usd),
        "cache_rewrite_usd": spend.rewritten_usd,
        "cache_rewrite_share": spend.share(spend.rewritten_usd),
        "by_week": listed("week", spend.by_week),
        "by_model": listed("model", spend.by_model),
        "by_project": listed("project", spend.by_project),
        "costliest": listed("session_id", spend.costliest),
    }


def spend_view(spend: Spend, sessions: Mapping[str, SessionRow]) -> Document:
    if not (spend.total_usd or spend.unpriced_tokens):
        return []

    def about(name: str) -> str:
        row = sessions.get(name)
        return f"{name[:8]} {day(row.ended_at)} {project_name(row)}" if row else name[:8]

    tables = {
        "Week of": list(spend.by_week.items())[-_WEEKS:],
        "Model": [(model or "not recorded", usd) for model, usd in spend.by_model.items()][:_LISTED],
        "Project": [(folder_name(home), usd) for home, usd in spend.by_project.items()][:_LISTED],
        "Session": [(about(name), usd) for name, usd in spend.costliest.items()][:_LISTED],
    }
    lines = [
        f"{'' if at else title:8} {label[:40]:40} {dollars(usd):>10} {spend.share(usd):4.0%}"
        for title, rows in tables.items()
        for at, (label, usd) in enumerate(rows)
    ]
    gaps = {
        f"{dollars(spend.estimated_usd)} of the total is an estimate.": spend.estimated_usd >= 0.005,
        f"{spend.unpriced_tokens:,} tokens have no known price: the `prices` setting gives them one.": (
            spend.unpriced_tokens
        ),
    }
    remarks: Document = [Paragraph(text) for text, applies in gaps.items() if applies]
    return (
        [Heading("Spend by week, model, project and session"), Verbatim(tuple(lines)), *remarks] if lines else remarks
    )
