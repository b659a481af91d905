"""The "Try" rewrite: the user's words, real paths, the real test command, and blanks for what only the user knows."""

import re

from prism.coach.case import Case
from prism.coach.tips.wrong_path import mistyped_paths
from prism.coach.verdict import REQUESTS, Verdict

_CREDENTIAL = re.compile(r"\[redacted [^\]\n]{1,40}\]")
_SYMPTOM = "When I <what you did>, I get <the error or wrong result> instead of <what you expected>."
_BY_FAULT = {
    "repeat": "After your last change I get <what you see now>. Find the cause before you edit again.",
    "no_symptom": _SYMPTOM,
    "no_finish": "What is wrong now: <what bothers you>.",
    "vague": "I mean <what to change>: it should <what it should do>.",
    "correction_run": "Find the cause and show me the evidence before you edit again.",
}
_GOOD_ENOUGH = 8.5


def rewrite(words: str, case: Case, verdict: Verdict) -> str | None:
    """`words` are the prompt's, with secrets masked. None where there is nothing to add or to change."""
    faults = verdict.faults
    text = _CREDENTIAL.sub("<the variable that holds it>", words) if verdict.has_credential else words
    for written, meant in mistyped_paths(case):
        text = re.sub(rf"(?<![\w-]){re.escape(written)}(?![\w-])", meant.replace("\\", "\\\\"), text)
    if "dump" in faults:
        return f"<what to do with this, and why>\n{text}"
    additions = [line for fault, line in _BY_FAULT.items() if fault in faults][:1]
    if "bundled" in faults:
        additions = [f"For now do only {case.reading.quote_only(case.goals[0], 80)}, and stop."]
    if "risky" in faults and not verdict.has_credential:
        additions.append("Touch only <what may go>, and list it before you do.")
    if "contradiction" in faults:
        additions.append("Where these conflict, <which one wins>.")
    if "unchecked" in faults:
        additions.append(f"Run {_command(case) or '<your test command>'} first, and stop if it fails.")
    if verdict.kind in REQUESTS and (faults or (verdict.specificity or 0) < _GOOD_ENOUGH):
        additions += filter(None, (_place(case, verdict), _finish(case, verdict)))
    if not additions:
        return text if text != words else None
    if "\n" in text:
        return f"{text}\n\n{' '.join(additions)}"
    return " ".join([text if re.search(r"[.!?。！？…:]$", text) else f"{text}.", *additions])


def likely_files(case: Case, limit: int) -> tuple[str, ...]:
    """The real files that a request with no path in it most likely means: by their names, or else those in hand."""
    project = case.project
    if project is None or case.reading.names:
        return ()
    in_hand = (project.relative(path) for path in (case.prompt.open_file, *case.context.touched[:limit]) if path)
    points = "pointer" in case.reading.roles or not case.reading.details
    return project.likely_files(case.reading.subjects, limit) or tuple(
        path for path in in_hand if points and project.locate(path)
    )


def _place(case: Case, verdict: Verdict) -> str:
    if files := likely_files(case, 1):
        return f"Start in {files[0]}."
    lost = {"vague", "no_finish"}.intersection(verdict.faults) and not case.reading.names
    return "Start in <file or feature>." if lost else ""


def _finish(case: Case, verdict: Verdict) -> str:
    command = _command(case)
    if "no_finish" in verdict.faults:
        return f"Done when <a result you can check>{f' and {command} passes' if command else ''}."
    if case.reading.roles & {"finish", "check"}:
        return ""
    return f"Done when {command} passes." if command else "Done when <how to check it>."


def _command(case: Case) -> str:
    return f"`{case.test_command}`" if case.test_command else ""
