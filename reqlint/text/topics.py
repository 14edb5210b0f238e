"""What a text is about: its stems, with synonyms and names in code brought together."""

import re
from functools import cache

from reqlint.catalogue import terms, word_set
from reqlint.text.phrases import PhraseMatcher
from reqlint.text.words import content_words, stem


def with_synonyms(text: str) -> str:
    parts, cursor = [], 0
    for hit in _synonyms().find(text):
        parts += [text[cursor : hit.start], hit.value]
        cursor = hit.end
    return "".join(parts) + text[cursor:]


def topic_stems(text: str) -> frozenset[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", with_synonyms(text))
    idle = _idle_words()
    return frozenset(stem(word) for word in set(content_words(spaced)) if word not in idle)


@cache
def _idle_words() -> frozenset[str]:
    return word_set("scope", "filler") | word_set("scope", "common")


@cache
def _synonyms() -> PhraseMatcher[str]:
    groups = terms("scope")["synonyms"]
    return PhraseMatcher((word, group[0]) for group in groups for word in group[1:])
