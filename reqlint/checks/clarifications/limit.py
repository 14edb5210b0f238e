"""Too many open questions. The fix moves those that matter least to Open Questions."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from reqlint import lazy
from reqlint.analysis.section_edits import add_to_section
from reqlint.checks.rule import rule
from reqlint.markdown.lines import remove, stands_alone, whole_lines
from reqlint.markdown.passage import Passage
from reqlint.model.findings import Finding, Fix, Severity
from reqlint.model.spec import Clarification, Spec
from reqlint.parser.markers import masked_markers
from reqlint.project.config import Config
from reqlint.source import Edit, Span
from reqlint.text.words import counted, shorten

# Scope, then security and privacy, then user experience. Any other question is technical.
_CONCERNS = [
    lazy.pattern(rf"\b(?:{words})\b", re.IGNORECASE)
    for words in (
        r"(?<!oauth )(?<!token )scope|(?:in|ex)clud\w+|mvp|phase"
        r"|(?:this|first|later) (?:release|version)|defer\w*|part of this|also (?:support|cover)",
        r"secur\w+|priva\w+|auth(?:n|z|enticat\w+|ori[sz]\w+)?|oauth\d?|sso|mfa|2fa|permissions?"
        r"|roles?|access|passwords?|credentials?|secrets?|encrypt\w*|personal|pii|gdpr|hipaa"
        r"|consent|retention|retain\w*|audit\w*|complian\w+|sensitive|log ?in|sign[ -]?in|anonym\w+"
        r"|who (?:can|may)|tokens?",
        r"ux|ui|user experience|usab\w+|screens?|pages?|buttons?|dialogs?|layout|colou?rs?"
        r"|wording|display\w*|show\w*|sees?|notif\w+|accessib\w+|mobile|navigat\w+|sort\w*|labels?"
        r"|(?:error|success) messages?|icons?|confirm\w*|themes?|users?",
    )
]
_SENTENCE_END = lazy.pattern(r"[^\W\d][.。]\s*\Z")
_POINTER = "[TBD: see Open Questions]"


@rule("too-many-clarifications", Severity.ERROR)
def too_many_clarifications(spec: Spec, config: Config) -> Iterator[Finding]:
    limit, markers = config.settings.limits.max_clarifications, spec.open_markers
    fix = _move(spec, limit) if len(markers) > limit else None
    for position, marker in enumerate(markers[limit:], limit + 1):
        yield Finding(
            marker.span,
            f"open question {position} of {len(markers)}; the limit is {limit}",
            help="Answer it, or make an informed guess and list it under Assumptions.",
            fix=fix,
        )


def _move(spec: Spec, limit: int) -> Fix:
    moved = sorted(sorted(spec.open_markers, key=lambda marker: _rank(spec, marker))[limit:])
    there = [
        each for each in moved if spec.section_at(each.span.start).role == "questions" and each.text
    ]
    elsewhere = sorted({*moved} - {*there})
    edits = [_unmarked(spec, each) for each in there] + [
        _taken_out(spec, each) for each in elsewhere
    ]
    if entries := [_entry(spec, each) for each in elsewhere]:
        edits.append(add_to_section(spec, "questions", "Open Questions", entries))
    return Fix(
        f"moved {counted(len(moved), 'question')} to Open Questions", tuple(edits), safe=False
    )


def _rank(spec: Spec, marker: Clarification) -> int:
    """By the question's own words, else by those of its line."""
    if not marker.text:
        return len(_CONCERNS) + 1
    if spec.section_at(marker.span.start).role in ("scope", "included", "excluded"):
        return 0
    own = (rank for rank, concern in enumerate(_CONCERNS) if concern.search(marker.text))
    around = (1 for concern in _CONCERNS[1:2] if concern.search(_context(spec, marker)))
    return next(own, next(around, len(_CONCERNS)))


def _context(spec: Spec, marker: Clarification) -> str:
    """The words before the marker on its line, back to any other marker."""
    text = spec.source.text
    start = whole_lines(text, marker.span).start
    earlier = bisect_left(spec.clarifications, marker)
    start = max(start, spec.clarifications[earlier - 1].span.end) if earlier else start
    return Passage(text, Span(start, marker.span.start)).text


def _entry(spec: Spec, marker: Clarification) -> str:
    unit = spec.unit_at(marker.span.start)
    context = shorten(re.sub(r'["`\[\]<|]', "", _context(spec, marker))).strip(" :")
    about = unit.id if unit and unit.id else f'on "{context}"' if context else ""
    return f"- {marker.text or 'What is unclear here?'}" + (f" ({about})" if about else "")


def _unmarked(spec: Spec, marker: Clarification) -> Edit:
    if _asks_beside(spec, marker):
        return remove(spec.source.text, marker.span)
    return Edit(marker.span, marker.text)


def _asks_beside(spec: Spec, marker: Clarification) -> bool:
    return not marker.fault and not re.search("[:：]", spec.source.slice(marker.span))


def _taken_out(spec: Spec, marker: Clarification) -> Edit:
    """Where the marker stood in for words, a placeholder goes on showing the gap."""
    text, span = spec.source.text, marker.span
    if stands_alone(text, span) and spec.unit_at(span.start):
        return Edit(span, _POINTER)
    follows_a_sentence = _SENTENCE_END.search(
        masked_markers(text[max(0, span.start - 500) : span.start])
    )
    return remove(text, span) if follows_a_sentence else Edit(span, _POINTER)
