"""Logic that was committed, and that nothing in the session checked, before or after."""

from prism.scoring.course import asked_in, unchecked_logic
from prism.scoring.notes.kind import Costs, Kind, Witness, file_name, to_run_again
from prism.scoring.steps import Steps


def _find(steps: Steps, costs: Costs) -> Witness | None:
    found = unchecked_logic(steps)
    if found is None or found.committed_in is None:
        return None
    step, (last, *others) = asked_in(found.step, steps), found.files
    files = file_name(last) + " and other files" * bool(others)
    when = "" if found.committed_in is step else f" in turn {found.committed_in.number}"
    check = to_run_again(check for each in steps for check in each.checks)
    return Witness(
        step,
        f"the code in {files} changed, and was committed{when} with no test, build or trial seen after the change",
        f"{f'Run {check}' if check else 'Test or run what you changed'}, and fix what fails before you commit.",
    )


KIND = Kind(
    "unchecked", "validation", "unchecked", "Logic committed unchecked", "Ask for a check before the commit.", _find
)
