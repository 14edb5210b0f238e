"""Given, When and Then."""

import re
from collections.abc import Iterator

from reqlint import lazy
from reqlint.catalogue import terms
from reqlint.config import Config
from reqlint.findings import Finding, Related, Severity
from reqlint.model import Criterion, Spec, Step
from reqlint.rule import rule
from reqlint.text.clauses import MODAL, holds_result, states_something

_NEXT_BULLET = lazy.pattern(r"\n([ \t]*)(?:[-*+]|\d+[.)])[ \t]+\S")
_DETERMINER = lazy.pattern(r"\s*(?:(?:an?|the|that|no|I)\b|\d)")
_CONDITION = lazy.pattern(r"\b(?:when|whenever|if|unless|given)\b", re.IGNORECASE)


@rule("incomplete-scenario", Severity.ERROR)
def incomplete_scenario(spec: Spec, config: Config) -> Iterator[Finding]:
    for criterion in _in_force(spec):
        if empty := _empty_step(criterion):
            yield Finding(
                criterion.headline,
                f"the {empty.kind.title()} step is empty",
                help="Say what can be observed."
                if empty.kind == "then"
                else "Fill it in or remove it.",
                related=[Related(empty.keyword, "nothing follows")],
            )
        elif lacks_result(criterion):
            last = [step for step in criterion.steps if step.kind != "and"][-1]
            yield Finding(
                criterion.headline,
                f"this scenario has a {last.kind.title()} but no result",
                help="Add a Then that says what can be observed.",
            )


def lacks_result(criterion: Criterion) -> bool:
    steps, start = criterion.steps, criterion.span.start
    if not steps or any(step.kind == "then" for step in steps):
        return False
    last = max(index for index, step in enumerate(steps) if step.kind != "and")
    tail = criterion.passage.prose[steps[last].keyword.end - start :]
    before = criterion.passage.prose[criterion.statement - start : steps[0].keyword.start - start]
    formal = all(step.marked for step in steps)
    if before.strip() and not formal:
        # "Drafts are kept. When the tab closes, too." The statement is the result.
        return False
    if _has_unlabelled_result(criterion, steps[last:]):
        return False
    if not criterion.english:
        return formal and not _may_hold_a_result(tail.lstrip(" :：,"))
    if len(steps) == 1 and not formal and steps[0].kind == "given" and not _DETERMINER.match(tail):
        return False  # "Given names are shown first."
    prose = criterion.passage.prose
    clauses = (prose[step.span.start - start : step.span.end - start] for step in steps[last:])
    return not any(holds_result(clause, formal) for clause in clauses)


def _may_hold_a_result(text: str) -> bool:
    """In another language: a pause, a modal, or a word in capitals that stands for SHALL."""
    signs = [*terms("steps")["results"]["signs"], *",，、:：→", "shall", "must"]
    in_capitals = any(len(word) > 3 and word.isupper() for word in text.split())
    return in_capitals or any(sign in text.lower() for sign in signs)


def _empty_step(criterion: Criterion) -> Step | None:
    for step in criterion.steps:
        # A table has its Given and When columns whether or not a row needs them.
        if not step.text and (criterion.form != "row" or step.kind == "then"):
            return step
    return None


def _has_unlabelled_result(criterion: Criterion, last_steps: tuple[Step, ...]) -> bool:
    """A bullet that follows the last step and has no keyword of its own."""
    text, step = criterion.section.source.text, last_steps[-1]
    line = text[text.rfind("\n", 0, step.keyword.start) + 1 : step.keyword.start]
    bullet = _NEXT_BULLET.search(text, *step.span)
    if not bullet:
        return False
    is_sibling = len(bullet[1]) <= len(line) - len(line.lstrip())
    return is_sibling or len(criterion.steps) == 1


@rule("step-order", Severity.WARNING)
def step_order(spec: Spec, config: Config) -> Iterator[Finding]:
    for criterion in _in_force(spec):
        steps = [step for step in criterion.steps if step.marked and step.kind != "and"]
        # While and Where may follow an EARS trigger.
        steps = [s for s in steps if spec.source.slice(s.keyword).lower() not in ("while", "where")]
        kinds = [step.kind for step in steps]
        for index, (step, following) in enumerate(zip(steps, steps[1:], strict=False)):  # noqa: RUF007
            late_given = (step.kind, following.kind) == ("when", "given")
            early_then = (step.kind, following.kind) == ("then", "when")
            if late_given or (
                early_then and "when" not in kinds[:index] and "then" not in kinds[index + 1 :]
            ):
                yield Finding(
                    criterion.headline,
                    f"{step.kind.title()} comes before {following.kind.title()}",
                    help="Order the steps Given, When, Then.",
                    related=[Related(following.keyword, "out of order")],
                )
                break


@rule("prefer-given-when-then", Severity.WARNING, default=False)
def prefer_given_when_then(spec: Spec, config: Config) -> Iterator[Finding]:
    for criterion in _in_force(spec):
        stepped = any(step.kind == "then" for step in criterion.steps)
        if not criterion.english or stepped or lacks_result(criterion):
            continue
        ears = (criterion.steps or spec.dialect.numbered_stories) and MODAL.search(criterion.prose)
        condition = _CONDITION.search(criterion.prose)
        if condition and not ears and states_something(criterion.prose[condition.end() :]):
            yield Finding(
                criterion.headline,
                f'this criterion has a condition ("{condition[0]}") but is not written in steps',
                help="Write it as Given, When, Then.",
            )


def _in_force(spec: Spec) -> Iterator[Criterion]:
    return (criterion for criterion in spec.criteria if not criterion.removed)
