"""The links that a spec states, by citing an ID or by nesting."""

from typing import NamedTuple

from reqlint.model import Criterion, Requirement, Spec, Story, Unit

_MOST_WITH_ONE_ID = 10


class Links(NamedTuple):
    """Every criterion and requirement in force is a key, linked or not."""

    criterion_stories: dict[Criterion, list[Story]]
    criterion_requirements: dict[Criterion, list[Requirement]]
    requirement_stories: dict[Requirement, list[Story]]


def stated_links(spec: Spec) -> Links:
    criteria = [each for each in spec.statements if isinstance(each, Criterion)]
    requirements = [each for each in spec.statements if isinstance(each, Requirement)]
    links = Links(
        {each: [each.story] if each.story else [] for each in criteria},
        {each: [each.requirement] if each.requirement else [] for each in criteria},
        {each: [each.story] if each.story else [] for each in requirements},
    )
    by_key: dict[str, list[Unit]] = {}
    for unit in spec.units:
        if unit.identifier:
            by_key.setdefault(unit.identifier.key, []).append(unit)
    for unit in spec.units:
        for citation in unit.citations:
            for cited in by_key.get(citation.key, [])[:_MOST_WITH_ONE_ID]:
                _link(links, unit, cited)
                _link(links, cited, unit)
    return links


def _link(links: Links, lower: Unit, upper: Unit) -> None:
    if isinstance(lower, Criterion) and isinstance(upper, Requirement):
        if upper not in links.criterion_requirements[lower]:
            links.criterion_requirements[lower].append(upper)
    elif isinstance(upper, Story) and isinstance(lower, Criterion | Requirement):
        stories = (
            links.criterion_stories[lower]
            if isinstance(lower, Criterion)
            else links.requirement_stories[lower]
        )
        if upper not in stories:
            stories.append(upper)
