"""The trace for specs without IDs: does any criterion speak of this?"""

from collections.abc import Iterator

from reqlint import lazy
from reqlint.checks.wording.placeholders import is_placeholder
from reqlint.config import Config
from reqlint.findings import Finding, Severity
from reqlint.model import Item, Spec
from reqlint.rule import rule
from reqlint.text.clauses import is_verb
from reqlint.text.language import is_english
from reqlint.text.topics import topic_stems
from reqlint.text.words import shorten, stem, stems, words

# Work that goes with any change, and that a Definition of Done covers.
_CHORES = "test tests documentation docs readme changelog comments examples criteria"
_KIND_OF_FLOW = lazy.pattern(
    r"(?i)^[\w ]{0,20}\b(?:flow|path|handling|case|scenario)s?(?: \w)?:\s*"
)


@rule("uncovered-scope", Severity.WARNING)
def uncovered_scope(spec: Spec, config: Config) -> Iterator[Finding]:
    items = judged_by_wording(spec)
    if not items:
        return
    spoken_of = frozenset().union(*(topic_stems(each.text) for each in spec.statements))
    subject, scenarios = topic_stems(spec.title.text), set(spec.scenarios)
    for item in items:
        text = without_label(item.text)
        wanted = topic_stems(text)
        # In a spec about reports, "exporting reports" is about exporting.
        if any(is_verb(word) and stem(word) in wanted - subject for word in words(text)):
            wanted -= subject
        # Wording proves little, so only a near silence counts.
        if 4 * len(wanted & spoken_of) < len(wanted) and not wanted & stems(_CHORES):
            what = "this scenario" if item in scenarios else f'"{shorten(item.text)}"'
            yield Finding(
                spec.source.first_line(item.span),
                f"no criterion speaks of {what}",
                help="Add one that proves it, or move it out of scope.",
            )


def judged_by_wording(spec: Spec) -> list[Item]:
    """The included items and scenarios that are filled in, in a spec that is English."""
    if not spec.english or 2 * sum(each.english for each in spec.criteria) <= len(spec.criteria):
        return []
    items = (*spec.scope.included, *spec.scenarios)
    return [
        each
        for each in items
        if not is_placeholder(without_label(each.text)) and is_english(each.text)
    ]


def without_label(text: str) -> str:
    """Without an opening such as "Primary Flow:", which says nothing of the subject."""
    return _KIND_OF_FLOW.sub("", text)
