"""Finds any of many phrases in one pass over a text."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# Scripts without spaces match by the character.
_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+(?:\+\+|#(?!\w))?")
_GAP = re.compile(r"\s+|[-‑./'’]|")


class Hit(NamedTuple, Generic[T]):
    start: int
    end: int
    value: T


class PhraseMatcher(Generic[T]):
    """Ignores case, and takes a space, a hyphen or a line break between words alike."""

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._values = {
            tokens: value
            for phrase, value in phrases
            if (tokens := tuple(_TOKEN.findall(_lower(phrase))))
        }
        self._longest: dict[str, int] = {}
        for tokens in self._values:
            self._longest[tokens[0]] = max(len(tokens), self._longest.get(tokens[0], 0))

    def find(self, text: str) -> Iterator[Hit[T]]:
        """The longest phrase at each place, without overlaps."""
        lowered = _lower(text)
        tokens = _TOKEN.findall(lowered)
        if self._longest.keys().isdisjoint(tokens):
            return
        places, taken = [token.span() for token in _TOKEN.finditer(lowered)], 0
        for index, token in enumerate(tokens):
            if token not in self._longest or index < taken:
                continue
            for end in range(min(index + self._longest[token], len(tokens)), index, -1):
                phrase = tuple(tokens[index:end])
                if phrase in self._values and _joined(text, places[index:end]):
                    yield Hit(places[index][0], places[end - 1][1], self._values[phrase])
                    taken = end
                    break


def _lower(text: str) -> str:
    # The one capital whose lower case is two characters long would shift every index.
    return text.replace("İ", "i").lower()


def _joined(text: str, places: list[tuple[int, int]]) -> bool:

    return all(_GAP.fullmatch(text, before[1], after[0]) for before, after in pairwise(places))
