"""What must hold of any parse and any optimization. The property tests, the fuzzer and a benchmark share it."""

import re

from prism.frameworks.scoring import fit
from prism.lint.analysis import prompt_body
from prism.lint.live import warnings
from prism.lint.reading import Reading
from prism.optimize.selection import optimize
from prism.text.parse import parse

CHOICES = [{"mode": mode} for mode in ("conservative", "balanced", "structured")] + [
    {"goal": goal} for goal in ("tokens", "quality", "balanced")
]

# Written out here, so that the optimizer's own idea of filler is not what judges it.
MAY_GO = set(
    re.findall(
        r"\w+",
        """please pls plz kindly basically in order i d would really like love want need for you to can could will hi
        hello hey greetings good morning afternoon evening there claude chatgpt many thanks thank so very much a lot
        advance your help""",
    )
)


def check_parse(text):
    parsed = parse(text)
    assert len(parsed.prose) == len(parsed.marked) == len(parsed.folded) == len(text)
    for stretches in (parsed.spans, parsed.sentences, parsed.secrets):
        reached = 0
        for stretch in stretches:
            assert reached <= stretch.start < stretch.end <= len(text)
            reached = stretch.end
    for kind, start, end in parsed.spans:
        assert kind == "tag" or not parsed.prose[start:end].strip()
    for sentence in parsed.sentences:
        assert sentence.text == text[sentence.start : sentence.end]


def check_optimization(text, **choice):
    result = optimize(text, **choice)
    assert bool(result.changes) == (result.text != text), "a change went unreported"
    if result.changes:
        original = parse(text)
        for _, start, end in original.spans:
            assert text[start:end].removesuffix("\r") in result.text, "a protected span was lost"
        rewritten = " ".join(["", *_meaning(result.text), ""])
        for sentence in original.sentences:
            assert " ".join(_meaning(sentence.text)) in rewritten, "a sentence was lost"
        assert _demands(text) <= _demands(result.text), "a requirement was lost"
        assert optimize(result.text, **choice).text == result.text, "a second run changed more"
    return result


def check_everything(text):
    try:
        check_parse(text)
        warnings(parse(text))
        assert 0 <= fit(parse(text)).score <= 130
        if prompt_body(text):
            check_optimization(text, **CHOICES[len(text) % len(CHOICES)])
    except Exception as error:
        error.add_note(f"text: {text!a}")
        raise


def _meaning(text):
    unwrapped = re.sub(r"<(\w+)>(\$?\{[^\n]*?\})</\1>", r"\2", text)
    return [word for word in re.findall(r"[^\W_]+", unwrapped.casefold()) if word not in MAY_GO]


def _demands(text):
    requirements = Reading(parse(text)).requirements
    return {(kind, *_meaning(sentence.prose)) for sentence, kinds in requirements.items() for kind in kinds}
