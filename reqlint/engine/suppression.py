"""`<!-- reqlint-disable ... -->` comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from reqlint import lazy
from reqlint.markdown.passage import Passage
from reqlint.source import Source, Span

_COMMENT = lazy.pattern(
    r"<!--\s*reqlint-(?P<verb>disable(?:-next-line|-line|-file)?|enable)(?![\w-]*\w)"
    r"(?P<rest>(?:(?!-->|<!--)[\s\S]){0,1000})-->",
    re.IGNORECASE,
)
_NEXT_TEXT = lazy.pattern(r"[^\n]*\n(?:\s|<!--(?:(?!-->).)*-->)*+")


@dataclass
class Suppression:
    """One rule of one comment."""

    rule: str
    """Empty for a comment that names none."""
    comment: Span
    name: Span
    first_line: int
    last_line: int
    names: Span
    """All the names in its comment."""
    closing: Span | None = None
    """The `enable` comment that ends this range and no other."""
    used: bool = False


class Suppressions:
    def __init__(self, source: Source) -> None:
        has_any = "<!--" in source.text and "reqlint-" in source.text.lower()
        self.entries = list(_read(source)) if has_any else []
        self._on_one_line: dict[tuple[str, int], list[Suppression]] = {}
        self._ranges: dict[str, list[Suppression]] = {}
        for entry in self.entries:
            if entry.first_line == entry.last_line:
                self._on_one_line.setdefault((entry.rule, entry.first_line), []).append(entry)
            else:
                self._ranges.setdefault(entry.rule, []).append(entry)

    def silences(self, rule: str, line: int) -> bool:
        around = (e for e in self._ranges.get(rule, ()) if e.first_line <= line <= e.last_line)
        # Of several that overlap, the first is enough; the others may then be reported as unused.
        covering = self._on_one_line.get((rule, line)) or list(islice(around, 1))
        for entry in covering:
            entry.used = True
        return bool(covering)


def _read(source: Source) -> Iterator[Suppression]:
    text, last_line = source.text, len(source.lines)
    comments = {at for kind, at, _ in Passage(text, Span(0, len(text))).runs if kind == "hidden"}
    open_ranges: list[Suppression] = []
    for found in _COMMENT.finditer(text):
        if found.start() not in comments:
            continue
        verb, line, whole = found["verb"].lower(), source.line(found.start()), Span(*found.span())
        listed_until = found.start("rest") + len(re.split(r"\s--\s", found["rest"])[0])
        names = list(re.compile(r"[\w-]+").finditer(text, found.start("rest"), listed_until))
        if verb == "enable":
            ended = {name[0].lower() for name in names}
            if len(open_ranges) == 1 and ended <= {open_ranges[0].rule}:
                open_ranges[0].closing = whole
            for entry in open_ranges:
                if not ended or entry.rule in ended:
                    entry.last_line = line
            open_ranges = [each for each in open_ranges if ended and each.rule not in ended]
            continue
        listed = Span(names[0].start(), names[-1].end()) if names else whole
        following = _NEXT_TEXT.match(text, found.end())
        next_line = source.line(following.end()) if following else 0
        lines = {
            "disable": (line, last_line),
            "disable-file": (1, last_line),
            "disable-line": (line, line),
            "disable-next-line": (next_line, next_line),
        }[verb]
        entries = [
            Suppression(name[0].lower(), whole, Span(*name.span()), *lines, listed)
            for name in names
        ]
        open_ranges += entries if verb == "disable" else []
        yield from entries or [Suppression("", whole, whole, 0, 0, whole)]
