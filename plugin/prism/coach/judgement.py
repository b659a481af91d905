"""One prompt judged in its context. Nothing here changes any state."""

from typing import NamedTuple

from prism.coach.assessment import assess, may_be_weak
from prism.coach.case import Case
from prism.coach.evidence import find_facts, weigh
from prism.coach.model.opinion import Opinion
from prism.coach.tips import WORDS_FOR, correction_run, new_topic, unchecked, wrong_path
from prism.coach.tuning import tuning
from prism.coach.verdict import REQUESTS, Evidence, Tip, Verdict
from prism.lint.live import warnings
from prism.text.parse import parse
from prism.text.secrets import first_credential
from prism.transcript.events import Prompt

_WARNING_CODES = {"credential": "risky", "destructive": "risky"}


class Judgement(NamedTuple):
    verdict: Verdict
    """With its best tip, before muting has had its say."""
    tips: tuple[Tip, ...]
    """All that apply. One that is not `shown` is only for someone who asks."""


class Dangers(NamedTuple):
    """What the rules find in a whole prompt, before it is masked and cut."""

    tips: tuple[Tip, ...]
    has_credential: bool


def find_dangers(prompt: Prompt, case: Case) -> Dangers:
    parsed = case.description.parsed if case.description.parsed.text == prompt.text else parse(prompt.text)
    alerts = warnings(parsed) if case.is_worded or first_credential(prompt.text) else ()
    tips = tuple(Tip(_WARNING_CODES.get(alert.code, alert.code), alert.message) for alert in alerts)
    return Dangers(tips, any(alert.code == "credential" for alert in alerts))


def may_get_tip(case: Case) -> bool:
    """Whether the model's opinion can change the tips. Where it cannot, nobody need wait for it."""
    return case.is_worded and (
        may_be_weak(case, tuning()) or correction_run.may_apply(case) or new_topic.may_apply(case)
    )


def judge(case: Case, dangers: Dangers, opinion: Opinion | None) -> Judgement:
    assessment = assess(case, opinion, tuning())
    kind, fault = assessment.kind, assessment.fault
    tips = list(dangers.tips)
    if case.is_worded:
        lines = {
            fault or "": fault and WORDS_FOR[fault](case),
            "wrong_path": wrong_path.check(case, kind),
            "correction_run": assessment.corrects and correction_run.may_apply(case) and correction_run.words(case),
            "unchecked": unchecked.applies(case) and unchecked.words(case),
            "new_topic": assessment.starts_task and new_topic.may_apply(case) and new_topic.words(case),
        }
        is_sure = assessment.is_worth_interrupting
        tips += [Tip(code, line, is_sure or code != fault) for code, line in lines.items() if line]
    faults = tuple(dict.fromkeys(tip.code for tip in tips))
    specificity = decomposition = pq = None
    evidence: list[Evidence] = []
    if kind in REQUESTS and case.prompt.source != "command":
        facts = find_facts(case, assessment.has, faults)
        specificity, evidence = weigh("specificity", case, facts, opinion, tuning())
        decomposition, more = weigh("decomposition", case, facts, opinion, tuning())
        pq, evidence = round((specificity + decomposition) / 2, 2), evidence + more
    verdict = Verdict(
        kind,
        specificity,
        decomposition,
        pq,
        tuple(evidence),
        tip=next((tip for tip in tips if tip.shown), None),
        has_credential=dangers.has_credential,
        faults=faults,
        has=assessment.has,
        fault=fault,
        corrects=assessment.corrects,
        by_model=opinion is not None,
    )
    return Judgement(verdict, tuple(tips))
