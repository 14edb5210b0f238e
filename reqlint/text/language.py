"""Tells English from other languages, so that English rules can stay silent on them."""

from functools import cache

from reqlint import lazy
from reqlint.catalogue import word_set
from reqlint.text.words import WORD, ascii_words

_FIRST_OTHER_SCRIPT, _LATIN_ADDITIONAL = "\u0370", ("\u1e00", "\u1eff")
_NOT_ASCII = lazy.pattern(r"[^\W\d\0-\x7f]")


def is_english(prose: str, default: bool = True) -> bool:
    """`default` decides for a text too short to tell."""
    found = ascii_words(prose)
    if letters := other_letters(prose):
        # Specs in other languages are full of English names, so a small share is enough.
        other = sum(map(_is_of_another_script, letters))
        if other and (
            other * 6 > sum(len(word) for word in found if word.isalpha()) or not default
        ):
            return False
        found = WORD.findall(prose)
    english_words, foreign_words = _marker_words()
    if default and foreign_words.isdisjoint(found):
        return True
    # Capitalised words are left out: English keywords stand in sentences of any language.
    english = sum(map(english_words.__contains__, found))
    foreign = sum(map(foreign_words.__contains__, found))
    if default:
        return foreign < 2 or english >= foreign
    return english > foreign + 1


def other_letters(text: str) -> list[str]:
    """The letters that English lacks."""
    return [] if text.isascii() else _NOT_ASCII.findall(text)


def _is_of_another_script(letter: str) -> bool:
    return (
        letter >= _FIRST_OTHER_SCRIPT and not _LATIN_ADDITIONAL[0] <= letter <= _LATIN_ADDITIONAL[1]
    )


@cache
def _marker_words() -> tuple[frozenset[str], frozenset[str]]:
    foreign = word_set("words", "foreign")
    shared = word_set("words", "also-foreign")
    return word_set("words", "function") - foreign - shared, foreign - {"e", "i", "o", "os", "com"}
