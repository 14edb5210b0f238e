"""Builds one story, requirement or criterion from its place in the text."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypedDict, cast

from reqlint import lazy
from reqlint.markdown.outline import LABEL_LEVEL
from reqlint.markdown.passage import Passage
from reqlint.model.ids import Citation, Identifier
from reqlint.model.spec import Section, Step, StepKind
from reqlint.parser.citations import Scanner, own_citations
from reqlint.parser.entries import Entry
from reqlint.parser.gherkin import ENGLISH, STEP_KINDS, Fence, read_fence
from reqlint.parser.headings import unit_heading
from reqlint.parser.ids import identifier, kind_of, leading_id
from reqlint.parser.steps import keyword_kind, opening_step, read_steps
from reqlint.parser.withdrawal import is_set_aside, says_withdrawn
from reqlint.source import Span
from reqlint.text.language import is_english

Form = Literal["item", "line", "heading", "row", "gherkin"]

_AFTER_ID = lazy.pattern(r"(?:[ \t]*+(?:\[[^\[\]\n]{1,30}\](?!\()|[:：.—–-](?!\w)))*[ \t]*")
_BOLD_TITLE = lazy.pattern(r"(\*\*|__)(?:(?!\1)[^\n]){1,200}\1")
_TITLE_END = lazy.pattern(
    r"[ \t]*(?:\([^()\n]*\))?(?:[:：.]|[ \t][—–-]+[ \t]|[ \t]*$)", re.MULTILINE
)
_PLAIN_TITLE = lazy.pattern(r"[A-Z][\w/&-]*(?: [\w/&-]+){0,3}:(?= \S)")
_FENCE = lazy.pattern(r"```|~~~")
# In "Scenario: US1 - A member taps", the ID is that of what the scenario proves.
_ONLY_A_TAG = {
    "scenario": ("story", "functional", "nonfunctional", "rule"),
    "requirement": ("story",),
    "story": (),
}
_GRADING_COLUMNS = ("category", "importance")
_RULE = lazy.pattern(r"\s*(?:-{3,}|\*{3,}|_{3,})")
_IS_A_SENTENCE = lazy.pattern(r"\b(?:SHALL|MUST|shall|must)\b|\w\.[*_]*$")


class Head(NamedTuple):
    """Where a unit is, and how it opens."""

    form: Form
    span: Span
    identifier: Identifier | None
    content: int
    statement: int
    columns: tuple[tuple[str, Span], ...] = ()
    gherkin: Fence | None = None


class UnitFields(TypedDict):
    span: Span
    passage: Passage
    identifier: Identifier | None
    content: int
    statement: int
    form: Form
    section: Section
    citations: tuple[Citation, ...]
    english: bool
    removed: bool


def entry_head(text: str, entry: Entry) -> Head:
    start, end = entry.content, entry.span.end
    if entry.form == "row":
        return _row_head(text, entry)
    if entry.gherkin:
        first = entry.gherkin.lines[0]
        if first.kind in STEP_KINDS:
            return Head("gherkin", entry.span, None, start, start, gherkin=entry.gherkin)
        named = unit_heading(text[slice(*first.span)])
        content = start + named.end if named else first.keyword_end
        return Head("gherkin", entry.span, None, content, first.span.end, gherkin=entry.gherkin)
    found, content = leading_id(text, start, end) or (None, start)
    if found and (gap := _AFTER_ID.match(text, content, end)):
        content = gap.end()
    form: Form = "item" if entry.form == "item" else "line"
    return Head(form, entry.span, found, content, _title_end(text, start, content, end))


def heading_head(text: str, section: Section, end: int) -> Head:
    assert section.heading
    title = section.heading.title
    named = unit_heading(section.title)
    content = title.start + (named.end if named else 0)
    opening = leading_id(text, content, title.end)
    if named and opening and kind_of(opening[0]) in _ONLY_A_TAG[named.kind]:
        opening = None
    found, content = opening or (None, content)
    if found and (gap := _AFTER_ID.match(text, content, title.end)):
        content = gap.end()
    if named and named.number and not found:
        span = Span(title.start + named.number[0], title.start + named.number[1])
        found = identifier(text[span.start : span.end], span)
    start = section.span.start
    whole = text[start:end].rstrip()
    above, _, last_line = whole.rpartition("\n")
    if above and _RULE.fullmatch(last_line):
        whole = above.rstrip()
    span = Span(start, max(section.heading.span.end, start + len(whole)))
    is_bare_label = section.heading.level == LABEL_LEVEL and span.end == section.heading.span.end
    says_it = not named and (is_bare_label or _IS_A_SENTENCE.search(section.title))
    statement = content if says_it else section.heading.span.end
    fence = _FENCE.search(text, *span) if "```" in whole or "~~~" in whole else None
    gherkin = read_fence(text, Span(fence.start(), span.end)) if fence else None
    return Head("heading", span, found, content, statement, gherkin=gherkin)


def unit_fields(head: Head, section: Section, english: bool, scanner: Scanner) -> UnitFields:
    passage = Passage(section.source.text, head.span, head.form == "gherkin")
    start = head.identifier.span.end - head.span.start if head.identifier else 0
    heading = unit_heading(section.title) if head.form == "heading" else None
    # A scenario's "Status: Cancelled" is what the product shows.
    named = heading.kind != "scenario" if heading else bool(head.identifier)
    past = head.content - head.span.start, head.statement - head.span.start
    is_foreign = head.gherkin and head.gherkin.language != ENGLISH
    return UnitFields(
        span=head.span,
        passage=passage,
        identifier=head.identifier,
        content=head.content,
        statement=head.statement,
        form=head.form,
        section=section,
        citations=tuple(own_citations(passage, scanner, start)),
        english=not is_foreign and is_english(passage.prose, default=english),
        removed=is_set_aside(section) or says_withdrawn(passage, *past, named),
    )


def unit_steps(head: Head, passage: Passage, english: bool) -> tuple[Step, ...]:
    start = head.span.start
    if head.gherkin and head.gherkin.language != ENGLISH:
        return tuple(_gherkin_steps(head.gherkin, passage))
    in_columns = tuple(
        Step(kind, Span(cell.start, cell.start), cell, text.strip("-—– "), True)
        for name, cell in head.columns
        if (kind := keyword_kind(name.partition("(")[0].strip()))
        for text in [passage.plain(cell.start - start, cell.end - start)]
    )
    if any(step.kind == "then" for step in in_columns):
        return in_columns
    # A title may be all that there is: "### Scenario: Given a cart, when it is emptied, ..."
    bare = not passage.visible[head.statement - start :].strip(" \n:")
    return read_steps(passage, (head.content if bare else head.statement) - start, english)


def _gherkin_steps(fence: Fence, passage: Passage) -> Iterator[Step]:
    """A step runs on over its doc string, table and `*` lines."""
    start = passage.span.start
    lines = [each for each in fence.lines if each.kind in STEP_KINDS]
    ends = [*(each.span.start for each in lines[1:]), passage.span.end]
    for line, end in zip(lines, ends, strict=False):
        body = passage.visible[line.keyword_end - start : end - start]
        first = end - len(body.lstrip())
        span = Span(first, first + len(body.strip()))
        keyword = Span(line.span.start, line.keyword_end)
        yield Step(cast(StepKind, line.kind), keyword, span, " ".join(body.split()), True)


def _title_end(text: str, start: int, content: int, end: int) -> int:
    """A title is a bold or short opening that a colon, a dash or the line's end closes."""
    if opening_step(text, content, end):
        return content
    bold = _BOLD_TITLE.match(text, start, end)
    if not bold or bold.end() <= content:
        bold = _BOLD_TITLE.match(text, content, end)
    if bold:
        closed = _TITLE_END.match(text, bold.end(), end)
        title_end = closed.end() if closed else bold.end() if bold[0][-3] in ":：." else content
    else:
        plain = _PLAIN_TITLE.match(text, content, end)
        title_end = plain.end() if plain else content
    return title_end if text[title_end:end].strip() else content


def _row_head(text: str, entry: Entry) -> Head:
    cells = [cell for _, cell in entry.columns]
    if not cells:
        return Head("row", entry.span, None, entry.content, entry.content)
    found = leading_id(text, *cells[0])
    is_key = (found and found[1] >= cells[0].end) or text[slice(*cells[0])].isdigit()
    content = cells[1].start if is_key and len(cells) > 1 else found[1] if found else cells[0].start
    said = [cell for name, cell in entry.columns if name not in _GRADING_COLUMNS] or cells
    is_graded = said[-1] != cells[-1] and said[-1].end > content
    span = Span(entry.span.start, said[-1].end) if is_graded else entry.span
    return Head("row", span, found[0] if found else None, content, content, entry.columns)
