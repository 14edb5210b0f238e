"""A recorded review, as it is stored. Paths are from the project's root."""

from dataclasses import dataclass
from typing import Literal

from reqlint.model.review_kinds import Harm, Kind


@dataclass(frozen=True)
class Quotation:
    """Words of a document, by which a finding follows its place through edits."""

    path: str
    line: int
    quote: str
    copies: int = 1
    """How often the file held these words."""
    follows: str = ""
    """The words before it, where there were several copies."""


@dataclass(frozen=True)
class RecordedFinding:
    """A finding whose quotations were verified."""

    id: str
    kind: Kind
    harm: Harm
    summary: str
    places: tuple[Quotation, ...]
    question: str = ""
    citing_tasks: int = 0
    """For a missing task: how many cited the statement all the same."""
    part: int = 1


@dataclass(frozen=True)
class Dismissal:
    """A finding that the authors closed."""

    reason: str
    finding: RecordedFinding


@dataclass(frozen=True)
class ReviewRecord:
    """The whole file."""

    version: Literal[1]
    feature: str
    """Its folder, or its only file."""
    documents: dict[str, str]
    """A digest of each, as it was reviewed. Empty for one that was left out."""
    findings: tuple[RecordedFinding, ...]
    dismissals: tuple[Dismissal, ...] = ()
    model: str = ""
    unanswered_parts: tuple[int, ...] = ()
    """Of a request that was split."""
