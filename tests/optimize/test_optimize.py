import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.lint.analysis import analyze
from prism.optimize.selection import optimize
from prism.optimize.verification import verify
from prism.text.parse import parse
from support.hostile import HOSTILE, repeated
from support.invariants import CHOICES, check_optimization

TASK = "Sort the open invoices by due date."


@pytest.mark.parametrize(
    ("mode", "text", "rewrite"),
    [
        ("conservative", "\n\nSort   the list.  \n\n\n\n  - by  date\n\n", "Sort the list.\n\n  - by date\n"),
        ("conservative", f"Please wait. {TASK} Be exact. {TASK}", f"Please wait. {TASK} Be exact."),
        ("conservative", "- Run `make`\n- Be exact\n- Run `make`\n- Stop", "- Run `make`\n- Be exact\n- Stop"),
        ("conservative", "\ufeffSort  it.\r\n```\r\na  b\r\n```\r\n", "\ufeffSort it.\r\n```\r\na  b\r\n```\r\n"),
        ("balanced", f"Hi! I would like you to please {TASK.lower()} Thanks in advance!", TASK),
        ("balanced", "Hello, could you please write a poem about cats? Thank you.", "Write a poem about cats."),
        ("balanced", "Please, if you can, sort it. Please don't guess.", "If you can, sort it. Don't guess."),
        ("balanced", "Could you please sort it, and can you mail it?", "Sort it, and can you mail it?"),
        ("balanced", "Translate this:\n```\nHi\n```\nPlease be exact.", "Translate this:\n```\nHi\n```\nBe exact."),
        (
            "structured",
            "Write to A. Lee of Elm Hosp. in Hull. She is No. 2 at St. Anne's. Never guess.",
            "## Task\nWrite to A. Lee of Elm Hosp. in Hull. She is No. 2 at St. Anne's.\n\n"
            "## Requirements\nNever guess.",
        ),
        ("balanced", "In order to save time, sort the list, please.", "To save time, sort the list."),
        (
            "balanced",
            "Sort it, since it is basically a list of 'please  wait' lines.",
            "Sort it, since it is a list of 'please  wait' lines.",
        ),
        (
            "structured",
            "We sell tea. Never guess. Return JSON. Classify the review in {{review}}. It may be rude.\n"
            "```\nx  y\n```\n",
            "## Task\nClassify the review in <review>{{review}}</review>. It may be rude.\n\n"
            "## Context\nWe sell tea.\n\n## Requirements\nNever guess.\n\n"
            "## Output format\nReturn JSON.\n\n## Input\n```\nx  y\n```\n",
        ),
        (
            "structured",
            "---\na: b\n---\nWe sell tea. Plan the launch:\n1. Pick a day.\n2. Never guess.",
            "---\na: b\n---\n## Task\nPlan the launch:\n1. Pick a day.\n2. Never guess.\n\n## Context\nWe sell tea.",
        ),
        (
            "structured",
            "Translate this letter:\n\nHello! Please write soon. Never forget me.",
            "## Task\nTranslate this letter:\n\n## Input\nHello! Please write soon. Never forget me.",
        ),
    ],
)
def test_rewrite(mode, text, rewrite):
    result = check_optimization(text, mode=mode)
    assert (result.mode, result.text) == (mode, rewrite)


@pytest.mark.parametrize(
    "text",
    [
        "Write a jingle to please the sponsor.",
        "Always say please and thank you.",
        "Treat every customer kindly and answer kindly too.",
        "Print the rows in order to the console.",
        "Translate into Danish: Hello! Could you please help me?",
        "1. Run the tests.\n2. Fix the code.\n3. Run the tests.",
        "# Linux\nRestart the service.\n# macOS\nRestart the service.",
        "Allowed:\n- Edit the tests\n\nForbidden:\n- Edit the tests",
        "<task>Please  sort it. Please  sort it.</task>",
        "Fix it.\nif ok:\n    retry(1,  2)\n    retry(1,  2)",
        "Thanks!",
        "Put the steps in order to avoid confusion.",
        "Explain why the results are basically the same.",
        "Shall I go on? Please do.",
        "End each reply with\nThank you.",
        "Fix the grammar of my note below.\n\nHi there, please send it. Thanks!",
        "Pick one.\nOptions:\n- Please wait\n- Please retry",
        "Rate each.\nReview: Great, thanks!\nReview: Bad. Please refund me.",
        "Translate these lyrics:\nRow your boat. Row your boat.",
        "For Python use black. Run the linter. For Go use gofmt. Run the linter.",
        "Sales fell. Explain why. Costs rose. Explain why.",
        "Sum the ages.\nname   age\nbob    42",
        "Fill the gaps.\na\t\tc\nd\te\t\ng\th\ti",
    ],
)
def test_what_only_looks_like_waste_stays(text):
    assert optimize(text, mode="balanced").text == text


