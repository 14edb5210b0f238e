"""Inline markup, masked in place so that an index into the text is still a place in the file."""

import re
from functools import cached_property
from typing import Literal

from reqlint import lazy
from reqlint.source import Span

LITERAL = "\x1a"
"""Stands in `Passage.prose` for each character of code, a quotation or a link.

It is ASCII's own "substitute", because Python works faster on text that is all ASCII.
"""

Kind = Literal["markup", "hidden", "code", "quote", "link", "fence"]
Run = tuple[Kind, int, int]
"""A stretch of a passage that is not ordinary prose, with its start and end in the passage."""

_LINK = r"\[[^\[\]\n]*+\]\([^()\n]*+(?:\([^()\n]*+\)[^()\n]*+)?\)"
_ADDRESS = r"https?://[^\s<>)`]+>?"
# Each choice opens with a plain character, which lets the search skip ordinary text quickly.
# So a look-behind comes second, and ends with a dot for that character.
_INLINE = lazy.pattern(
    rf"""\n(?P<fence>[ \t>]*+(?P<bars>```+|~~~+)(?P<info>[^`~\n]*)$
          (?P<inside>[\s\S]*?)(?:\n[ \t>]*+(?P=bars)[`~]*[ \t]*$|\Z))
    | \n(?P<lead>[ \t>]*+(?:\#{{1,6}}[ \t]+|(?:(?:\\?[-*+•]|\d{{1,9}}\\?[.)])(?:[ \t]+|$))?
          (?:(?:\\?\[[ xX~/-]\\?\]|[☐☑☒])(?:[ \t]+|$))?))(?<!\n)
    # Emphasis, and an escape
    | \*(?:(?<![\w*/.].)\*{{0,2}}(?=[^\s*/.,)])|(?<=[^\s*/.(].)\*{{0,2}}(?![\w*/])|\*)
    | _(?:(?<!\w.)_{{0,2}}(?=[^\s_])|(?<=[^\s_].)_{{0,2}}(?!\w))
    | \\(?=[^\w\s]|_)
    # Code
    | `(?<!`.)(?P<ticks>`*+)(?:[^`\n]|\n(?!\n)|(?!`(?P=ticks)(?!`))`++){{1,2000}}+`(?P=ticks)
    # Comments, tags and struck-through text
    | <(?:!--(?:(?!<!--)[\s\S])*?-->|(?P<tag>del|s)>[^<]*</(?P=tag)>
          |/?(?:br|b|i|u|em|strong|sub|sup|kbd|p)\ ?/?>
          |/?(?:details|summary|mark|[uo]l|li|t[rdh]|table|tbody|thead)(?:\ open)?>
          |(?:a|span|div|input)\ [^<>\n]*>|/(?:a|span|div)>)
    | ~~(?=\S)(?:[^~\n]|\n(?!\n)|~(?!~))++~~
    # Links
    | {_LINK} | !{_LINK} | {_ADDRESS} | <(?P<address>{_ADDRESS})
    # Quotations
    | "(?<![\w"].)(?:[^"\n]|\n(?![ \t]*[-*\n])){{1,600}}+" | “[^“”\n]{{1,600}}+” | 「[^「」\n]*+」
    | '(?<![\w'`)].)(?=\S)[^'\n]{{1,200}}+'(?!\w) | ‘[^‘’\n]{{1,200}}+’(?!\w)
    """,
    re.VERBOSE | re.MULTILINE,
)
_KIND_BY_OPENING: dict[str, Kind] = {
    "`": "code",
    **dict.fromkeys("*_\\", "markup"),
    **dict.fromkeys("<~", "hidden"),
    **dict.fromkeys("[!h", "link"),
    **dict.fromkeys("\"“「'‘", "quote"),
}
_GHERKIN_OPENING = lazy.pattern(
    r"\s*(?:(?:Feature|Scenario(?: Outline)?):(?=[\s\S]*?^\s*(?i:given|when) )|Given "
    r"|GIVEN |WHEN |# *language:)",
    re.MULTILINE,
)
_GHERKIN_DATA = lazy.pattern(r'^[ \t]*+("""[\s\S]*?\n[ \t]*"""|\|.*\|)', re.MULTILINE)


