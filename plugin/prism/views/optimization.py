"""`prism optimize` as a report, a diff and data."""

import difflib
from dataclasses import replace
from typing import Any

from prism.optimize.edits import Change
from prism.optimize.selection import Candidate, Optimization
from prism.text.secrets import redact
from prism.views.analysis import result_data
from prism.views.cost import cost_line
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim

_MOST_LINES_TO_ALIGN = 2000


def diff_text(file: str, original: str, rewrite: str) -> str:
    if original == rewrite:
        return ""
    old, new = redact(original).splitlines(), redact(rewrite).splitlines()
    if len(old) > _MOST_LINES_TO_ALIGN:  # difflib takes quadratic time
        whole = f"@@ -1,{len(old)} +1,{len(new)} @@", *(f"-{line}" for line in old), *(f"+{line}" for line in new)
        return "".join(f"{line}\n" for line in (f"--- {file}", f"+++ {file}", *whole))
    return "".join(f"{line}\n" for line in difflib.unified_diff(old, new, file, file, lineterm=""))


def optimization_view(result: Optimization, model: str) -> Document:
    before, after = result.before, result.after
    facts = (
        f"score   {before.score} -> {after.score} ({after.grade})",
        f"tokens  {before.tokens.count:,} -> {after.tokens.count:,} ({after.tokens.accuracy})",
        f"cost    {cost_line(model, before.tokens.count, after.tokens.count)}",
    )
    title = f"Rewritten ({result.mode})" if result.changes else "Left as it is"
    document: Document = [Heading(title), Verbatim(facts)]
    if result.changes:
        document += Heading("Changes"), Bullets(tuple(map(_change_line, result.changes)))
    if before.kind == "prompt" or not all(one.eligible for one in result.candidates):
        document += Heading("Candidates"), Verbatim(tuple(_candidate_line(one, result) for one in result.candidates))
    if result.offers:
        saved = sum(offer.tokens for offer in result.offers)
        lines = (f"Lines {one.line}-{one.end_line}, {one.tokens:,} tokens: {one.advice}" for one in result.offers)
        document += Heading(f"You could save {saved:,} {'more ' * bool(result.changes)}tokens"), Bullets(tuple(lines))
    elif before.kind != "prompt" and not result.changes:
        document.append(
            Paragraph(
                "Nothing here would save tokens: Prism found no repeat, and no section that only one folder needs."
            )
        )
    if after.findings:
        document.append(Paragraph(f"Left for you to mend: {', '.join(one.code for one in after.findings)}."))
    return document


def optimization_data(file: str, original: str, result: Optimization, model: str) -> dict[str, Any]:
    shown = {text: redact(text) for text in {one.text for one in result.candidates}}
    return {
        "file": file,
        "text": shown[result.text],
        "masked": shown[result.text] != result.text,
        "mode": result.mode,
        "changes": result.changes,
        "candidates": [replace(one, text=shown[one.text]) for one in result.candidates],
        "diff": diff_text(file, original, result.text),
        "before": result_data(result.before, model),
        "after": result_data(result.after, model),
        "stages": result.stages,
        "offers": result.offers,
    }


def _change_line(change: Change) -> str:
    quoted = " -> ".join(f'"{text}"' for text in (change.before, change.after) if text)
    return f"{change.description}: {quoted}" if quoted else change.description


def _candidate_line(candidate: Candidate, result: Optimization) -> str:
    failed = ", ".join(name for name, passed in candidate.checks.items() if not passed) or "it does not settle"
    verdict = "chosen" if candidate.mode == result.mode else "eligible" if candidate.eligible else f"refused: {failed}"
    return f"{candidate.mode:13} score {candidate.score:3}  tokens {candidate.tokens:<7,} {verdict}"
