"""The file as a whole, and its sections."""

import re
from collections.abc import Iterator

from reqlint import lazy
from reqlint.config import Config
from reqlint.dialects.stage import UNFILLED
from reqlint.findings import Finding, Severity
from reqlint.model import Project, Spec
from reqlint.rule import engine_rule, project_rule, rule
from reqlint.source import Span
from reqlint.text.words import stems, words

BLUEPRINTS = ".specs/analysis/ui_blueprints.md"
_TEXT_KEYS = ("title", "status", "issue_type", "complexity")
_CONFLICT = lazy.pattern(r"^<{7}(?: .*)?$", re.MULTILINE)
_CONFLICT_END = lazy.pattern(r"^>{7}(?: .*)?$", re.MULTILINE)
_WHY = lazy.pattern(
    r"\b(?:so that|so (?:they|we|it|users)|because|in order to|needs?|needed|value"
    r"|benefits?|problem"
    r"|currently|today|lets?|enables?|allows?|helps?|avoids?|prevents?|reduces?|saves?|which takes"
    r"|cannot|can't|fails?|why|goal|motivation)\b",
    re.IGNORECASE,
)
_WHO = lazy.pattern(
    r"\b(?:\w{2,}(?:ers|ors|ists|ants|ents|ians|ees)|users?|customer|developer|admins?|teams?|people"
    r"|staff|guests?|analysts?|anyone|everyone|as an?)\b",
    re.IGNORECASE,
)
_SCREEN_WORDS = frozenset(
    {"screen", "page", "dialog", "modal", "button", "form", "dashboard", "sidebar", "dropdown"}
    | {"menu", "wizard", "toolbar", "popup", "ui", "layout", "checkbox", "click", "tap", "banner"}
)

engine_rule("unreadable-file", Severity.ERROR)
engine_rule("unrecognized-spec", Severity.NOTE)
engine_rule("unused-suppression", Severity.NOTE)


@rule("invalid-frontmatter", Severity.ERROR)
def invalid_frontmatter(spec: Spec, config: Config) -> Iterator[Finding]:
    frontmatter = spec.frontmatter
    if frontmatter.problem:
        help = (
            "Keep `key: value` lines between two --- lines, and quote a value that holds a colon."
        )
        yield Finding(*frontmatter.problem, help=help)
    for key in _TEXT_KEYS:
        if not isinstance(frontmatter.values.get(key, ""), str):
            message = f'"{key}" must be text, not a list or a mapping'
            yield Finding(frontmatter.key_span(key), message, help="Put the value in quotes.")
    needs = frontmatter.values.get("depends_on", "")
    if not all(isinstance(each, str) for each in (needs if isinstance(needs, list) else [needs])):
        message = '"depends_on" must be a file name or a list of file names'
        yield Finding(frontmatter.key_span("depends_on"), message, help="Write one task a line.")


@rule("merge-conflict", Severity.ERROR)
def merge_conflict(spec: Spec, config: Config) -> Iterator[Finding]:
    text = spec.source.text
    for marker in _CONFLICT.finditer(text) if "<<<<<<<" in text else ():
        if not _CONFLICT_END.search(text, marker.end()):
            return
        if not spec.outline.in_fence(marker.start()):
            help = "Keep one side, and remove the three marker lines."
            yield Finding(Span(*marker.span()), "a merge conflict is unresolved", help=help)


@rule("unclosed-block", Severity.WARNING)
def unclosed_block(spec: Spec, config: Config) -> Iterator[Finding]:
    problem = spec.outline.unclosed
    if (
        problem
        and spec.source.text[
            spec.source.first_line(Span(problem.span.start, len(spec.source.text))).end :
        ].strip()
    ):
        yield Finding(
            *problem, help="Close it. To show a fence inside a fence, make the outer one longer."
        )


