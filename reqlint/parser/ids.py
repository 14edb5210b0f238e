"""What an ID is, and where one is defined. `citations` finds where they are used."""

import re
from collections.abc import Iterator
from functools import lru_cache

from reqlint import lazy
from reqlint.catalogue import word_set
from reqlint.markdown.syntax import CHECKBOX, DRAWN_MARK, LIST_NUMBER, NO_TEXT
from reqlint.model.ids import Identifier
from reqlint.source import Span

FAMILY_KINDS = {
    **dict.fromkeys(("AC", "AS"), "criterion"),
    **dict.fromkeys(("US", "STORY"), "story"),
    **dict.fromkeys(("FR", "REQ", "R", "RF", "TR", "SR", "IR", "CR", "DR", "CAP"), "functional"),
    **dict.fromkeys(("NFR", "RNF", "PR"), "nonfunctional"),
    "BR": "rule",
    "SC": "success",
}
_UNHYPHENATED = "NFR|FR|AC|US|SC|BR|REQ|RNF|RF"
PREFIX = (
    r"(?:(?i:N?FR|REQ)(?:[._-][A-Za-z]{2,20}){1,3}[._-](?=\d)"
    rf"|(?i:{_UNHYPHENATED})(?:\\?[-‑_]|[–‐−]|(?=\d))"
    r"|[A-Z]{1,6}(?:\\?-[A-Z][A-Z0-9]{0,11})*\\?[-‑]|R(?=\d))[A-Z]?"
)
"""`FR-`, `fr`, `FR-AUTH-`, `req.door.` or `FR-A`."""
NUMBER = r"\d{1,6}(?:\.\d{1,4})*+(?:[a-z](?![a-z]))?"
"""`003`, `2.1` or `4b`."""
DASHED_NUMBERS = r"(?:-\d{1,4}(?:\.\d{1,4})*+(?:[a-z](?![a-z]))?(?![A-Za-z0-9]))*+"
"""The `-001` of `FR-011-001`."""
_WHOLE = rf"(?:{PREFIX}|(?:{_UNHYPHENATED})(?:—|&\#?\w+;)){NUMBER}{DASHED_NUMBERS}[A-Z]?"
_NO_MERE_WORD = r"(?=[^\W\d_]{1,6}+(?![^\W\d_]|\s))"
"""It spares most text the many ways to write an ID."""
_ID = rf"{_NO_MERE_WORD}{_WHOLE}(?!_*[A-Za-z0-9])"
_TAG = rf"[\[(](?:US\d+|P\d?|NEW|[Nn]ew)[\])](?=[ *_]+{_ID})"
"""As in `[US1] FR-003`."""
_LEADING = lazy.pattern(
    rf"""(?:[ *]++|{NO_TEXT}|{DRAWN_MARK}|{CHECKBOX}|\[{DRAWN_MARK}\]|{_TAG}|[\s\[(`*_~\\])*+
    (?P<id>{_ID}|AC[ ]?\#?{NUMBER}|N?FR[ ]{NUMBER}(?=[*_]*:))
    (?P<rest>(?:[-./–:][A-Za-z\d]{{1,12}}\b(?![ ][a-z]))++|\([a-z\d]{{1,3}}\))?  # "-b", "(a)"
    (?P<after>(?:(?=<)(?:{NO_TEXT})|[\])`*_~\\])*+[ \t]*+)""",
    re.VERBOSE,
)
_OPENING_A_LINE = lazy.pattern(
    rf"""[\n|](?:[ *\#-]++|{NO_TEXT}|{_TAG}|[^\w\n|]|{LIST_NUMBER}[ ]|(?<=\[)[xX]|_)*+
    (?:(?:Requirement[ ])?ID\W+|Requirement:?[ ])?({_ID})""",
    re.VERBOSE,
)
_GOES_ON = lazy.pattern(r"[,/'’&…]|\.\.|and\b|through\b")
_LISTS_MORE = lazy.pattern(rf"/\d|[*_]*(?:[-–/~]| ?[+→] ?| to )[*_]*{_ID}")
_LINK_TO_A_HEADING = lazy.pattern(r"[*_]*\[[^\]\n]*\]\(#[^)\n]*\)[*_ ]*$", re.MULTILINE)
_REMARK = lazy.pattern(r"[\s*_(\[:—–-]*<<ids.remarks>>\b(?! [a-z]+ [a-z])", re.IGNORECASE)


@lru_cache(maxsize=4096)
def id_key(text: str) -> str:
    text = re.sub(r"[‑–‐−—]|&#?\w+;|(?<=[A-Z])[._](?=[A-Z\d])", "-", text.upper().replace("\\", ""))
    text = re.sub(r"^([A-Z]+)[ #-]*(?=\d)", r"\1-", text)
    return re.sub(r"(?<!\d)0+(?=\d)", "", text)


def identifier(text: str, span: Span, rest: str = "") -> Identifier:
    return Identifier(text.replace("\\", ""), id_key(text), span, rest)


def opens_a_remark(text: str, after_id: int) -> bool:
    """Whether an ID is followed by a word such as "Note" or "(amended)"."""
    return bool(_REMARK.match(text, after_id))


def kind_of(found: Identifier | None) -> str:
    """What an ID's prefix says that its unit is: `FR-AUTH-1` is functional."""
    return FAMILY_KINDS.get(found.key.partition("-")[0], "") if found else ""


def leading_id(text: str, start: int, end: int) -> tuple[Identifier, int] | None:
    """The ID that this text defines by opening with it, and the offset after it."""
    found = _LEADING.match(text, start, end)
    if not found or names_a_standard(id_key(found["id"])) or _LINK_TO_A_HEADING.match(text, start):
        return None
    following = text[found.end() : min(end, found.end() + 12)]
    set_off = found["after"].strip() or len(found["after"]) > 1
    # "FR-1 applies to..." and "FR-1, FR-2" talk about an ID and do not define it.
    if _GOES_ON.match(following) or _LISTS_MORE.match(text, found.end("id")):
        return None
    if following[:1].islower() and not set_off:
        return None
    return identifier(found["id"], Span(*found.span("id")), found["rest"] or ""), found.end()


def ids_opening_lines(text: str, span: Span) -> Iterator[Identifier]:
    # A search for a line end is much quicker than one for a line's start, so one is put first.
    opens_a_line = not span.start or text.startswith("\n", span.start - 1)
    part = ("\n" if opens_a_line else " ") + text[span.start : span.end]
    for found in _OPENING_A_LINE.finditer(part):
        start = span.start + found.start(1) - 1
        yield identifier(found[1], Span(start, start + len(found[1])))


def names_a_standard(key: str) -> bool:
    """`UTF-8` and `RFC-822` only look like IDs."""
    return key.partition("-")[0] in word_set("ids", "standards")
