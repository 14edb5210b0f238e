"""The name of a document that stands by an ID, as in "FR-3 of spec 012"."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum, auto
from pathlib import Path
from typing import NamedTuple

from reqlint import lazy
from reqlint.markdown.syntax import LIST_MARKER
from reqlint.model.ids import Citation
from reqlint.source import Span

_DOCUMENT = lazy.pattern(
    r"""(?<![\w.-])(?:
      0\d\d-[a-z][\w-]*                                              # 012-invites
    | (?:spec(?:ification)?[ -]*\#?\d+|feature[ -]*\#?\d{3,})\b(?!\.\d)  # spec 12
    | story[ ]\d{1,3}[.-]\d{1,3}[a-z]?\b                             # BMAD's story 7-3
    | (?-i:PRD|ADR|RFC|SRS)\b(?:[ -]?\d+)?
    | <<ids.other-spec>>\s+(?:\w+\s+)?(?:spec|feature)\b             # the parent spec
    | (?P<faint> \d{3,4}-[a-z][\w-]* | [\w-]+\.md | (?<![/–])(?<!,[ ])0\d\d\b
        | (?:specs|features?|issues?|epics?|slices?)[\s-]*\#?\d+ | PRs?[ ]?\#?\d+ | \#\d+
        | (?!this|the\b)[\w`-]+(?P<after_only>[ ](?:spec|feature)\b(?![ -]*\#?\d))  # the login spec
    ))""",
    re.VERBOSE | re.IGNORECASE,
)
_ID = r"(?:[A-Za-z]{1,4}-?)?\d[\d.]*+[a-z]?\b"
# Not a parenthesis or a dash: "Call user-auth (FR-3)" cites this spec's requirement.
_UP_TO_THE_ID = lazy.pattern(
    rf"""(?:/?(?:spec|requirements))?(?:\.\w+)*               # 012-invites/spec.md
    (?:['’]s|[ ]spec\b|[ ]Requirements?\b|[ `*_:\#/§\]]
      |{_ID}(?:[ ,&–.-]|and\b)*)*+                            # "'s FR-1, FR-2 and "
    """,
    re.VERBOSE,
)
_FROM_THE_ID = lazy.pattern(
    rf"""(?:{_ID}|[\s`*_,/&–-]|and\b)*+                       # ", FR-4 and FR-5"
    \(?(?:of|in|from)\s+(?:the\s+)?[`\[*]*[\w./-]*            # " of the specs/"
    """,
    re.VERBOSE,
)
_BREAK = lazy.pattern(rf"[.;]\s|\n\s*(?:\n|{LIST_MARKER}\s)")
_NEAR, _REACH = 60, 200


def names_a_document(text: str) -> bool:
    """Whether it names another spec or a standard anywhere, as far as that shows by itself."""
    return any(not each["faint"] or each[0].isdigit() for each in _DOCUMENT.finditer(text))


class Bond(IntEnum):
    FAINT = auto()
    """An issue or a file is named close by, which proves little either way."""
    NEAR = auto()
    """A document is named earlier in the sentence."""
    ASIDE = auto()
    """It follows in parentheses."""
    ATTACHED = auto()


class Name(NamedTuple):
    span: Span
    specs: frozenset[Path] = frozenset()
    """The project's specs that go by it."""
    faint: bool = False
    after_only: bool = False


class Qualifier(NamedTuple):
    bond: Bond
    name: Name
    gap: str
    """What stands between the name and the ID."""


class Qualifiers:
    """Those of one text. `known` are the names of the project's own specs in it."""

    def __init__(self, text: str, known: Sequence[Name] = ()) -> None:
        taken = {offset for each in known for offset in range(*each.span)}
        others = (
            Name(
                Span(*found.span()),
                faint=bool(found["faint"]),
                after_only=bool(found["after_only"]),
            )
            for found in _DOCUMENT.finditer(text)
            if found.start() not in taken or found["faint"]
        )
        self._text, self._names = text, sorted([*known, *others], key=lambda each: each.span)

    def of(self, citation: Citation) -> Qualifier | None:
        """The one that is bound most closely, and of equals the nearest."""
        start, end = citation.span
        first, middle, last = (
            bisect_left(self._names, offset, key=lambda each: each.span.start)
            for offset in (start - _REACH, start, end + _REACH)
        )
        found = [self._before(each, citation) for each in reversed(self._names[first:middle])]
        found += [self._after(each, end) for each in self._names[middle:last]]
        return max(filter(None, found), key=lambda each: each.bond, default=None)

    def _before(self, name: Name, citation: Citation) -> Qualifier | None:
        gap, written = (
            self._text[name.span.end : citation.span.start],
            self._text[slice(*name.span)],
        )
        if name.after_only or name.span.end > citation.span.start or _BREAK.search(gap):
            return None
        if not name.faint and _UP_TO_THE_ID.fullmatch(gap):
            return Qualifier(Bond.ATTACHED, name, gap)
        # `SRS-1` may be an ID itself.
        if len(re.sub(_ID, "", gap)) > _NEAR or re.fullmatch(r"[A-Z]+-?\d+", written):
            return None
        return Qualifier(Bond.FAINT if name.faint or "|" in gap else Bond.NEAR, name, gap)

    def _after(self, name: Name, end: int) -> Qualifier | None:
        gap = self._text[end : name.span.start]
        if _FROM_THE_ID.fullmatch(gap) and not _BREAK.search(gap):
            return Qualifier(Bond.FAINT if name.faint else Bond.ATTACHED, name, gap)
        is_aside = gap == " (" and self._text.startswith(")", name.span.end)
        return Qualifier(Bond.ASIDE, name, gap) if is_aside and not name.faint else None