def is_gherkin(info: str, content: str) -> bool:
    language = info.strip().lower()
    if language in ("", "text", "txt", "plain"):
        return bool(_GHERKIN_OPENING.match(content))
    return language.split()[0] in ("gherkin", "feature", "cucumber")


class Passage:
    """Some Markdown. `raw`, `visible` and `prose` have the same length and line breaks."""

    def __init__(self, text: str, span: Span, in_gherkin: bool = False) -> None:
        self.span = span
        self.raw = text[span.start : span.end]
        self.runs = (_gherkin_runs if in_gherkin else _runs)(self.raw, 0)
        self.visible = _masked(self.raw, self.runs, ("markup", "hidden", "fence"))
        """Bullets, emphasis, comments and struck-through text are blanks; fences are literals."""
        self.prose = _masked(self.visible, self.runs, ("code", "quote", "link"))
        """As `visible`, but code, quotations and links are literals too."""

    @cached_property
    def with_code(self) -> str:
        """As `prose`, with the code spans left in."""
        has_code = "`" in self.visible
        return _masked(self.visible, self.runs, ("quote", "link")) if has_code else self.prose

    @cached_property
    def text(self) -> str:
        return self.plain(0, len(self.raw))

    def plain(self, start: int, end: int) -> str:
        """A part of the passage on one line, without markup, for people to read."""
        parts, cursor = [], start
        for kind, first, last in self.runs:
            if first >= end:
                break
            if cursor < last and kind in ("markup", "hidden", "fence"):
                parts.append(self.raw[cursor:first])
                if kind != "markup":
                    parts.append(" ")
                cursor = last
        return " ".join(("".join(parts) + self.raw[cursor:end]).split())

    def place(self, start: int, end: int) -> Span:
        return Span(self.span.start + start, self.span.start + end)


def _masked(text: str, runs: list[Run], kinds: tuple[Kind, ...]) -> str:
    parts, cursor = [], 0
    for kind, start, end in runs:
        if kind not in kinds:
            continue
        if kind == "markup":
            parts.append(text[cursor:start].ljust(end - cursor))
        else:
            filler = " " if kind == "hidden" else LITERAL
            lines = map(len, text[start:end].split("\n"))
            parts.append(text[cursor:start] + "\n".join(map(filler.__mul__, lines)))
        cursor = end
    return "".join(parts) + text[cursor:] if parts else text


def _runs(raw: str, shift: int) -> list[Run]:
    runs: list[Run] = []
    # The added line end lets the first line's bullet match as every other does.
    text, shift = "\n" + raw, shift - 1
    for found in _INLINE.finditer(text):
        (start, end), name = found.span(), found.lastgroup
        if name == "lead":
            runs.append(("markup", start + shift + 1, end + shift))
        elif name == "fence":
            runs += _fence_runs(found, shift)
        else:
            kind = "link" if name == "address" else _KIND_BY_OPENING[text[start]]
            runs.append((kind, start + shift, end + shift))
    return runs


def _fence_runs(fence: re.Match[str], shift: int) -> list[Run]:
    start, end, content = fence.start("fence") + shift, fence.end() + shift, fence["inside"]
    if not is_gherkin(fence["info"], content):
        return [("fence", start, end)]
    inside = fence.start("inside") + shift
    steps = _gherkin_runs(content, inside)
    return [("hidden", start, inside), *steps, ("hidden", inside + len(content), end)]


def _gherkin_runs(content: str, shift: int) -> list[Run]:
    """Doc strings and table rows are data, as a quotation is."""
    # Backticks cannot open a fence again here, so this recurses once at most.
    runs: list[Run] = []
    cursor, content = 0, re.sub("```|~~~", '"""', content)
    for data in _GHERKIN_DATA.finditer(content):
        runs += _runs(content[cursor : data.start(1)], shift + cursor)
        runs.append(("quote", shift + data.start(1), shift + data.end()))
        cursor = data.end()
    return runs + _runs(content[cursor:], shift + cursor)
