"""Iteration efficiency: how often the work had to be put right, and how well that was done."""

from prism.scoring.anti_patterns import correction_cascade
from prism.scoring.course import NOTHING_NEW, failures_answered, is_answer, late_mean
from prism.scoring.metrics.prompting import NO_REQUEST, asks_nothing
from prism.scoring.signals import Reading, Signal, counted, doublings, name_turns
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript import Session


def convergence(session: Session, steps: Steps) -> Reading:
    if asks_nothing(steps):
        return NO_REQUEST
    answers = failures_answered(steps)
    share = late_mean(steps, ((step, is_answer(step)) for step in steps))
    further = [step for step in steps[1:] if _is_another_round(step)]
    return [
        counted("corrections", answers, "the agent was corrected or stopped"),
        Signal("share", share, f"{len(answers)} of {plural(len(steps), 'prompt')} answered something gone wrong"),
        counted("run", correction_cascade(steps), "corrections came in a run"),
        counted("repeats", [step for step in steps if "repeat" in step.faults], "a failed request was repeated"),
        counted("conceded", [step for step in steps if step.conceded], "the agent admitted a mistake"),
        counted("reworked", [step for step in further if step.reworked], "files just changed were changed again"),
        Signal("rounds", min(2, doublings(len(further))), f"the work took {plural(len(further), 'further prompt')}"),
    ]


def recovery(session: Session, steps: Steps) -> Reading:
    if not (answers := failures_answered(steps)):
        return "Nothing went wrong that you had to answer."
    scores = [(step, step.specificity) for step in answers if step.specificity is not None]
    mean = late_mean(steps, scores)
    bare = [step for step in answers if step.faults & NOTHING_NEW]
    share = late_mean(steps, ((step, bool(step.faults & NOTHING_NEW)) for step in answers))
    told = [
        step for step in answers if step.cues & {"names_code", "doubts"} or step.turn.prompt.images or step.refusals
    ]
    return [
        Signal("mean", mean - 7 if scores else 0, f"answers to failures averaged {mean:.1f} ({name_turns(answers)})"),
        Signal("bare", share, f"a failure was answered with nothing new ({name_turns(bare)})"),
        Signal("told", len(told) / len(answers), f"the error, the code or a reason was given ({name_turns(told)})"),
    ]


def _is_another_round(step: Step) -> bool:
    """Chores, commands, reviews and answers to the agent's questions are part of work that goes well."""
    routine = step.kind in ("chore", "reply") or step.turn.prompt.source == "command" or "asks_review" in step.cues
    return is_answer(step) or not routine
