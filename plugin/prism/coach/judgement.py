"""One prompt judged in its context. Nothing here changes any state."""

from typing import NamedTuple

from prism.coach.case import Case
from prism.coach.kinds import kind_of
from prism.coach.quality import weigh
from prism.coach.signals import find_signals
from prism.coach.tips import RULES
from prism.coach.verdict import REQUESTS, Tip, Verdict
from prism.lint.live import warnings
from prism.text.parse import parse
from prism.text.secrets import find_credentials

_WARNING_CODES = {"credential": "risky", "destructive": "risky"}


class Judgement(NamedTuple):
    verdict: Verdict
    """With its best tip, before manners have had their say."""
    tips: tuple[Tip, ...]


def judge(case: Case) -> Judgement:
    kind = kind_of(case)
    # The words of a plan are the model's, and a command's arguments are only half of its request.
    typed = case.prompt.source in ("typed", "queued")
    text = case.prompt.text
    parsed = case.reading.parsed if case.reading.text == text else parse(text)
    alerts = warnings(parsed) if typed or find_credentials(text) else ()
    credential = any(alert.code == "credential" for alert in alerts)
    tips = [Tip(_WARNING_CODES.get(alert.code, alert.code), alert.message) for alert in alerts]
    if typed:
        tips += [Tip(rule.code, line) for rule in RULES if (line := rule.check(case, kind))]
    faults = tuple(dict.fromkeys(tip.code for tip in tips))
    tip = tips[0] if tips else None
    if kind not in REQUESTS or case.prompt.source == "command":
        return Judgement(Verdict(kind, tip=tip, has_credential=credential, faults=faults), tuple(tips))
    signals = find_signals(case, kind, faults)
    specificity, for_specificity = weigh("specificity", signals)
    decomposition, for_decomposition = weigh("decomposition", signals)
    pq = round((specificity + decomposition) / 2, 2)
    evidence = (*for_specificity, *for_decomposition)
    return Judgement(Verdict(kind, specificity, decomposition, pq, evidence, tip, credential, faults), tuple(tips))
