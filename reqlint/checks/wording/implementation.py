"""Technology and internal code, told from the product's own surface."""

from collections.abc import Iterator

from reqlint.checks.wording.code_names import code_names, public_names
from reqlint.checks.wording.technologies import Detail, subject_of, technologies
from reqlint.config import Config
from reqlint.findings import Finding, Related, Severity
from reqlint.model import Criterion, Spec, Unit
from reqlint.rule import rule
from reqlint.text.words import shorten

_TECHNICAL_KINDS = ("refactor", "chore", "test", "docs", "ci")
_MOST_RELATED = 5


@rule("implementation-detail", Severity.WARNING)
def implementation_detail(spec: Spec, config: Config) -> Iterator[Finding]:
    severity = Severity.NOTE if spec.kind in _TECHNICAL_KINDS else None
    for details in _details(spec, config):
        first_mentions = {each.text: each for each in sorted(details, reverse=True)}
        if first_mentions:
            first, *others = sorted(first_mentions.values())
            yield Finding(
                first.span,
                f'"{shorten(first.text)}" says how to build it, not what it must do',
                help=first.advice,
                related=[Related(each.span, "also here") for each in others[:_MOST_RELATED]],
                severity=severity,
            )


def _details(spec: Spec, config: Config) -> Iterator[list[Detail]]:
    """One list a unit."""
    subject = subject_of(spec)
    if "description" in spec.dialect.expects and spec.english:
        passages = [section.passage for section in spec.sections_for("description")]
        yield [each for passage in passages for each in technologies(passage, 0, subject, config)]
    public = public_names(spec) | {phrase.lower() for phrase in config.words.allow}
    for unit in spec.statements:
        if unit.english:
            start = unit.content - unit.span.start
            named = technologies(unit.passage, start, subject, config)
            found = [*named, *code_names(unit.passage, start, public)]
            yield [
                each for each in found if not (each.may_be_input and _sets_the_scene(unit, each))
            ]


def _sets_the_scene(unit: Unit, detail: Detail) -> bool:
    """In a Given or a When, a file or a framework is what the user brings along."""
    steps = unit.steps if isinstance(unit, Criterion) else ()
    result = next((step for step in steps if step.kind == "then"), None)
    return bool(result and steps[0].keyword.start <= detail.span.start < result.keyword.start)
