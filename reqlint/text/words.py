"""Words and their stems."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from reqlint import lazy
from reqlint.catalogue import terms, word_set

WORD = lazy.pattern(r"[^\W_]+(?:['’][^\W_]+)?")

_Z_SPELLING = lazy.pattern(r"(?<=[iy])z(?=e|ing|ation)")
_PUNCTUATION_TO_SPACE = bytes(
    byte if chr(byte).isalnum() or byte == ord("_") else 32 for byte in range(128)
).ljust(256)
_TO_SMALL_LETTERS = _PUNCTUATION_TO_SPACE.lower()
NAME_WORD = lazy.pattern(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
"""A word of a name in any style: `exportPDF2` has three."""


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The same for a verb and its noun, and for British and American spelling."""
    noun = _nouns().fullmatch(word)
    is_derived = noun and word not in ("version", "versions", "mission", "missions")
    verb = noun[1] + terms("words")["noun-endings"][noun[2]] if noun and is_derived else word
    return _stemmer()(_Z_SPELLING.sub("s", verb))


@cache
def _nouns() -> re.Pattern[str]:
    return re.compile(rf"(.{{0,30}}?)({'|'.join(terms('words')['noun-endings'])})s?")


def ascii_words(text: str, lower: bool = False) -> list[str]:
    """Runs of ASCII letters, digits and underscores, several times faster than a pattern."""
    table = _TO_SMALL_LETTERS if lower else _PUNCTUATION_TO_SPACE
    return text.encode("ascii", "replace").translate(table).decode().split()


def content_words(text: str) -> list[str]:
    function_words = word_set("words", "function")
    return [word for word in words(text) if word not in function_words]


def stems(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    return frozenset(map(stem, content_words(text)))


def shorten(text: str, limit: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@cache
def _stemmer() -> Callable[[str], str]:
    from Stemmer import Stemmer

    stem_word: Callable[[str], str] = Stemmer("english").stemWord
    return stem_word


def name_words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in NAME_WORD.findall(name))


def slug(text: str) -> str:
    """Its words between hyphens, so that `in` matches whole words in any naming style."""
    return f"-{'-'.join(name_words(text))}-"
