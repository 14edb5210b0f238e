"""Finds any of many phrases in one pass over a text."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from reqlint import lazy
from reqlint.text.words import ascii_words

T = TypeVar("T")

# Scripts without spaces match by the character.
_TOKEN = lazy.pattern(r"[^\W\u3040-\u9fff]+(?:\+\+|#(?!\w))?|\w")
_ASCII_TOKEN = lazy.pattern(r"\w+(?:\+\+|#(?!\w))?")
_GAP = lazy.pattern(r"\s+|[-‑./'’]|")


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
            if (tokens := tuple(_tokens(phrase).findall(_lower(phrase))))
        }
        self._longest: dict[str, int] = {}
        for tokens in self._values:
            self._longest[tokens[0]] = max(len(tokens), self._longest.get(tokens[0], 0))
        in_ascii = all("".join(tokens).isascii() for tokens in self._values)
        openings = (ascii_words(" ".join(tokens))[:2] for tokens in self._values if in_ascii)
        self._openings = {each[0] if len(each) == 1 else tuple(each) for each in openings}
        """Each phrase's only word, or its first two. It is quick to see that a text has none."""

    def _may_hold_one(self, lowered: str) -> bool:
        words = ascii_words(lowered)
        return not (self._openings.isdisjoint(words) and self._openings.isdisjoint(pairwise(words)))

    def find(self, text: str) -> Iterator[Hit[T]]:
        """The longest phrase at each place, without overlaps."""
        lowered = _lower(text)
        if self._openings and not self._may_hold_one(lowered):
            return
        found = list(_tokens(lowered).finditer(lowered))
        tokens, taken = [token[0] for token in found], 0
        for index, token in enumerate(tokens):
            if token not in self._longest or index < taken:
                continue
            for end in range(min(index + self._longest[token], len(tokens)), index, -1):
                phrase = tuple(tokens[index:end])
                if phrase in self._values and _joined(text, found[index:end]):
                    yield Hit(found[index].start(), found[end - 1].end(), self._values[phrase])
                    taken = end
                    break


def _tokens(text: str) -> re.Pattern[str]:
    return _ASCII_TOKEN if text.isascii() else _TOKEN


def _lower(text: str) -> str:
    # The one capital whose lower case is two characters long would shift every index.
    return text.replace("İ", "i").lower()


def _joined(text: str, tokens: list[re.Match[str]]) -> bool:

    return all(_GAP.fullmatch(text, one.end(), two.start()) for one, two in pairwise(tokens))