@rule("missing-section", Severity.ERROR, ready_only=True)
def missing_section(spec: Spec, config: Config) -> Iterator[Finding]:
    expects, place = spec.dialect.expects, spec.title.span
    if "description" in expects and not description(spec):
        help = "Add a Description: what is wanted, why, and for whom."
        yield Finding(place, "the spec has no description", help=help)
    if not spec.criteria and not _needs_no_criteria(spec):
        help = "Add Acceptance Criteria, or name your heading under [headings] in the config."
        yield Finding(place, "the spec has no acceptance criteria", help=help)
    told = spec.scenarios or spec.stories or spec.text_of("scenarios")
    if "scenarios" in expects and not told and spec.kind not in ("bug", "refactor"):
        help = "Add User Scenarios: the main flow, an alternative, and an error."
        yield Finding(place, "the spec has no user scenarios", help=help, severity=Severity.WARNING)
    if "done" in expects and not _has_definition_of_done(spec):
        help = "Add a Definition of Done: what must hold before the task is closed."
        yield Finding(
            place, "the spec has no Definition of Done", help=help, severity=Severity.WARNING
        )


def _needs_no_criteria(spec: Spec) -> bool:
    if spec.sections_for("removed", "renamed"):
        return True
    if spec.dialect.scenarios_prove_requirements:
        # Each requirement is reported as uncovered, which says the same with a place.
        return bool(spec.requirements)
    # Where criteria are EARS sentences, an EARS requirement is as good as one.
    return spec.dialect.numbered_stories and any(
        "shall" in each.prose.lower() for each in spec.requirements
    )


def description(spec: Spec) -> str:
    """What the description sections say, without template text and quoted notices."""
    visible = (section.passage.visible for section in spec.sections_for("description"))
    return " ".join(UNFILLED.sub("", "\n".join(visible)).split()) or spec.frontmatter.scalar(
        "description"
    )


def _has_definition_of_done(spec: Spec) -> bool:
    titles = (section.title.lower() for section in spec.sections)
    return bool(spec.text_of("done")) or any("definition of done (task" in each for each in titles)


@rule("missing-rationale", Severity.WARNING, default=False, ready_only=True)
def missing_rationale(spec: Spec, config: Config) -> Iterator[Finding]:
    text = description(spec)
    if "description" not in spec.dialect.expects or not text or not spec.english:
        return
    text = " ".join([text, *(story.text for story in spec.stories)])
    unsaid = [what for what, sign in (("why", _WHY), ("for whom", _WHO)) if not sign.search(text)]
    heading = next((each.heading for each in spec.sections_for("description")), None)
    if unsaid:
        yield Finding(
            spec.source.first_line(heading.span) if heading else spec.title.span,
            f"the description does not say {' or '.join(unsaid)}",
            help="Name who has the problem, and what it costs them today.",
        )


@project_rule("missing-ui-blueprint", Severity.WARNING, default=False, ready_only=True)
def missing_ui_blueprint(spec: Spec, config: Config, project: Project) -> Iterator[Finding]:
    if "description" not in spec.dialect.expects or not is_about_screens(spec):
        return
    shared = project.source(project.root / BLUEPRINTS)
    drawn = shared.text if shared and _has_blueprint(shared.text) else ""
    named = spec.path.name.partition(".")[0] in drawn or stems(spec.title.text) <= stems(drawn)
    if not _has_blueprint(spec.source.text) and not (drawn and named):
        yield Finding(
            spec.title.span,
            "this task is about screens, but has no blueprint",
            help=f"Sketch them in PlantUML Salt, here or under the task's title in {BLUEPRINTS}.",
        )


def is_about_screens(spec: Spec, extra_text: str = "") -> bool:
    texts = [
        spec.title.text,
        description(spec),
        extra_text,
        *(each.prose for each in spec.criteria),
    ]
    spoken = {word.removesuffix("s") for word in words(" ".join(texts))}
    return len(spoken & _SCREEN_WORDS) >= 2


def _has_blueprint(text: str) -> bool:
    return bool(re.search(r"@startsalt|@startuml\s+salt", text))
