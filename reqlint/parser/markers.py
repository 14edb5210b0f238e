"""`[NEEDS CLARIFICATION: ...]` markers."""

import re
from collections.abc import Iterator
from typing import Literal

from reqlint import lazy
from reqlint.markdown.passage import Passage
from reqlint.markdown.syntax import BULLET, LIST_MARKER
from reqlint.model.spec import Clarification, Section

MARKER_NAME = r"(?i:needs?[\s_-]*clarif[a-z]*|clarification[\s_-]+needed)"
"""With the slips that authors make."""
MARKER = lazy.pattern(rf"\[\s*({MARKER_NAME}[^\]]*)\]?")
"""A whole marker, for text that is only to be rid of them."""

_OPENING = lazy.pattern(
    rf"\[\s*(?P<name>{MARKER_NAME})\s*(?P<colon>[:：]?)",
    re.IGNORECASE,
)
_QUESTION = lazy.pattern(
    rf"(?:[^\[\]\n]|\[(?!\s*need)[^\[\]\n]*\]|\n(?![ \t]*(?:\n|{BULLET} |\d+\. |#)))*+", re.I
)
# A marker that is kept as history: "[NEEDS CLARIFICATION: ...] Resolved: yes."
_ANSWERED = lazy.pattern(
    r"[\s:→—–(>✅-]{0,12}<<statements.answered>>\b *[:—–)-]"
    r"(?!\s*(?:$|TB[DC]|pending|\?))",
    re.IGNORECASE | re.MULTILINE,
)
_TALK_AFTER = lazy.pattern(r"\s*<<statements.talk-after>>\b", re.I)
_TALK_BEFORE = lazy.pattern(
    r"\b(?:<<statements.talk-before>>|mark(?:ed)?(?:\s+\w+){0,3}\s+(?:with|as))\s*$",
    re.I,
)


def masked_markers(text: str, filler: str = " ") -> str:
    """Keeps the length."""
    return MARKER.sub(lambda marker: filler * len(marker[0]), text) if "[" in text else text


def read_markers(sections: list[Section]) -> Iterator[Clarification]:
    if not sections or "clarif" not in sections[0].source.text.lower():
        return
    for section in sections:
        text, span = section.source.text, section.extent
        if "clarif" not in text[span.start : span.end].lower():
            continue
        passage = Passage(text, span)
        for opening in _OPENING.finditer(passage.prose):
            if marker := _marker(passage, opening):
                yield marker


def _marker(passage: Passage, opening: re.Match[str]) -> Clarification | None:
    # Brackets in code do not count, but bullets, which end a marker, show only in the raw text.
    in_prose = _QUESTION.match(passage.prose, opening.end())
    assert in_prose
    next_item = re.compile(rf"\n[ \t]*{LIST_MARKER} ").search(passage.raw, *in_prose.span())
    end = next_item.start() if next_item else in_prose.end()
    closed = passage.prose.startswith("]", end)
    if not closed:
        end = opening.end() + len(passage.raw[opening.end() : end].partition("\n")[0].rstrip())
    question = passage.plain(opening.end(), end).lstrip("-—– ")
    if closed and _ANSWERED.match(passage.prose, end + 1):
        return None
    before = passage.prose[max(0, opening.start() - 40) : opening.start()]
    generic = question.lower() in ("", "specific question", "question", "...", "…")
    if generic and (_TALK_AFTER.match(passage.prose, end + 1) or _TALK_BEFORE.search(before)):
        return None
    if not question and closed and not opening["colon"]:
        # The question may stand beside the marker instead of inside it.
        line_start = passage.prose.rfind("\n", 0, opening.start()) + 1
        after = passage.raw[end + 1 :].partition("\n")[0]
        if "?" in passage.prose[line_start : opening.start()] or re.match(r"[*_]*:|.*\?", after):
            question = passage.plain(end + 1, end + 1 + len(after)).strip(": ")
            question = question or passage.plain(line_start, opening.start())
            return Clarification(passage.place(opening.start(), end + 1), question, "")
    spelled = opening["name"].upper().split() == ["NEEDS", "CLARIFICATION"] and opening["colon"]
    fault: Literal["", "unclosed", "empty", "mistyped"] = (
        "unclosed" if not closed else "empty" if not question else "" if spelled else "mistyped"
    )
    return Clarification(passage.place(opening.start(), end + closed), question, fault)
