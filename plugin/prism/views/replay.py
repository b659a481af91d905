"""What `prism replay` prints for one transcript."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prism.coach.verdict import Verdict
from prism.scoring.heuristic import SCORER_VERSION
from prism.scoring.quotes import excerpt
from prism.scoring.result import Score
from prism.scoring.rubric import DIMENSIONS, METRICS, dimension_scores, level
from prism.text.secrets import redact
from prism.transcript.events import Prompt
from prism.transcript.forks import Share
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim, bar
from prism.views.score.parts import note_text


@dataclass(frozen=True)
class Replay:
    session_id: str
    prompts: Sequence[Prompt]
    verdicts: Sequence[Verdict]
    score: Score


def replay_json(file: Path, replay: Replay | None, share: Share) -> dict[str, object]:
    """A file with no request in it has the same keys, all empty."""
    score = replay.score if replay else None
    turns = zip(replay.prompts, replay.verdicts, strict=True) if replay else ()
    return {
        "file": str(file),
        "session_id": replay.session_id if replay else None,
        "composite": score.composite if score else None,
        "level": level(score.composite) if score else None,
        "metrics": score.metrics if score else dict.fromkeys(METRICS),
        "raw_metrics": score.raw_metrics if score else dict.fromkeys(METRICS),
        "adjustments": score.adjustments if score else [],
        "evidence": score.evidence if score else {},
        "anti_patterns": [found.name for found in score.anti_patterns] if score else [],
        "anti_pattern_details": score.anti_patterns if score else [],
        "notes": score.notes if score else [],
        "scorer_version": SCORER_VERSION,
        "tokens": share.own,
        "inherited_tokens": share.inherited,
        "prompts": [_prompt_json(prompt, verdict) for prompt, verdict in turns],
    }


def _prompt_json(prompt: Prompt, verdict: Verdict) -> dict[str, object]:
    return {
        "uuid": prompt.uuid,
        "text": redact(prompt.text),
        "source": prompt.source,
        "kind": verdict.kind,
        "specificity": verdict.specificity,
        "decomposition": verdict.decomposition,
        "pq": verdict.pq,
        "tip": verdict.tip,
    }


def replay_view(file: Path, replay: Replay | None, share: Share) -> Document:
    if replay is None:
        return [Paragraph(f"{file} holds no request, so there is nothing to score.")]
    score = replay.score
    inherited = f", not counting {share.inherited.output:,} from before the fork" if share.inherited.output else ""
    document: Document = [
        Heading(f"{file}: {score.composite:.1f}, {level(score.composite)}"),
        Paragraph(f"Scored by the heuristic. {share.own.output:,} output tokens{inherited}."),
        Verbatim(tuple(_turn_lines(replay))),
        Verbatim(tuple(_metric_lines(score))),
    ]
    sections = {
        "Adjustments": [f"{each.amount:+g} {', '.join(each.metrics)}: {each.reason}" for each in score.adjustments],
        "Anti-patterns": [
            f"{each.name}: turn {', '.join(map(str, each.turns))}; {each.tokens.output:,} output tokens"
            for each in score.anti_patterns
        ],
        "Notes": list(map(note_text, score.notes)),
    }
    for title, items in sections.items():
        document += [Heading(title), Bullets(tuple(items))] if items else []
    return document


def _turn_lines(replay: Replay) -> list[str]:
    lines = [f"turn  {'kind':10}    PQ  prompt"]
    for number, (prompt, verdict) in enumerate(zip(replay.prompts, replay.verdicts, strict=True), 1):
        pq = "-" if verdict.pq is None else f"{verdict.pq:.1f}"
        lines.append(f"{number:4}  {verdict.kind:10}  {pq:>4}  {excerpt(prompt.text, 70)}")
        if verdict.tip:
            lines.append(f"{'':24}{'tip' if verdict.tip.shown else 'tip, held back'}: {verdict.tip.text}")
    return lines


def _metric_lines(score: Score) -> list[str]:
    lines, scores = [], dimension_scores(score.metrics)
    for dimension in DIMENSIONS:
        lines.append(f"{dimension.name:24} {bar(scores[dimension.code])}")
        for name in dimension.metrics:
            lines.append(f"  {name:22} {bar(score.metrics[name])}")
            lines += [f"      {line}" for line in score.evidence[name]]
    return lines