@pytest.mark.parametrize(
    "text",
    [
        "First, read the log. It is long. Second, return JSON. Third, fix the errors.",
        "Where is Lima? Answer in one word. Why is it there? Answer in 300 words.",
        "Continue the talk.\nUser: Hello! Tell me more.\nBot: We sell tea.",
        "Open src/{{name}}.py and ${ROOT}/setup.py.",
    ],
)
def test_what_would_change_its_meaning_is_not_rearranged(text):
    assert optimize(text, mode="structured").text == text


def test_each_goal_chooses_its_own_candidate():
    text = "Please classify {{review}} by mood. Return JSON."
    assert optimize(text, goal="tokens").mode == "balanced"
    assert optimize(text, goal="quality").mode == "structured"
    assert optimize(text, goal="balanced").mode == "balanced"
    assert (
        optimize(text + " We sell green and black tea to cafes." + " Very many of them ask" * 30, goal="balanced").mode
        == "structured"
    )


@pytest.mark.parametrize("goal", ["tokens", "quality", "balanced"])
def test_the_original_wins_when_nothing_is_better(goal):
    result = optimize(f"{TASK} Return JSON.", goal=goal)
    assert (result.mode, result.changes, len(result.candidates), len(result.stages)) == ("original", (), 4, 17)


def test_a_mode_whose_candidate_is_refused_gives_the_original():
    text = "Please frobnicate widgets."  # without "please", nothing shows that this is a request
    result = optimize(text, mode="balanced")
    assert (result.mode, result.text, result.candidates[2].checks["no_new_findings"]) == ("original", text, False)


@pytest.mark.parametrize(
    ("rewrite", "failed"),
    [
        ("Sort `a b` by date, price and name. We sell tea. Never guess.", ["spans_kept"]),
        ("Sort `a  b` by date, price and name. Never guess.", ["sentences_kept"]),
        ("Sort `a  b` by date, price and name. We sell tea.\n# Never guess.", ["requirements_kept"]),
        ("Sort `a  b` by date, price and name. We sell tea. Never guess. Etc.", ["no_new_findings"]),
        ("Sort `a  b` by date, price and name. We sell tea. Never guess. Be exact about it.", ["no_more_tokens"]),
    ],
)
def test_each_check_catches_its_own_fault(rewrite, failed):
    original = "Please sort `a  b` by date, price and name. We sell tea. Never guess."
    checks = verify(parse(original), analyze(original), parse(rewrite), analyze(rewrite), may_grow=False)
    assert [name for name, passed in checks.items() if not passed] == failed


PIECES = [
    *(TASK, "Return JSON.", "Never guess.", "Keep it under 50 words.", "We sell tea.", "Then stop.", "Why is it late?"),
    *(
        "Hi!",
        "Hello,",
        "Please",
        "please",
        "I would like you to",
        "Could you please",
        "basically",
        "in order to",
        "Thanks.",
    ),
    *("sort them", "check it:", "Translate this:", "直して。", "é", ".", "?", "-", "1.", "# Part", "---", ">"),
    *("`a  please`", '"b  please"', "“c.  d”", "https://example.org/please", "{{name}}", "${x}", "<d>e.  e.</d>"),
    *(
        "```\nf  f\n\n\n\nplease\n```",
        "<task>Be  exact.</task>",
        '"""g  g"""',
        "```",
        "`",
        '"',
        "'",
        "<d>",
        "    h(1,  2)",
    ),
]
GAPS = [" ", " ", " ", "  ", "\n", "\n", "\n\n", " \n\n\n", "\t", "\r\n", ""]
prompts = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)).map("".join), min_size=1, max_size=14)


@pytest.mark.parametrize("choice", CHOICES, ids=str)
@given(pieces=prompts)
def test_nothing_is_lost_and_a_second_run_changes_nothing(choice, pieces):
    check_optimization("".join(pieces), **choice)


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_loses_nothing(name):
    check_optimization(repeated(HOSTILE[name], 600), mode="structured")
