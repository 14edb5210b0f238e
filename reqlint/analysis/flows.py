"""The lifecycles that a spec states, with arrows or in a diagram."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from reqlint import lazy
from reqlint.model.spec import Section, Spec
from reqlint.source import Span

END = "[*]"
_ARROW = lazy.pattern(r"\s*(?:→|⟶|-{1,2}>|=>)\s*")
_STATE = r"[^\W\d][\w-]*+"
_CHAIN = lazy.pattern(rf"(?<![\w-]){_STATE}(?:(?: {_STATE})?[` ]*+(?:→|⟶|--?>|=>)[` ]*+{_STATE})+")
_ABOUT_STATES = lazy.pattern(r"\b(?:life\s?cycle|states?|status(?:es)?|transitions?)\b", re.I)
_CYCLIC_ON_PURPOSE = lazy.pattern(
    r"\b(?:toggl|cycles?\b|cycling|rotat|loops?\b|circuit|health)", re.I
)
_COMPOSITE = lazy.pattern(r'\s*state\s+(?:"[^"]*"\s+as\s+)?([\w.]+)\s*\{')
_TRANSITION = lazy.pattern(r"^\s*(\[\*\]|[\w.]+)(?::::\w+)?\s*-->\s*(\[\*\]|[\w.]+)", re.MULTILINE)


class Flow(NamedTuple):
    span: Span
    transitions: list[tuple[str, str]]


def stated_flows(spec: Spec) -> Iterator[Flow]:
    text = spec.source.text
    arrows = [each for each in ("→", "⟶", "->", "=>") if each in text]
    sections = spec.own_sections if arrows else ()
    own = [s for s in sections if any(text.find(each, *s.body) >= 0 for each in arrows)]
    chains = [flow for section in own for flow in _chains(section)]
    yield from _joined(chains)
    for fence in spec.outline.fences if own else ():
        diagram = spec.source.slice(fence)
        is_states = re.match(r"[`~]+\s*mermaid\s[\s\S]{0,300}?stateDiagram", diagram)
        if is_states and any(section.body.holds(fence.start) for section in own):
            yield Flow(spec.source.first_line(fence), list(_transitions(diagram)))


def _transitions(diagram: str) -> Iterator[tuple[str, str]]:
    """A state inside a composite one can leave by any arrow that leaves the composite."""
    inside: list[str] = []
    for line in diagram.split("\n"):
        if composite := _COMPOSITE.match(line):
            inside.append(composite[1])
        elif line.strip() == "}":
            inside = inside[:-1]
        elif edge := _TRANSITION.match(line):
            if edge[1] != END:
                yield edge[1], edge[2]
            yield from ((each, inside[-1]) for each in edge.groups() if inside and each != END)


def _chains(section: Section) -> Iterator[Flow]:
    passage = section.passage
    for chain in _CHAIN.finditer(passage.visible):
        before = _introduction(passage.visible[max(0, chain.start() - 300) : chain.start()])
        lead = f"{section.title} {before}"
        after = passage.visible[chain.end() : chain.end() + 60].partition("\n")[0]
        parts = _ARROW.split(chain[0])
        # A step that is called "status" does not make its chain one of states.
        opening = parts[0].rpartition(" ")[0]
        around = re.sub("(?i)life ?cycle", "", f"{lead} {chain[0]}{after}")
        if _ABOUT_STATES.search(f"{lead} {opening}") and not _CYCLIC_ON_PURPOSE.search(around):
            # Only a state's last word is kept: the first state runs on from its sentence.
            states = [part.strip("` ").split()[-1].lower() for part in parts]
            # "check → fetch | done" has a way out.
            branches = [(states[-2], END)] if re.match(r"`? ?(?:[|/]|or\b) ?`?\w", after) else []
            yield Flow(passage.place(*chain.span()), [*pairwise(states), *branches])


def _introduction(before: str) -> str:
    """A chain's own sentence, and any line above it that opens a list with a colon."""
    *above, line = before.rpartition("\n\n\n")[2].split("\n")
    lead_ins = [each for each in above if each.rstrip().endswith(":")]
    return " ".join([*lead_ins, line.rpartition(". ")[2]])


def _joined(chains: list[Flow]) -> Iterator[Flow]:
    """Chains that share a state describe one lifecycle."""
    groups: list[tuple[set[str], Flow]] = []
    for chain in chains[:500]:
        states = {state for edge in chain.transitions for state in edge}
        for group in [each for each in groups if each[0] & states]:
            groups.remove(group)
            states |= group[0]
            chain = Flow(min(group[1].span, chain.span), group[1].transitions + chain.transitions)
        groups.append((states, chain))
    # Two states that swap are a switch, and no lifecycle.
    return (flow for states, flow in groups if len(states) > 2)
