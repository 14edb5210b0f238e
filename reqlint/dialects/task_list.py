"""The `tasks.md` beside a spec, read for what it cites."""

import re
from bisect import bisect_left

from reqlint import lazy
from reqlint.dialects.identifiers import citations
from reqlint.markdown.passage import Passage
from reqlint.model import Dialect, Identifier, Task, TaskList
from reqlint.source import Source, Span

_TASK = lazy.pattern(
    r"^[ \t]*(?P<item>[-*+][ \t]+\[(?P<box>[ xX~/-])\]\*?[ \t]+[*_]*"
    r"(?:(?P<id>T-?\d+[a-z]?|\d+(?:\.\d+)*)\b[.:*_]*)?(?P<text>.*))|^#{1,6}[ \t]",
    re.MULTILINE,
)
_MAY_CITE = lazy.pattern(
    r"(?:FR|SC|AC|US|BR|R[A-Z]*|[A-Z]{2}(?=-))[-‑]?\d|\b(?:fr|sc|ac|us|nfr)-?\d"
    r"|[Rr]eq[a-z.]*[*_ :]+R?\d"
    r"|(?:要件|需求|Exigences?|Anforderungen|Требования|Wymagania)[*_ :：]*\d"
)


def read_task_list(source: Source, dialect: Dialect) -> TaskList:
    text = source.text
    whole = Passage(text, Span(0, len(text)))
    cited = _citations(whole, dialect)
    starts = [each.span.start for each in cited]
    marks = list(_TASK.finditer(text))
    tasks = []
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(text)], strict=False):
        if mark["item"] and re.search(r"[^\s\x1a]", whole.prose[mark.start() : mark.end()]):
            span = Span(mark.start("item"), mark.start() + len(text[mark.start() : end].rstrip()))
            own = cited[bisect_left(starts, span.start) : bisect_left(starts, span.end)]
            title = " ".join(whole.visible[mark.start("text") : mark.end()].split())
            tasks.append(Task(mark["id"], title, span, mark["box"] in "xX", tuple(own)))
    return TaskList(source, tuple(tasks), tuple(cited))


def _citations(whole: Passage, dialect: Dialect) -> list[Identifier]:
    """Line by line, so that a spec named in one task does not qualify the next task's IDs."""
    cited: list[Identifier] = []
    cursor = 0
    while found := _MAY_CITE.search(whole.visible, cursor):
        start = whole.raw.rfind("\n", 0, found.start()) + 1
        end = whole.raw.find("\n", found.end())
        cursor = len(whole.raw) if end < 0 else end
        cited += citations(
            Passage(whole.raw, Span(start, cursor)), numbered=dialect.numbered_stories
        )
    return sorted(cited, key=lambda each: each.span.start)
