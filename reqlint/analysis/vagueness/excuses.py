"""What excuses each kind of vague term."""

import re
from collections.abc import Callable

from reqlint import lazy
from reqlint.analysis.vagueness.context import (
    TermUse,
    has_other_sense,
    is_commentary,
    is_defined,
    is_measured,
    is_only_a_purpose,
    is_only_an_opening,
    is_part_of_a_name,
    is_turned_down,
)
from reqlint.markdown.passage import LITERAL
from reqlint.text.clauses import is_verb
from reqlint.text.quantities import DURATION, QUANTITY

_MEANS = lazy.pattern(
    r"""(?:[\s,]+ (?!and\b|or\b) [\w'/\x1a-]+){0,6}? [\s,]+
    (?: (?:by|via|using|through) \s+\S                  # "gracefully by retrying"
      | (?:with|without|as|to) \s+ (?:an?\s+|the\s+)?   # "gracefully with exit code 2"
        (?:<<context.outcome-noun>> | \x1a | \d | (?!existing)\w+ing\b)
      | (?<=,\s) (?!including) \w+ing\b )               # "gracefully, keeping the draft"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CONTENT = lazy.pattern(
    r"""(?:[\s,]+ (?!and\s+\w+s\s|and\s+\S+\s+\w+s\s|via\b) [\w'/.-]+){0,5}? [\s,]+
    (?: <<context.telling>> \b                          # "a clear error naming the file"
      | (?:that|which) \s+ (?!<<context.helping>>\b) \S  # "that names the file"
      | (?<!exit\s) with\s+\S | \x1a )                  # "with the line", or the text itself
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MESSAGE = lazy.pattern(r"(?:(?:,|\s+and)?\s+[\w-]+){0,3}?\s+<<context.message>>\b", re.I)
# "A clear error. The message names the file."
_SPELLED_OUT = lazy.pattern(
    r"\b(?:message|error) (?:SHALL |MUST )?(?:include|contain|list|name)s?\b"
)
_BEFORE_A_VERB = lazy.pattern(r"(?:^|\b<<context.before-a-verb>>\s)\s*$", re.I)
_BEFORE_AN_ADJECTIVE = lazy.pattern(r"\b(?:an?|with|provides?|has|have)\s+$")
_NEVER_CLEARED = lazy.pattern(r"(?:\s+error)?\s+<<context.never-cleared>>\b", re.I)
_LINKING_VERB = lazy.pattern(r"\b<<context.linking-verb>>\s+(?:\w+,?\s+(?:and\s+)?)?$", re.I)
_EMPTY_VERB = lazy.pattern(r"\b<<context.empty-verb>><<context.verb-ending>>?\b", re.I)
_ADAPTING = lazy.pattern(r"\b<<context.adapting>>\b", re.I)
_OUTCOME_VERB = lazy.pattern(r"\s+<<context.outcome-verb>>\b")
_STOPPING = lazy.pattern(r"\b<<context.stopping>>\w*(?:\s+\w+){0,3}\s+$")
_PICKED_BY = lazy.pattern(r"(?:\s+[\w-]+){0,4}?\s+<<context.picking>>\b")
_CREATES_FOLDERS = lazy.pattern(r"\bcreat.*(?:director|folder)", re.I)
_TIMED_THING = lazy.pattern(r"\s*$|[,;]|\s+<<context.timed-thing>>")


def is_excused(kind: str, use: TermUse) -> bool:
    """A project's own terms have no kind, and no excuse."""
    if kind not in _EXCUSES:
        return False
    if is_part_of_a_name(use) or has_other_sense(use) or is_commentary(use):
        return True
    # A remark in parentheses, or what is turned down, decides no test. A hedge there still hedges.
    is_aside = use.before.count("(") > use.before.count(")") or is_turned_down(use)
    return (kind != "open" and (is_aside or is_only_an_opening(use))) or _EXCUSES[kind](use)


def _speed(use: TermUse) -> bool:
    near = " ".join(use.before.split()[-5:])
    if use.in_condition or DURATION.search(f"{near} {use.after}") or is_defined(use):
        return True
    if use.word in ("quick", "fast") and not _LINKING_VERB.search(use.before):
        # "A quick tour" is a kind of tour.
        return not _TIMED_THING.match(use.after) or is_only_a_purpose(use)
    return is_only_a_purpose(use)


def _amount(use: TermUse) -> bool:
    near = " ".join(use.after.split()[:7])
    if use.in_condition and use.word == "many":
        return True
    if QUANTITY.search(near) or is_measured(use) or is_defined(use):
        return True
    return bool(re.search(r"\b(?:too|how|as|or)\s+$", use.before))


def _manner(use: TermUse) -> bool:
    if use.in_condition or is_defined(use) or _MEANS.match(use.after):
        return True
    if is_only_a_purpose(use):
        return True
    if use.word == "gracefully":
        return bool(_OUTCOME_VERB.match(use.after) or _STOPPING.search(use.before))
    if use.word == "accordingly":
        return not _ADAPTING.search(use.before)
    if use.word not in (
        "correctly",
        "properly",
        "accurately",
        "be accurate",
        "cleanly",
        "as expected",
    ):
        return False
    return _only_stresses_a_result(use)


def _only_stresses_a_result(use: TermUse) -> bool:
    """In "correctly shows both" and "is properly closed after 5 s", the result is stated."""
    verb, *objects = use.rest_of_clause.split() or [""]
    if is_measured(use) or LITERAL in "".join([verb, *objects[:3]]):
        return True
    if use.word != "correctly" and use.before.lower().endswith(("shall ", "must ")):
        return False
    if is_verb(verb):
        is_empty = _EMPTY_VERB.match(verb) or (use.word == "properly" and len(objects) < 4)
        return not is_empty or (len(objects) > 2 and verb.startswith(("show", "display")))
    near = " ".join(use.before.split()[-5:])
    if use.word == "cleanly":
        return not re.search(r"\b(?:handl|fail|separat|integrat|degrad)", near)
    # "Links resolve correctly" has no other word on the outcome; "sorts by date correctly" has.
    is_bare = not verb.strip(".,") and not re.search(r"\b(?:by|as|to|into|from)\b", near)
    return not (is_bare or _EMPTY_VERB.search(near) or re.search(r"\bhandles?\b", use.before))


def _quality(use: TermUse) -> bool:
    if is_measured(use) or _is_pinned_down(use):
        return True
    # "Securely, with a keychain" says how. "Efficiently, using an index" does not say how well.
    return use.word.startswith(("secur", "minimi", "maximi")) and bool(_MEANS.match(use.after))


def _is_pinned_down(use: TermUse) -> bool:
    if use.in_condition or re.search(r"(?:\b(?:is|are) not|\bas|\d)\s+$", use.before):
        return True
    return is_defined(use) or is_only_a_purpose(use)


def _choice(use: TermUse) -> bool:
    """In "relevant results within 2 seconds", the time does not say what is relevant."""
    word, after = use.word, use.after
    if _is_pinned_down(use):
        return True
    if is_measured(use) and not DURATION.search(use.rest_of_clause):
        return True
    if _MESSAGE.match(after) and _CONTENT.match(after):
        return True
    if after.lstrip().startswith(LITERAL):
        return True
    if word in ("relevant", "appropriate", "proper", "suitable"):
        # "The relevant section" points at a thing that the context has already picked.
        pointing = word == "relevant" and re.search(r"\b(?:the|each|every|its)\s+$", use.before)
        return bool(pointing or _PICKED_BY.match(after))
    return False


def _threshold(use: TermUse) -> bool:
    """A condition that turns on "excessive" is as untestable as a result that does."""
    return is_defined(use) or is_measured(use) or is_only_a_purpose(use)


def _setting(use: TermUse) -> bool:
    """In "under 2 s on a typical laptop", the number does not say which laptop."""
    # "Its normal workload" is the one that it has when nothing else is set.
    is_its_own = use.word in ("normal", "standard") and re.search(r"\b(?:its|their) $", use.before)
    return use.in_condition or bool(is_its_own) or is_defined(use) or is_only_a_purpose(use)


def _bare_verb(use: TermUse) -> bool:
    """Saying "export works" says nothing; "export works offline" does."""
    return (
        use.in_condition
        or not re.match(r"\s*(?:$|[.,;\n])", use.after)
        or bool(re.search(r"\b(?:still|no longer|how \w+|of|the|their|to)\s+$", use.before))
    )


def _message(use: TermUse) -> bool:
    if use.in_condition or is_defined(use) or _CONTENT.match(use.after):
        return True
    if _SPELLED_OUT.search(use.prose, use.end):
        return True
    if use.word == "clearly":
        # "Clearly marked as a draft" and "clearly states that" say what is to be seen.
        return bool(re.match(r"\s+\w+\s+(?:that|whether|as\b|\x1a)", use.after))
    if _LINKING_VERB.search(use.before):
        return use.word == "detailed" or bool(re.match(r"\s+of\b", use.after))
    if use.word == "clear" and _means_to_empty(use):
        return True
    of_anything = use.word in ("helpful", "informative", "meaningful") or (
        use.word == "clear" and _BEFORE_AN_ADJECTIVE.search(use.before)
    )
    return not (of_anything or _MESSAGE.match(use.after)) or is_only_a_purpose(use)


def _means_to_empty(use: TermUse) -> bool:
    if _NEVER_CLEARED.match(use.after):
        return False
    if re.match(r"\s+(?:the|all|any|its|their|an?)\b", use.after):
        return True
    if not use.before.strip():
        return not re.match(r"(?i),|\s+(?:and\b|error\s+messag|feedback)", use.after)
    # A noun in "a cache clear message", but not in "give the user clear feedback".
    if re.search(r"(?i)\b(?:an?|the) \w+ $", use.before):
        return not use.before.endswith(("user ", "users "))
    return bool(_BEFORE_A_VERB.search(use.before))


def _open(use: TermUse) -> bool:
    # In a list of examples, "etc." adds nothing to "e.g.".
    # After values, as in "row 1, row 2, etc.", it continues a series.
    examples = re.search(r"\be\.g\.|\bsuch as\b|\bfor example\b|[\d\x1a],\s+$", use.before)
    # "Creates folders as needed" has a plain condition: that they are missing.
    creates = use.word == "as needed" and _CREATES_FOLDERS.search(use.before)
    return use.in_condition or bool(creates or (use.word == "etc" and examples))


_EXCUSES: dict[str, Callable[[TermUse], bool]] = {
    "speed": _speed,
    "amount": _amount,
    "manner": _manner,
    "quality": _quality,
    "choice": _choice,
    "threshold": _threshold,
    "setting": _setting,
    "message": _message,
    "open": _open,
    "verb": _bare_verb,
}
VAGUE_KINDS = list(_EXCUSES)
