"""The trace for specs without IDs: does any criterion speak of this?"""

from collections.abc import Iterator

from reqlint.checks.wording.placeholders import is_placeholder
from reqlint.config import Config
from reqlint.findings import Finding, Severity
from reqlint.model import Spec
from reqlint.rule import rule
from reqlint.text.language import is_english
from reqlint.text.topics import topic_stems
from reqlint.text.words import shorten, stems

# Work that goes with any change, and that a Definition of Done covers.
_CHORES = "test tests documentation docs readme changelog comments examples criteria"


@rule("uncovered-scope", Severity.WARNING)
def uncovered_scope(spec: Spec, config: Config) -> Iterator[Finding]:
    items = [*spec.scope.included, *spec.scenarios]
    if not items or not spec.criteria or not spec.english:
        return
    if 2 * sum(each.english for each in spec.criteria) <= len(spec.criteria):
        return
    spoken_of = frozenset().union(*(topic_stems(each.text) for each in spec.statements))
    for index, item in enumerate(items):
        is_scenario = index >= len(spec.scope.included)
        wanted = topic_stems(item.text.partition(":")[2] or item.text if is_scenario else item.text)
        if not wanted or wanted & stems(_CHORES) or is_placeholder(item.text):
            continue
        # Wording proves little, so only a near silence counts.
        if 4 * len(wanted & spoken_of) < len(wanted) and is_english(item.text):
            what = "this scenario" if is_scenario else f'"{shorten(item.text)}"'
            yield Finding(
                spec.source.first_line(item.span),
                f"no criterion speaks of {what}",
                help="Add one that proves it, or move it out of scope.",
            )
