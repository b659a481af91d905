import pytest

from prism.scoring.rubric import ANTI_PATTERNS, METRICS, composite, level
from support import sessions
from support.sessions import REQUEST, work
from support.transcripts import Transcript


def thrashing():
    made = Transcript().user(REQUEST)
    for _ in range(8):
        made.read("/work/shop/cart.py").tool("Edit", {"file_path": "/work/shop/cart.py"}, "No match", error=True)
    return made


def solitary():
    made = Transcript().user("Port each handler under api/ to the new router")
    for number in range(100):
        made.edit(f"/work/shop/api/{number}.py")
    return made


def delegating():
    made = Transcript().user("Use sub-agents to port each handler under api/ to the new router")
    return made.sub_agent("Port orders").sub_agent("Port users")


def well_set_up():
    return work(Transcript().hook().command("ship").tool("ExitPlanMode", {"plan": "# Ship"}))


def unchecked():
    return Transcript().user(REQUEST).edit().reply().user("commit").bash("git commit -am Round")


@pytest.mark.parametrize(
    ("metric", "weak", "at_most", "strong", "at_least"),
    [
        ("specificity", sessions.vague_prompts, 4.5, sessions.sound, 7.5),
        ("decomposition", sessions.bundling, 6, sessions.sound, 8),
        ("convergence", sessions.retry_storm, 4.5, sessions.sound, 8.5),
        ("recovery", sessions.retry_storm, 4.5, sessions.correction_cascade, 6.5),
        ("review", unchecked, 3.5, sessions.sound, 6),
        ("validation", unchecked, 3, sessions.sound, 8),
        ("selection", thrashing, 3, sessions.sound, 8),
        ("context", sessions.context_bloat, 6.5, sessions.sound, 8),
        ("delegation", solitary, 4, delegating, 7.5),
        ("configuration", unchecked, 2.5, well_set_up, 7),
    ],
)
def test_each_metric_follows_the_rubric(score, metric, weak, at_most, strong, at_least):
    assert score(weak()).raw_metrics[metric] <= at_most
    assert score(strong()).raw_metrics[metric] >= at_least


def test_hooks_alone_make_configuration_four_or_five(score):
    assert 4 <= score(sessions.sound()).raw_metrics["configuration"] <= 5


def test_a_metric_with_nothing_to_judge_is_empty_and_says_why(score):
    found = score(Transcript().user("What does `total()` in cart.py return?").reply("A Decimal."))
    empty = [name for name in METRICS if found.metrics[name] is None]
    assert empty == ["recovery", "review", "validation", "selection", "delegation"]
    assert found.evidence["review"] == ("No file was changed.",)


@pytest.mark.parametrize("name", ["sound", *ANTI_PATTERNS])
def test_evidence_adds_up_to_the_metric(score, name):
    found = score(getattr(sessions, name)())
    for metric, value in found.raw_metrics.items():
        if value is not None:
            total = sum(float(line.split()[0]) for line in found.evidence[metric])
            assert value == pytest.approx(min(10, max(0, total)))


def test_later_turns_count_more(score):
    def session(first, second):
        return score(work(work(Transcript().user(first)).compact().user(second))).raw_metrics["decomposition"]

    bundle = sessions.bundling().records[0]["message"]["content"]
    assert session(bundle, REQUEST) > session(REQUEST, bundle)


def test_the_composite_divides_by_the_weights_present():
    metrics = dict.fromkeys(METRICS) | {"specificity": 8, "decomposition": 6, "convergence": 10, "context": 4}
    assert composite(metrics) == round((7 * 25 + 10 * 20 + 4 * 10) / 55, 2)


def test_levels():
    scores = (0, 2.94, 3, 5, 6.96, 8.9, 9)
    assert list(map(level, scores)) == ["Novice", "Novice", "Practitioner", "Proficient", "Expert", "Expert", "Elite"]
