"""A name where it stands, and what that can show about it."""

from enum import Enum, auto
from typing import NamedTuple

from reqlint.catalogue import word_set
from reqlint.markdown.passage import Passage


class Evidence(Enum):
    FILE = auto()
    DEPENDENCY = auto()
    CODE = auto()
    CALLED = auto()
    """It is a function, or a tool that an agent calls."""
    STATE = auto()
    """On a screen it is a variable. Elsewhere it is as often a field that users see."""
    PART = auto()
    """In an application it is a component, a table or a column. Elsewhere it may be anything."""
    SHAPE = auto()
    """It only looks like code, and the rest of the spec decides."""
    SURFACE = auto()
    """It is said to be something that the user sees or types."""


class NameUse(NamedTuple):
    """A name where it stands."""

    name: str
    before: str
    after: str
    in_code: bool
    passage: Passage

    @property
    def following(self) -> str:
        return (self.after.split() or [""])[0].strip(".,;:").lower()

    @property
    def preceding(self) -> str:
        return (self.before.split() or [""])[-1].strip(":").lower()


def code_words(key: str) -> frozenset[str]:
    return word_set("code", key)
