import pytest

from prism.frameworks.elements import Thresholds
from prism.frameworks.scoring import fit
from prism.frameworks.signals import ELEMENTS
from prism.text.parse import parse

SIX_ELEMENTS = (
    "We own a bicycle shop focusing on repairs. Act as a copywriter with retail expertise. Draft a 300-word "
    "newsletter on winter riding. Use a friendly, reassuring tone. Include 4 safety tips. Avoid brand names."
)

SIGNALS = {
    "context": {
        "explicit_label": "**Background:** sales fell.",
        "i_verb_business": "We maintain an SDK.",
        "first_person_situation": "I'm moving to Oslo.",
        "business_type": "Our small agency is busy.",
        "working_on": "Sam is building robots.",
        "specializing_in": "It is focused on rail.",
        "temporal_marker": "It currently rains.",
    },
    "role": {
        "explicit_label": "## Role",
        "act_as_directive": "You are a librarian.",
        "approach_like": "Think like an auditor.",
        "expertise_words": "Ask a specialist.",
        "capability_framing": "Someone with long experience in tax.",
        "profession_noun": "Speak as a senior editor.",
    },
    "instruction": {
        "explicit_label": "Task: the logo.",
        "imperative_start": "Refactor the parser.",
        "request_language": "Could you look?",
        "structural_instruction": "Begin with the risks.",
        "task_verbs": "The aim was to compare them.",
    },
    "specifics": {
        "explicit_label": "Format: free.",
        "numeric_specification": "Five bullet points.",
        "format_spec": "Send it as JSON.",
        "use_tone": "Keep a dry tone.",
        "tone_specification": "Formal tone.",
        "output_type": "A cover letter.",
    },
    "parameters": {
        "explicit_label": "Constraints: none.",
        "negative_constraint": "Do it without loops.",
        "avoid_specific": "Don’t use slang.",
        "boundary_spec": "At most ten.",
        "include_directive": "Include sources.",
        "positive_requirement": "Ensure it builds.",
    },
    "tone": {
        "explicit_label": "Tone: dry.",
        "style_comparison": "In the style of a telegram.",
        "tone_words": "Keep it casual.",
        "emotional_quality": "An uplifting end.",
        "voice": "Second person throughout.",
    },
    "audience": {
        "named_level": "Explain it to a beginner.",
        "aimed_at": "It is aimed at pilots.",
        "group_or_job": "A talk for busy parents.",
        "knowledge": "Assume no prior knowledge.",
        "reader": "Surprise the reader.",
    },
    "examples": {
        "input_output_labels": "Input: 2\nOutput: 4",
        "example_marker": "For instance, a pun.",
        "example_tag": "Copy this.\n<example>\nx\n</example>",
        "quotation": 'Start "It was a dark and stormy night".',
        "placeholder": "Dear [name of client],",
    },
}


def test_a_full_brief_has_six_elements_with_high_confidence_and_covers_crisp():
    result = fit(parse(SIX_ELEMENTS))
    assert set(result.detected) == {"context", "role", "instruction", "specifics", "parameters", "tone"}
    assert {result.elements[name].confidence for name in result.detected} == {"high"}
    assert (result.fit, result.best, result.score) == ({"CRISP": 100, "COSTAR": 80, "CRISPE": 83}, "CRISP", 100)


@pytest.mark.parametrize(("element", "signal"), [(name, one) for name in ELEMENTS for one in ELEMENTS[name].signals])
def test_every_signal_matches_its_sample(element, signal):
    assert signal in fit(parse(SIGNALS[element][signal])).elements[element].signals


@pytest.mark.parametrize(
    ("text", "score", "confidence"),
    [
        ("It currently rains.", 50 * 1.4 * 0.8, "medium"),  # one weak signal; declarative and early
        ("It is currently focused on rail.", 110 * 1.4 / 2 * 1.2, "high"),  # two weak ones
        ("Is our team ready?", 70 * 1.35, "high"),  # an exclusive one; first person and early
    ],
)
def test_sentence_scores(text, score, confidence):
    match = fit(parse(text)).sentences[0].elements["context"]
    assert (match.score, match.confidence) == (pytest.approx(score), confidence)


def test_context_counts_for_less_at_the_end():
    assert fit(parse("It currently rains. Go.")).elements["context"].score == pytest.approx(56 * 1.3)
    assert fit(parse("Go. It currently rains.")).elements["context"].score == pytest.approx(48 * 0.7)


def test_the_formula_on_a_bare_instruction():
    assert fit(parse("Rename the module.")).base == 0.45 * 20 + 0.25 * 100 + 0.20 * 50 + 0.5 * 4


@pytest.mark.parametrize("thresholds", [Thresholds(sentence=50), Thresholds(detection=40)])
def test_a_higher_threshold_drops_a_weak_element(thresholds):
    parsed = parse("Go. It currently rains.")
    assert fit(parsed).detected == ("context",)
    assert fit(parsed, thresholds).detected == ()


def test_six_bonuses_reach_130():
    text = (
        f"## Brief\n{SIX_ELEMENTS}\n1. Plan.\n2. Return JSON.\nExample: a pun.\nIf it snows, say so. Done when it fits."
    )
    result = fit(parse(text))
    assert (len(result.bonuses), result.score) == (6, 130)


def test_code_is_not_evidence():
    assert fit(parse(f"```\n## Brief\n{SIX_ELEMENTS}\n```")).score == 0
