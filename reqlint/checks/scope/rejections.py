"""Ideas that were turned down before."""

import re
from collections.abc import Iterator

from reqlint import lazy
from reqlint.checks.scope.prose import paragraphs
from reqlint.checks.scope.records import Record, read_records
from reqlint.checks.wording.placeholders import placeholders
from reqlint.config import Config
from reqlint.findings import Finding, Severity
from reqlint.model import Project, Spec
from reqlint.rule import project_rule
from reqlint.text.words import shorten, stems

SAME, SIMILAR = 0.8, 0.5
_OVERRIDE = lazy.pattern(
    r"\b(?:overrid\w+|overrode|overrul\w+|despite|revisit\w*)\b", re.IGNORECASE
)
_NO_REASON = (
    "override overridden overriding overrode overrule despite revisit rejection rejected record "
    "prior earlier previous previously decision scope md reason because"
)


@project_rule("prior-rejection", Severity.WARNING)
def prior_rejection(spec: Spec, config: Config, project: Project) -> Iterator[Finding]:
    matches = [
        (overlap, record, item)
        for record in read_records(project)
        for item in (spec.title, *spec.scope.included)
        if (overlap := record.overlap(item.text)) >= SIMILAR
        and record.path != spec.path
        and not is_overridden(spec, record)
    ]
    if not matches:
        return
    overlap, record, item = max(matches, key=lambda match: match[0])
    concept = f'"{shorten(record.concept)}"'
    claim = f"{concept} was" if overlap >= SAME else f"this resembles {concept}, which was"
    place = record.path.relative_to(project.root).as_posix()
    yield Finding(
        spec.source.first_line(item.span),
        f"{claim} rejected" + (f": {shorten(record.reason, 240)}" if record.reason else ""),
        help=f"Read {place}. To go ahead, say why under Risks: `reqlint reject --override` does.",
        severity=None if overlap >= SAME else Severity.NOTE,
    )


def is_overridden(spec: Spec, record: Record) -> bool:
    """Whether an entry under Risks says that it overrides this record, and gives a reason."""
    own_words = stems(" ".join([_NO_REASON, record.path.stem, record.concept]))
    for entry in paragraphs(spec.sections_for("risks")):
        files = re.findall(r"\.out-of-scope/(?:[^/()\n]+/)*([^/()\n]+?\.md)", entry.text)
        named = record.path.name in files if files else record.overlap(entry.text) >= SAME
        reasoned = stems(entry.text) - own_words and not any(placeholders(entry))
        if named and reasoned and _OVERRIDE.search(entry.text):
            return True
    return False
