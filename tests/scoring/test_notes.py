import msgspec
import pytest

from prism.scoring.quotes import opening
from prism.scoring.result import Score
from prism.scoring.rubric import ANTI_PATTERNS, DIMENSION_OF, dimension_scores
from support import sessions
from support.transcripts import Transcript


@pytest.mark.parametrize("name", ["sound", *ANTI_PATTERNS])
def test_the_first_note_is_on_the_weakest_dimension_with_a_fault_and_quotes_a_prompt(score, name):
    made = getattr(sessions, name)()
    found = score(made)
    faulted = {DIMENSION_OF[name] for name, reasons in found.reasons.items() if any(each.advice for each in reasons)}
    dimensions = {code: value for code, value in dimension_scores(found.metrics).items() if code in faulted}
    assert found.notes[0].dimension == min(dimensions, key=dimensions.get)
    for note in found.notes:
        assert note.quote[:30] in made.text()
        assert note.better not in ("", note.quote)
    assert msgspec.json.decode(msgspec.json.encode(found), type=Score) == found


def test_a_better_prompt_names_the_projects_own_check(score):
    [note] = [note for note in score(sessions.no_verification()).notes if note.signal == "unchecked"]
    assert (note.turn, note.quote) == (2, "Do the same in `refund()`")
    assert note.better == "Do the same in `refund()`. Then run `pytest -q` and fix what fails."


def test_a_better_prompt_names_the_file_that_the_agent_had_to_find(score):
    [note] = [note for note in score(sessions.vague_prompts()).notes if note.dimension == "PQ"]
    assert "cart.py" in note.better


@pytest.mark.parametrize("padding", [0, 140, 620, 5_000])
def test_no_part_of_a_secret_is_quoted(score, padding):
    token = "ghp_" + "Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2"
    made = Transcript().user(f"Log in {' ' * padding}with {token} \x1b[2Jnow").bash(f"pytest --token {token}").edit()
    stored = msgspec.json.encode(score(made)).decode()
    assert "Log in" in stored
    assert token[4:10] not in stored
    assert "\\u001b" not in stored


@pytest.mark.parametrize(
    ("prompt", "has_claude_md", "advice"),
    [
        ("Never mind. What does cart.py do?", False, "No CLAUDE.md"),
        ("What does cart.py do? Always use British spelling.", True, "standing rule"),
    ],
)
def test_advice_on_set_up_fits_what_is_missing(score, prompt, has_claude_md, advice):
    assert advice in score(Transcript().user(prompt).reply(), has_claude_md).notes[0].text


def test_a_better_prompt_names_the_check_that_was_left_failing(score):
    made = Transcript().user("In cart.py, make `total()` round half up").edit().bash("ruff check")
    made.bash("mypy src/shop", "Found 1 error", error=True).reply()
    assert [note.better.partition("until ")[2] for note in score(made).notes if "until" in note.better] == [
        "`mypy src/shop` passes."
    ]


def test_a_quote_passes_over_an_opening_yes():
    assert opening("Yes, that would be great.\nThen rename `total()`.") == "Then rename `total()`."
    assert opening("Yes, that would be great.") == "Yes, that would be great."
