"""A spec's sentences and items, less those that say nothing."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from reqlint.catalogue import terms
from reqlint.checks.wording.placeholders import is_placeholder, placeholders
from reqlint.markdown.blocks import Block
from reqlint.markdown.passage import Passage
from reqlint.model import Item, Section, Spec, Unit
from reqlint.readiness.evidence import Saying
from reqlint.source import Span
from reqlint.text.quantities import BOUND, DURATION
from reqlint.text.words import stems

_SENTENCE = re.compile(
    r"\S.*?(?:(?<!e\.g)(?<!i\.e)(?<!vs)[.!?](?=\s)|[。！？]|\|$|\Z)", re.S | re.M
)
_MARKER = re.compile(r"\[needs[ _-]clarification[^\]]*\]?", re.IGNORECASE)
_UNSPACED = re.compile(r"[\u3040-\u9fff]{2}")
_AMOUNT = re.compile(
    r"(?<![\w.#-])\d{1,3}(?:,\d{3})+|[$€£]\d|\b\d+ (?:in|out of) \d|\b\d+(?:\.\d+)?x\b"
    r"|\b(?:halve[sd]?|by half|twice as)\b|\d\s*(?:秒|分|時間|小时|毫秒|ミリ秒|件|倍|мс|сек|giây)"
)


def telling(text: str) -> frozenset[str]:
    """The stems that could not stand in just any spec."""
    found = stems(text) - _hollow() | frozenset(_UNSPACED.findall(text))
    return frozenset(each for each in found if not each.isdigit())


def is_measured(text: str) -> bool:
    return bool(BOUND.search(text) or DURATION.search(text) or _AMOUNT.search(text))


def distinct(sayings: Iterable[Saying], least_stems: int = 2) -> list[Saying]:
    """Each thing once, however often it is repeated or renumbered."""
    found: dict[frozenset[str], Saying] = {}
    for saying in sayings:
        key = telling(saying.text)
        if len(key) >= least_stems:
            found.setdefault(key, saying)
    return list(found.values())


def sentences_of(sections: Iterable[Section]) -> Iterator[Saying]:
    for section in sections:
        source = section.source
        for span in _paragraphs(section.blocks):
            passage = Passage(source.text, span)
            if any(placeholders(passage)) and not re.search(r"[.!?]\s", passage.prose):
                continue
            if "lorem ipsum" in passage.prose.lower():
                continue
            prose = _MARKER.sub(lambda marker: "?" * len(marker[0]), passage.prose)
            for found in _SENTENCE.finditer(prose):
                place = passage.place(*found.span())
                if "???" not in found[0] and not any(placeholders(Passage(source.text, place))):
                    yield Saying(passage.plain(*found.span()), source.line(place.start))


def sentences_under(spec: Spec, *roles: str) -> list[Saying]:
    return distinct(sentences_of(spec.sections_for(*roles)))


def from_units(spec: Spec, units: Iterable[Unit]) -> list[Saying]:
    return [Saying(each.text, spec.source.line(each.span.start)) for each in units]


def from_items(spec: Spec, items: Iterable[Item]) -> list[Saying]:
    filled = (
        each for each in items if not (is_placeholder(each.text) or _MARKER.search(each.text))
    )
    return distinct((Saying(text, spec.source.line(span.start)) for text, span in filled), 1)


def _paragraphs(blocks: Iterable[Block]) -> Iterator[Span]:
    for block in blocks:
        if block.kind == "paragraph":
            yield block.span
        yield from _paragraphs(block.children)


@cache
def _hollow() -> frozenset[str]:
    return stems(terms("readiness")["hollow"])
