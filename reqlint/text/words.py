"""Words and their stems."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from reqlint.catalogue import word_set

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")

# Snowball leaves these nouns apart from their verbs: deletion and delete meet, but not these.
_NOUN_ENDINGS = (
    ("scription", "scribe"),
    ("ification", "ify"),
    ("iliation", "ile"),
    ("ognition", "ognize"),
    ("isation", "ize"),
    ("ising", "ize"),
    ("ised", "ize"),
    ("ission", "it"),
    ("version", "vert"),
    ("olution", "olve"),
    ("istration", "ister"),
    ("ellation", "el"),
    ("alysis", "alyze"),
    ("overy", "over"),
    ("ivery", "iver"),
    ("orage", "ore"),
    ("eation", "eate"),
    ("ayment", "ay"),
)


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    singular = word.removesuffix("s")
    for ending, verb_ending in _NOUN_ENDINGS:
        for form in (word, singular):
            if form.endswith(ending) and len(form) > len(ending):
                return _stemmer()(form.removesuffix(ending) + verb_ending)
    return _stemmer()(word) if len(word) < 40 else word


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
    import snowballstemmer

    stem_word: Callable[[str], str] = snowballstemmer.stemmer("english").stemWord
    return stem_word
