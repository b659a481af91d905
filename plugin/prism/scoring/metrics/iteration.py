"""Iteration efficiency: how often the work had to be put right, and how well that was done."""

from prism.scoring.anti_patterns import correction_cascade
from prism.scoring.course import NOTHING_NEW, failures_answered, is_answer, late_mean
from prism.scoring.metrics.prompting import NO_REQUEST, asks_nothing, mean_signal
from prism.scoring.signals import Signal, Signals, counted, doublings, seen
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript.session import Session


def convergence(session: Session, steps: Steps) -> Signals:
    if asks_nothing(steps):
        return NO_REQUEST
    answers = failures_answered(steps)
    share = late_mean(steps, ((step, is_answer(step)) for step in steps))
    further = [step for step in steps[1:] if _is_another_round(step)]
    rounds = f"the work took {plural(len(further), 'further prompt')}"
    return [
        counted("corrections", answers, "the agent was corrected or stopped"),
        Signal(
            "share", share, f"{len(answers)} of {plural(len(steps), 'prompt')} answered something gone wrong", answers
        ),
        counted("run", correction_cascade(steps), "corrections came in a run"),
        counted("repeats", [step for step in steps if "repeat" in step.faults], "a request was repeated"),
        counted("conceded", [step for step in steps if step.conceded], "the agent admitted a mistake"),
        counted("stopped", [step for step in steps if step.interrupted], "the agent was interrupted"),
        counted("reworked", [step for step in further if step.reworked], "files just changed were changed again"),
        Signal("rounds", min(2, doublings(len(further))), rounds, further),
    ]


def recovery(session: Session, steps: Steps) -> Signals:
    if not (answers := failures_answered(steps)):
        return "No prompt was seen to correct the agent or to report a failure."
    scores = [(step, step.specificity) for step in answers if step.specificity is not None]
    bare = [step for step in answers if step.faults & NOTHING_NEW]
    share = late_mean(steps, ((step, bool(step.faults & NOTHING_NEW)) for step in answers))
    told = [
        step for step in answers if step.cues & {"names_code", "doubts"} or step.turn.prompt.images or step.refusals
    ]
    return [
        mean_signal(steps, scores, 7, f"{plural(len(scores), 'answer')} to a failure"),
        seen("bare", share, bare, "a failure was answered with nothing new"),
        seen("told", len(told) / len(answers), told, "the error, the code or a reason was given", "names_code"),
    ]


def _is_another_round(step: Step) -> bool:
    """Chores, commands, reviews, news and answers to the agent's questions are part of work that goes well."""
    routine = step.kind in ("chore", "reply") or step.turn.prompt.source == "command"
    return is_answer(step) or not (routine or step.cues & {"asks_review", "reports"})
