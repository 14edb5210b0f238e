"""Tells English from other languages, so that English rules can stay silent on them."""

import re
from functools import cache

from reqlint.catalogue import word_set

_LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏḀ-ỿ]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_A-Za-zÀ-ɏḀ-ỿ]")


def is_english(prose: str, default: bool = True) -> bool:
    """`default` decides for a text too short to tell."""
    found = _LATIN_WORD.findall(prose)
    if not prose.isascii():
        # Specs in other languages are full of English names, so a small share is enough.
        other = len(_OTHER_SCRIPT.findall(prose))
        if other and (other * 6 > sum(map(len, found)) or not default):
            return False
    english_words, foreign_words = _telling_words()
    # Capitalised words are left out: English keywords stand in sentences of any language.
    english = sum(map(english_words.__contains__, found))
    foreign = sum(map(foreign_words.__contains__, found))
    if default:
        return foreign < 2 or english >= foreign
    return english > foreign + 1


@cache
def _telling_words() -> tuple[frozenset[str], frozenset[str]]:
    foreign = word_set("words", "foreign")
    shared = {"a", "as", "no", "do", "to", "on", "me", "an", "so", "was", "will", "also", "in", "i"}
    return word_set("words", "function") - foreign - shared, foreign - {"e", "i", "o", "os", "com"}
