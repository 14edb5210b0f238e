"""The kinds of defect that a review finds, and their harm."""

from typing import Literal

Kind = Literal[
    "contradiction",
    "missing-task",
    "unrequested-work",
    "undecided",
    "wrong-reference",
    "code-drift",
]
Harm = Literal["high", "medium", "low"]
ReviewState = Literal["none", "current", "outdated"]
NOTE_NAMES: dict[Kind, str] = {
    "contradiction": "llm-contradiction",
    "missing-task": "llm-unenforced-rule",
    "unrequested-work": "llm-unrequested-work",
    "undecided": "llm-undecided",
    "wrong-reference": "llm-wrong-reference",
    "code-drift": "llm-contradicted-claim",
}
"""What each kind is called where a review is not recorded."""
UNCONFIRMED_CLAIM = "llm-unconfirmed-claim"
HARMS: tuple[Harm, ...] = ("high", "medium", "low")


def outlasts_renumbering(kind: Kind) -> bool:
    """A wrong reference is the one defect that another number mends."""
    return kind != "wrong-reference"
