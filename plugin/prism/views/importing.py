"""What `prism import` says."""

from prism.ingest.importing import Imported, Judged, Quote
from prism.text.plural import plural

STAGES = {"read": "Reading spend and fixes", "score": "Spend and fixes are ready. Scoring", "judge": "Asking the model"}


def imported_text(done: Imported) -> str:
    counts = {
        "scored": done.scored,
        "unchanged": done.unchanged,
        "with no request": done.no_request,
        "with a fuller copy already stored": done.duplicates,
        "left out (forgotten, excluded or past retention)": done.left_out,
        "set aside": len(done.problems),
    }
    parts = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return f"{plural(done.transcripts, 'transcript')}: {parts}." + (" See `prism score`." if done.scored else "")


def quote_text(quote: Quote) -> str:
    if not quote.sessions:
        return "Estimate: $0.00, as none of these sessions is due for the model."
    beyond = " The rest waits for a day whose budget has room." if quote.likely_usd > quote.budget_left_usd else ""
    return (
        f"Estimate: sending {plural(quote.sessions, 'session')} to the model ({quote.input_tokens:,} tokens, secrets "
        f"removed) costs about ${quote.likely_usd:.2f}, and ${quote.most_usd:.2f} at most. "
        f"${quote.budget_left_usd:.2f} of today's budget is left.{beyond}"
    )


def judged_text(judged: Judged) -> str:
    lines = [
        f"The model's score stands for {plural(judged.by_model, 'session')}. This run cost ${judged.cost_usd:.2f}."
    ]
    lines += [f"Heuristic score for {plural(count, 'session')}: {why}." for why, count in judged.fallbacks.items()]
    if judged.waiting:
        lines.append(f"The daemon will try {plural(judged.waiting, 'session')} again later.")
    return "\n".join(lines)


def imported_json(imported: Imported) -> dict[str, object]:
    return {
        "transcripts": imported.transcripts,
        "scored": imported.scored,
        "unchanged": imported.unchanged,
        "no_request": imported.no_request,
        "duplicates": imported.duplicates,
        "left_out": imported.left_out,
        "problems": imported.problems,
        "warnings": imported.warnings,
    }


def quote_json(quote: Quote) -> dict[str, object]:
    return {
        "sessions": quote.sessions,
        "input_tokens": quote.input_tokens,
        "likely_usd": quote.likely_usd,
        "most_usd": quote.most_usd,
        "budget_left_usd": quote.budget_left_usd,
    }


def judged_json(judged: Judged) -> dict[str, object]:
    return {
        "by_model": judged.by_model,
        "cost_usd": judged.cost_usd,
        "fallbacks": dict(judged.fallbacks),
        "waiting": judged.waiting,
    }
