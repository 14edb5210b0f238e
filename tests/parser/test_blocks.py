"""A plain section is read without mistune, and just as mistune would read it."""

from hypothesis import example, given
from hypothesis import strategies as st

from reqlint.markdown.blocks import _parsed_blocks, read_blocks
from reqlint.source import Span

PLAIN = ["", "Text  ", "**Bold** text", "`code`", "  more", "- a", "* [ ] b", "1. c", "2) d", "---"]
OTHER = [
    "    deep",
    "  - nested",
    "-",
    "-  wide",
    "===",
    "```",
    "> quote",
    "[a]: b",
    " ",
    "# Title",
]


@given(st.lists(st.sampled_from(PLAIN), max_size=6) | st.lists(st.sampled_from(PLAIN + OTHER)))
@example(["Text", "2) does not interrupt it"])
@example(["A title", "---"])
@example(["- a", "goes on", "", "Text", "1. c", "", "---"])
def test_both_readers_agree(lines):
    text = "\n".join(["# Title", *lines])
    body = Span(len("# Title"), len(text))
    assert read_blocks(text, body) == _parsed_blocks(text, body)
