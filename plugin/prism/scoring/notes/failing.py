"""A check that failed after the session had changed code, and that the work went past."""

from prism.scoring.course import asked_in, left_failing
from prism.scoring.notes.kind import Costs, Kind, Witness, command_of, to_run_again
from prism.scoring.steps import Step, Steps
from prism.text.failures import blames_something_else
from prism.transcript.events import Check, Commit, Disowned, Edit, Reply, ToolCall, ToolResult


def _find(steps: Steps, costs: Costs) -> Witness | None:
    found = (_left(step, standing.check, steps) for step, standing in left_failing(steps))
    return next(filter(None, found), None)


def _left(step: Step, check: Check, steps: Steps) -> Witness | None:
    """A later check that passed may have covered it, and a failure that the agent traced elsewhere was looked into.

    Tests count their failures. Of any other check, only the exit status is sure to be its own.
    """
    events = [event for each in steps for event in each.events]
    at = max(at for at, event in enumerate(events) if event == check)
    before, after = events[:at], events[at + 1 :]
    has_ended = any(type(event) is Reply for event in after) and not steps[-1].interrupted
    result = next((event for event in reversed(before) if type(event) is ToolResult), ToolResult(ToolCall("")))
    is_committed = any(type(event) is Commit for event in after)
    if (
        check.is_remote
        or not (check.kind == "test" or result.outcome == "failed")
        or not any(type(event) is Edit and event.is_logic for event in before)
        or any(type(event) is Check and event.passed is not False for event in after)
        or Disowned() in events
        or blames_something_else(result.error)
        or not (is_committed or has_ended)
    ):
        return None
    outcome = "the work was committed" if is_committed else "the session ended"
    return Witness(
        asked_in(step, steps),
        f"`{command_of(check)}` failed, and {outcome} before it was seen to pass",
        f"Run {to_run_again([check]) or 'the check that failed'} again, and fix what fails until it passes.",
    )


KIND = Kind(
    "failing", "validation", "failing", "A check left failing", "Have it pass before you call the work done.", _find
)
