"""Tells what an author wrote from a template that is still to be filled in."""

from reqlint.checks.wording.placeholders import placeholders
from reqlint.markdown.passage import Passage
from reqlint.model import Spec, Unit
from reqlint.text.words import words

_STEP_WORDS = frozenset({"given", "when", "then", "and", "but"})


def is_written(passage: Passage, start: int = 0) -> bool:
    """Whether any word from an index on lies outside the placeholders."""
    text, origin = passage.visible, passage.span.start
    for slot in reversed(list(placeholders(passage))):
        text = text[: slot.start - origin] + text[slot.end - origin :]
    return not _STEP_WORDS.issuperset(words(text[start:]))


def written_units(spec: Spec) -> list[Unit]:
    return [unit for unit in spec.units if is_written(unit.passage, unit.content - unit.span.start)]
