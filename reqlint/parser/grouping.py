"""Joins and splits entries until each is one criterion."""

import re

from reqlint import lazy
from reqlint.parser.entries import Entry, has_id, id_kind, nested_entries
from reqlint.parser.steps import DEMAND, opening_step
from reqlint.source import Span

_LABEL_ONLY = lazy.pattern(r"(?:\*\*[^*\n]+\*\*|__[^_\n]+__)[ \t]*:?[ \t]*|[^\n]{1,80}:[ \t]*")
_BOLD_LEAD = lazy.pattern(r"\*\*[^*\n]+\*\*")
_SET_OFF = lazy.pattern(r"[*_]|[A-Z]{2}")
_RESPONSE = lazy.pattern(r"[*_]*(?i:the) [^\n.,]{1,40}?\bSHALL\b")
_LOOK_BACK = 2000
_MARKED_RESULT = lazy.pattern(r"\b(?:THEN|SHALL)\b|[*_\n][Tt]hen\b")
_THEN = lazy.pattern(r"\bthen\b", re.IGNORECASE)


def criterion_entries(text: str, entries: list[Entry]) -> list[Entry]:
    joined = join_steps(text, _ungrouped(text, entries))
    kept = [each for each in joined if each.form != "code" and _reads_as_criterion(text, each)]
    # A section of nothing but prose still states its criteria.
    prose = [each for each in joined if each.form == "line" and text[each.span.end - 1] in ".。"]
    return kept or prose


def join_steps(text: str, entries: list[Entry]) -> list[Entry]:
    """Steps that are written as siblings belong to one scenario."""
    joined: list[Entry] = []
    for entry in entries:
        if joined and _continues(text, joined[-1], entry):
            joined[-1] = joined[-1]._replace(span=Span(joined[-1].span.start, entry.span.end))
        else:
            joined.append(entry)
    return joined


def opens_with_condition(text: str, entry: Entry) -> bool:
    return opening_step(text, entry.content, entry.span.end) in ("given", "when")


def is_a_scenario(text: str, entry: Entry) -> bool:
    """Whether a paragraph is written in steps. A story's own prose may open with "When" too."""
    if not opens_with_condition(text, entry):
        return False
    is_given = opening_step(text, entry.content, entry.span.end) == "given"
    return bool((_THEN if is_given else _MARKED_RESULT).search(text, *entry.span))


def states_demand(text: str, entry: Entry) -> bool:
    return bool(DEMAND.search(text, *entry.span))


def _ungrouped(text: str, entries: list[Entry]) -> list[Entry]:
    """An item that only heads a list of criteria gives way to them."""
    flat = []
    for entry in entries:
        nested = nested_entries(text, entry) if len(entry.blocks) > 1 else []
        listed = nested and all(each.checkbox or has_id(text, each) for each in nested)
        flat += _ungrouped(text, nested) if listed and _is_label(text, entry) else [entry]
    return flat


def _is_label(text: str, entry: Entry) -> bool:
    own_line = text[entry.content : entry.span.end].partition("\n")[0]
    if entry.checkbox or has_id(text, entry) or DEMAND.search(own_line):
        return False
    return bool(_LABEL_ONLY.fullmatch(own_line))


def _reads_as_criterion(text: str, entry: Entry) -> bool:
    if entry.form != "line" or has_id(text, entry) or states_demand(text, entry):
        return True
    own = text[entry.content : entry.span.end]
    if opens_with_condition(text, entry):
        return not own.endswith(":") or bool(_MARKED_RESULT.search(own))
    return bool(_BOLD_LEAD.match(own) and re.search(r"\b(?:Given|When|GIVEN|WHEN)\b", own))


def _continues(text: str, previous: Entry, entry: Entry) -> bool:
    """Whether an entry is more of the one before it."""
    # The end is enough to go by, and keeps a long run of steps from being read again and again.
    so_far = text[max(previous.content, previous.span.end - _LOOK_BACK) : previous.span.end]
    under_an_id = previous.form == "line" and has_id(text, previous)
    if {previous.form, entry.form} & {"row", "gherkin"} or has_id(text, entry):
        return under_an_id and entry.form == "gherkin" and "```" not in so_far
    step = opening_step(text, entry.content, entry.span.end)
    if previous.form == "code":
        return False
    if step in ("then", "and") and not text[entry.content].islower():
        return True
    if step is None and _is_the_response(text, previous, entry):
        return True
    if entry.number or entry.checkbox:
        own = text[slice(*entry.span)]
        # In running text, a comma may part a condition from its result.
        may_be_whole = "," in own + so_far and not text.startswith(("*", "_"), entry.content)
        return step == "when" and not (may_be_whole or _THEN.search(own)) and _awaits_when(so_far)
    if under_an_id and step == "given" and id_kind(text, previous) == "story":
        return False  # A story's scenario is a criterion, and no part of the story.
    if under_an_id:
        return entry.form != "line" or step is not None
    # "Then the guide explains:" may be followed by "- When each job runs".
    is_a_detail = entry.form == "item" and not _SET_OFF.match(text, entry.content)
    if step is None or (is_a_detail and so_far.endswith(":") and _THEN.search(so_far)):
        is_listed = so_far.rstrip("*_").endswith((":", "：")) or _details_a_step(
            text, previous, entry
        )
        return is_listed and opens_with_condition(text, previous)
    if step == "then" or _THEN.search(so_far):
        return step == "then"
    return _heads(text, previous, entry) or (step == "when" and _awaits_when(so_far))


def _is_the_response(text: str, condition: Entry, entry: Entry) -> bool:
    """EARS may be set on two lines: "WHEN a key is turned", then "THE SYSTEM SHALL open"."""
    return bool(
        _RESPONSE.match(text, entry.content)
        and not entry.number
        and opens_with_condition(text, condition)
        and not _MARKED_RESULT.search(text, *condition.span)
    )


def _details_a_step(text: str, scenario: Entry, entry: Entry) -> bool:
    """Bullets that follow a paragraph of steps, with no blank line between, list its details."""
    gap = text[scenario.span.end : entry.span.start]
    return (scenario.form, entry.form) == ("line", "item") and gap.count("\n") == 1


def _heads(text: str, previous: Entry, step: Entry) -> bool:
    """A step belongs to a bold title above it, and to an item that it is indented under."""
    indented = text[step.span.start - 1] in " \t" and text[previous.span.start - 1] == "\n"
    is_title = previous.form == "line" and _BOLD_LEAD.match(text, previous.content)
    return indented or bool(is_title and not opens_with_condition(text, previous))


def _awaits_when(so_far: str) -> bool:
    last_line = so_far.rpartition("\n")[2]
    sets_the_scene = opening_step(last_line, 0, len(last_line)) in ("given", "and")
    return sets_the_scene and not re.search(r"(?i)\b(?:when|shall|must|should)\b", so_far)
