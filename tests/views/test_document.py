from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from prism.text.clean import printable
from prism.views.document import Bullets, Paragraph, Verbatim, as_markdown, as_text

MARKUP = st.lists(st.sampled_from([*"*_`[]()<>#!&|~\\-+=\n ", "```", "a", "1.", "http://x", "\x1b[2J"])).map("".join)


def kinds(markdown):
    tokens = MarkdownIt().parse(markdown)
    return {token.type for token in tokens} | {child.type for token in tokens for child in token.children or ()}


@given(MARKUP)
def test_no_text_becomes_markup(text):
    plain = {"paragraph_open", "paragraph_close", "inline", "text"}
    listed = {"bullet_list_open", "bullet_list_close", "list_item_open", "list_item_close"}
    assert kinds(as_markdown([Paragraph(text)])) <= plain
    assert kinds(as_markdown([Bullets((text,))])) <= plain | listed
    (fence,) = MarkdownIt().parse(as_markdown([Verbatim((text,))]))
    assert fence.content == printable(text) + "\n"


@given(MARKUP)
def test_no_escape_reaches_the_terminal(text):
    assert "\x1b" not in as_text([Paragraph(text), Bullets((text,)), Verbatim((text,))])
