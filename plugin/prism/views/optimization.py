"""`prism optimize` as a report, a diff and data."""

import difflib
from typing import Any

import msgspec

from prism.lint import Analysis
from prism.optimize import Candidate, Change, Optimization
from prism.text.secrets import redact
from prism.views.cost import cost_data, cost_line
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
    document += Heading("Candidates"), Verbatim(tuple(_candidate_line(one, result) for one in result.candidates))
    if after.findings:
        document.append(Paragraph(f"Left for you to mend: {', '.join(one.code for one in after.findings)}."))
    return document


def optimization_data(file: str, original: str, result: Optimization, model: str) -> dict[str, Any]:
    def side(analysis: Analysis) -> dict[str, Any]:
        return {**msgspec.to_builtins(analysis), "cost": cost_data(analysis.tokens.count, model)}

    shown = {text: redact(text) for text in {one.text for one in result.candidates}}
    return {
        "file": file,
        "text": shown[result.text],
        "masked": shown[result.text] != result.text,
        "mode": result.mode,
        "changes": result.changes,
        "candidates": [{**msgspec.to_builtins(one), "text": shown[one.text]} for one in result.candidates],
        "diff": diff_text(file, original, result.text),
        "before": side(result.before),
        "after": side(result.after),
        "stages": result.stages,
    }


def _change_line(change: Change) -> str:
    quoted = " -> ".join(f'"{text}"' for text in (change.before, change.after) if text)
    return f"{change.description}: {quoted}" if quoted else change.description


def _candidate_line(candidate: Candidate, result: Optimization) -> str:
    failed = ", ".join(name for name, passed in candidate.checks.items() if not passed) or "it does not settle"
    verdict = "chosen" if candidate.mode == result.mode else "eligible" if candidate.eligible else f"refused: {failed}"
    return f"{candidate.mode:13} score {candidate.score:3}  tokens {candidate.tokens:<7,} {verdict}"
