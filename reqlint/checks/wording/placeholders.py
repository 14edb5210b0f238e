"""Text that stands in for what has yet to be written."""

import re
from collections.abc import Iterator

from reqlint import lazy
from reqlint.config import Config
from reqlint.findings import Finding, Severity
from reqlint.markdown.passage import Passage
from reqlint.model import Spec, Unit
from reqlint.rule import rule
from reqlint.source import Span
from reqlint.text.words import shorten

_SLOT_WORDS = (
    r"feature[ -]name|date|\#+-feature-name|brief\ title|role|feature|benefit|action|initial\ state"
    r"|expected\ (?:outcome|result)|event|condition|precondition|response|system|trigger|outcome"
    r"|boundary\ condition|error\ scenario|entity\ \d|criterion(?:\ \d)?|user\ type"
)
_PLACEHOLDER = lazy.pattern(
    rf"""(?=[\[/TFL?$tl])(?:
      \[(?:TODO|TBD)\b[^\[\]\n]*\]
    | (?<![\w/-])(?:TBD|TBC|TODO(?=:|[ \t.]*$)|FIXME(?=:))(?![\w/-]|\ (?:items?|markers?|entries))
    | (?://\s*)(?i:will\ be\ filled\ in)\b.*\S
    | \b(?i:to\ be\ (?:determined|decided|defined|confirmed))(?=[ \t]*(?:[.)]|$))
    | (?<![\w\]/])\[(?i:{_SLOT_WORDS})\](?![(\[:])
    | \[(?:Describe|Explain|Add\ more|Insert|Specify|Specific|specific|Measurable|What|Brief|Your)
        \ [^\[\]\n]{{3,160}}\](?![(\[])
    | \$ARGUMENTS | (?i:lorem\ ipsum) | \?\?\?
    )""",
    re.VERBOSE | re.MULTILINE,
)
_SIGN = lazy.pattern(
    r"\[[A-Za-z#][A-Za-z#]|TB[DC]|TODO|FIXME|ill be filled|o be de|o be conf|\$ARG|orem ips|\?\?\?"
)
_TALKED_ABOUT = lazy.pattern(r"\b(?:no|any|without|like|as|contains?|or)\s+$", re.IGNORECASE)


@rule("placeholder", Severity.WARNING)
def placeholder(spec: Spec, config: Config) -> Iterator[Finding]:
    if spec.stage == "draft":
        return
    removed = [each.span for each in (*spec.requirements, *spec.criteria) if each.removed]
    for section in spec.own_sections:
        span = Span(section.span.start, section.body.end)
        if not _SIGN.search(spec.source.text, *span):
            continue
        reported = 0
        for found in placeholders(Passage(spec.source.text, span)):
            line = spec.source.line(found.start)
            if line != reported and not any(each.holds(found.start) for each in removed):
                reported = line
                yield Finding(
                    found,
                    f'"{shorten(spec.source.slice(found))}" is a placeholder',
                    help="Write what belongs here, or remove it.",
                )


def placeholders(passage: Passage) -> Iterator[Span]:
    for found in _PLACEHOLDER.finditer(passage.prose):
        if not _TALKED_ABOUT.search(passage.prose[max(0, found.start() - 12) : found.start()]):
            yield passage.place(*found.span())


def has_placeholder(unit: Unit) -> bool:
    return any(placeholders(unit.passage)) or "needs clarification" in unit.prose.lower()


def is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.match(text) or re.fullmatch(r"(?i)\W*(?:none|n/a|nothing)\W*", text))
