"""Finds any of many phrases in one pass over a text."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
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
        self._values = {tokens: value for phrase, value in phrases if (tokens := _split(phrase))}
        self._longest: dict[str, int] = {}
        self._by_word: dict[str, list[str]] = {}
        """The phrases, by their longest word. It is quick to see which of those a text has."""
        for tokens in self._values:
            if len(tokens) > self._longest.get(tokens[0], 0):
                self._longest[tokens[0]] = len(tokens)
        if "".join(map("".join, self._values)).isascii():
            for tokens in self._values:
                words = tokens if "".join(tokens).isalnum() else ascii_words(" ".join(tokens))
                self._by_word.setdefault(max(words, key=len), []).append(" ".join(words))
        self._words = frozenset(self._by_word)

    def find(self, text: str) -> Iterator[Hit[T]]:
        """The longest phrase at each place, without overlaps."""
        lowered, taken = _lower(text), 0
        for start in self._starts(lowered):
            tokens = _tokens(lowered)
            first = tokens.match(lowered, start)
            if not first or start < taken or first[0] not in self._longest:
                continue
            found = list(islice(tokens.finditer(lowered, start), self._longest[first[0]]))
            while found:
                phrase = tuple([token[0] for token in found])
                if phrase in self._values and _joined(text, found):
                    taken = found[-1].end()
                    yield Hit(start, taken, self._values[phrase])
                    break
                found.pop()

    def _starts(self, lowered: str) -> list[int]:
        """Where a phrase may start."""
        if not self._words:
            return [each.start() for each in _TOKEN.finditer(lowered) if each[0] in self._longest]
        words = ascii_words(lowered)
        if not (present := self._words.intersection(words)):
            return []
        spaced, starts = " ".join(words), []
        phrases = [each for word in present for each in self._by_word[word] if each in spaced]
        for first in {each.partition(" ")[0] for each in phrases}:
            start = -1
            while (start := lowered.find(first, start + 1)) >= 0:
                if not (start and _runs_on(lowered[start - 1])):
                    starts.append(start)
        return sorted(starts)


def _split(phrase: str) -> tuple[str, ...]:
    lowered = _lower(phrase)
    is_plain = lowered.isascii() and lowered.replace(" ", "").isalnum()
    return tuple(lowered.split() if is_plain else _tokens(phrase).findall(lowered))


def _runs_on(character: str) -> bool:
    """Whether a letter after it would be of the same token."""
    return (character.isalnum() or character == "_") and not "\u3040" <= character <= "\u9fff"


def _tokens(text: str) -> re.Pattern[str]:
    return _ASCII_TOKEN if text.isascii() else _TOKEN


def _lower(text: str) -> str:
    # The one capital whose lower case is two characters long would shift every index.
    return text.replace("İ", "i").lower()


def _joined(text: str, tokens: list[re.Match[str]]) -> bool:
    return all(_GAP.fullmatch(text, one.end(), two.start()) for one, two in pairwise(tokens))
