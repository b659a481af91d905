import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.text.parse import abridge, parse
from support.hostile import HOSTILE, repeated
from support.invariants import check_parse


def spans(text):
    return [(kind, text[start:end]) for kind, start, end in parse(text).spans]


@pytest.mark.parametrize(
    ("kind", "before", "span", "after"),
    [
        ("front_matter", "", "---\nname: a\n---\n", "Go."),
        ("front_matter", "", "\ufeff+++\r\nname = 1\r\n+++\r\n", "Go."),
        ("fence", "See:\n", "```py\nprint('```')\n```", "\nGo."),
        ("fence", "", "````md\n```\ninner\n```\n````", "\nGo."),
        ("fence", "", "~~~\r\nx\r\n~~~", "\r\nGo."),
        ("fence", "It says ", "```one line```", " again."),
        ("fence", "It says ", "```first\nsecond```", "\nGo."),
        ("fence", "Go.\n", "```\nnever closed", ""),
        ("tag", "Read ", "<doc a='1'>x <doc>y</doc> `z`</doc>", " now."),
        ("tag", "Why?\n", '<pasted_content id="7">\nx\n</pasted_content id="7">', "\n"),
        ("triple_quote", "Read ", '"""a\n\nb"""', "."),
        ("comment", "", "<!-- a\nb -->", "Go."),
        ("paste", "Why?\n", 'Traceback (most recent call last):\n  File "a.py", line 1\n    f()\nKeyError: 1', "\nGo."),
        ("paste", "", "def f(x):\n    return x  + 1", "\nGo."),
        ("paste", "", "| a | b |\n|---|---|", "\nGo."),
        ("paste", "", "> quoted  words", "\nGo."),
        ("code", "Run ", "``a ` b``", "."),
        ("quote", "Say ", "“it's  so”", "."),
        ("quote", "Don't say ", "'can't do'", " to the users' faces."),
        ("url", "(see ", "https://example.org/a?b=c", ")."),
        ("variable", "Greet ", "{{ user.name }}", "."),
        ("variable", "Greet ", "${name}", "."),
    ],
)
def test_span(kind, before, span, after):
    assert spans(before + span + after) == [(kind, span)]


@pytest.mark.parametrize(
    "text",
    [
        "It's the users' list, isn't it?",
        "Return a List<String> when a < b and c > d.",
        'A 27" screen.',
        "Wrap it in ``` marks. Then stop.",
        "---\nA rule, and no front matter\n---\n",
        "- a list\n    - nested\n      and this line carries the item on",
    ],
)
def test_prose_has_no_span(text):
    assert spans(text) == []


def test_sentences():
    text = (
        "# Plan. Now\nFix `a.py`, e.g. version 1.2. Is it done? Yes\n1. First step\n- [ ] second\n"
        "This line was wrapped by an editor because it had grown much too\nlong for the page. 直して。次へ。"
    )
    assert [(sentence.form, sentence.text) for sentence in parse(text).sentences] == [
        ("heading", "Plan. Now"),
        ("text", "Fix `a.py`, e.g. version 1.2."),
        ("text", "Is it done?"),
        ("text", "Yes"),
        ("item", "First step"),
        ("item", "second"),
        ("text", "This line was wrapped by an editor because it had grown much too\nlong for the page."),
        ("text", "直して。"),
        ("text", "次へ。"),
    ]


def test_instructions_in_tags_are_prose_and_data_in_tags_is_not():
    assert parse("<task>Don’t guess <data>some rows</data></task>").words == ("don't", "guess")


def test_position_counts_from_one():
    assert parse("ab\r\né😀x").position(6) == (2, 3)


def test_abridge_keeps_the_request_at_either_end():
    text = "Why is this slow?\n```\n" + "a line of output\n" * 10_000 + "```\nBe brief."
    assert len(abridge(text)) < 8300
    assert [sentence.text for sentence in parse(abridge(text)).sentences] == ["Why is this slow?", "Be brief."]


PIECES = ["```", "`", "~~~", '"', "'", '"""', "<a>", "</a>", "<task>", "</task>", "{{a}}", "\n", "\r\n", " ", "    "]


@given(
    st.lists(
        st.sampled_from([*PIECES, "x://", "- ", "# ", "Go", ". ", "---\n", "a: b"]) | st.text(max_size=3), max_size=30
    )
)
def test_any_text_parses_soundly(pieces):
    check_parse("".join(pieces))


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_parses_soundly(name):
    check_parse(repeated(HOSTILE[name], 5000))
