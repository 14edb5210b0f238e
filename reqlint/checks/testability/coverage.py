"""Whether there are enough criteria, and enough of them about failure."""

import re
from collections.abc import Iterator

from reqlint import lazy
from reqlint.catalogue import word_set
from reqlint.config import Config
from reqlint.findings import Finding, Severity
from reqlint.model import Spec
from reqlint.rule import rule
from reqlint.source import Span
from reqlint.text.words import counted

_FAILURE_PHRASE = lazy.pattern(
    r"\b[45]\d\d\b(?!\s*(?:ms|[a-z]+s\b))|(?:error|exception)\b|\b(?:not found|timed? out|times out"
    r"|does not exist|already (?:exists|taken|in use)|too (?:many|large|long|short)|not allowed"
    r"|no permission|is down|out of range)"
)
_NO_FAILURE = lazy.pattern(
    r"\b(?:no|without|zero|0)\s+(?:\w+\s+){0,2}(?:errors?|warnings?|failures?)\b"
)


@rule("too-few-criteria", Severity.WARNING, ready_only=True)
def too_few_criteria(spec: Spec, config: Config) -> Iterator[Finding]:
    least = config.settings.limits.min_criteria
    if "criteria-count" in spec.dialect.expects and 0 < len(spec.criteria) < least:
        yield Finding(
            _criteria_heading(spec),
            f"only {counted(len(spec.criteria), 'criterion', 'criteria')}; at least "
            f"{least} are expected",
            help="Cover the main flow, a variation and what can go wrong.",
        )


@rule("missing-error-case", Severity.WARNING, ready_only=True)
def missing_error_case(spec: Spec, config: Config) -> Iterator[Finding]:
    if "error-cases" not in spec.dialect.expects or not spec.criteria:
        return
    if not spec.english or not all(criterion.english for criterion in spec.criteria):
        return
    least = config.settings.limits.min_error_cases
    least = min(least, 1) if spec.kind == "bug" else least
    texts = [*(each.text for each in spec.criteria), *(each.text for each in spec.scenarios)]
    found = sum(map(is_about_failure, texts))
    if found < least:
        yield Finding(
            _criteria_heading(spec),
            f"too few criteria or scenarios are about failure: {found} of {least}",
            help="Say what happens on bad input, a missing permission or an outage.",
        )


def is_about_failure(text: str) -> bool:
    text = _NO_FAILURE.sub("", text.lower())
    spoken_of = not word_set("words", "failure").isdisjoint(re.findall(r"[\w'-]+", text))
    return spoken_of or bool(_FAILURE_PHRASE.search(text))


def _criteria_heading(spec: Spec) -> Span:
    headings = (section.heading for section in spec.sections_for("criteria"))
    heading = next(filter(None, headings), None)
    return spec.source.first_line(heading.span) if heading else spec.criteria[0].headline
