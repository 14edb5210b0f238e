"""Pipe tables, with a span for each cell."""

from reqlint import lazy
from reqlint.source import Span

_DELIMITER = lazy.pattern(r"[ \t>]*+(?=.*\|)\|?(?:[ \t]*+:?-++:?[ \t]*+\|?)++[ \t]*")
_CELL = lazy.pattern(r"(?:\\.|`[^`\n]*+`|[^|\n])*+")


def is_delimiter_row(line: str) -> bool:
    return "|" in line and bool(_DELIMITER.fullmatch(line))


def cells(text: str, row: Span) -> list[Span]:
    found, cursor = [], row.start + text.startswith("|", row.start)
    while cursor < row.end and (cell := _CELL.match(text, cursor, row.end)):
        start = cell.end() - len(cell[0].lstrip())
        found.append(Span(start, start + len(cell[0].strip())))
        cursor = cell.end() + 1
    return found
