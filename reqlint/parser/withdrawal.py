"""Units that say of themselves that they are not to be built."""

import re
from functools import cache, lru_cache

from reqlint import lazy
from reqlint.catalogue import phrases
from reqlint.markdown.passage import Passage
from reqlint.model.spec import Section
from reqlint.parser.headings import unit_heading
from reqlint.parser.ids import leading_id
from reqlint.text.clauses import without_parentheses
from reqlint.text.phrases import PhraseMatcher

_FLAGS = re.IGNORECASE | re.VERBOSE
_ANY = r"(?:<<statements.set-aside>>|<<statements.gone>>)"
# "Deferred to v2" and "Deferred." are remarks. "Deferred loading" is a feature.
_REMARK = r"""(?:<<statements.set-aside>>\b(?=[*_ ]*(?:$|[\]).,;:(—–\n]|-\s)
        |\s+(?:to|until|in|on|for|by|from|as|per|pending|see|indefinitely)\b)
    | <<statements.gone>>\b(?=[*_ ]*(?:$|[\]).;(—–\n]|-\s|,\s*see\b|\d{4}-)
        |\s+(?:per|see|(?:to|in|into|by)\s+\W*(?:spec|phase|v\d|(?-i:[A-Z]{2,3})-?\d))))"""
_OPENS_SO = lazy.pattern(rf"[\W_]*(?:(?:status|note)\W+)?{_REMARK}", _FLAGS)
_GAP = "*_:~ "
_BRACKET = lazy.pattern(r"[\[(]")
_TAG = lazy.pattern(rf"[\[(][\s*_]*(?:{_REMARK}|{_ANY}:)", _FLAGS)
_IN_A_TITLE = lazy.pattern(
    rf"""[\[(](?:[^\[\]()]*[,;—–][ ])?[\W_]*(?:status\W+)?{_REMARK}       # "(P3, deferred)"
    | (?:[)\]]|\w[ ]?[—–-]+)[\W_]+(?=<<statements.set-aside>>|(?-i:[A-Z]{{3}})|moved){_REMARK}
    """,
    _FLAGS,
)
_CLOSES_SO = lazy.pattern(
    rf"""(?: [.!]\s+[*_(\[]*                       # "It prints. (Deferred to v2.)"
    | [—–\[]\s*[*_]*(?=(?-i:[A-Z]{{3}})) )          # "It prints — DEFERRED"
    {_REMARK} [^.]* [.*_)\]\s]* $""",
    _FLAGS,
)
_STATED = lazy.pattern(
    rf"""^(?:[^\w\n]|_)*+status[*_]*:[\W_]*{_ANY}\b
    | \bthis\s+<<statements.unit-names>>\s+(?:is|was|has\s+been)\s+(?:now\s+|\w+ly\s+)?[*_]*{_ANY}\b
    """,
    _FLAGS | re.MULTILINE,
)
_SET_ASIDE = lazy.pattern("<<statements.set-aside>>", re.IGNORECASE)
_GROUP = lazy.pattern(
    rf"[\W\d_]*(?:<<statements.set-aside>>(?:\W*$|\s+to\b)|{_ANY}(?:\s+functional)?"
    r"\s+<<statements.unit-names>>\W*(?:\(|$))",
    re.IGNORECASE,
)


@cache
def _states() -> PhraseMatcher[None]:
    """Most text has none of the words, which is quick to see."""
    listed = [*phrases("statements", "set-aside"), *phrases("statements", "gone")]
    return PhraseMatcher((each, None) for each in listed)


def says_withdrawn(passage: Passage, content: int, statement: int, named: bool) -> bool:
    """`content` and `statement` are indexes. A unit is `named` if it has an ID or a heading."""
    raw = passage.raw
    if "~~" in raw and _is_struck_out(passage, content):
        return True
    # Without a name, only a tag that comes before its words can say so.
    if not named and not _BRACKET.search(raw, 0, len(raw) - len(raw[content:].lstrip(_GAP)) + 1):
        return False
    title, seen = raw[content:statement], passage.visible[content:statement]
    is_struck = "~~" in title and not re.search(r"\w", without_parentheses(seen))
    if named and ("~~" in raw[:content] or is_struck):
        return True
    if all(_is_mid_sentence(raw, statement, each.start) for each in _states().find(raw)):
        return False
    if (tag := _TAG.search(raw)) and not raw[content : tag.start()].strip(_GAP):
        return True
    if not named:
        return False
    said = passage.prose[statement:]
    closing = "\n\n" not in said and _CLOSES_SO.search(said[-200:])
    return bool(_OPENS_SO.match(said) or _STATED.search(said) or closing)


def _is_struck_out(passage: Passage, content: int) -> bool:
    """With at most a remark or a pointer left. "~~Five~~ Six days" is an edit."""
    is_first = passage.raw[content:].lstrip("*_ ").startswith("~~")
    left = without_parentheses(passage.visible[content:])
    return is_first and not re.search(r"[^\W\d_]{2}", left)


def _is_mid_sentence(raw: str, statement: int, index: int) -> bool:
    """As in "the card is removed". It spares most specs the patterns above, which load slowly."""
    before = raw[max(statement, index - 60) : index].lower()
    return bool(re.search(r"[a-z] \Z", before)) and not re.search(r"this|status|note", before)


def is_set_aside(section: Section) -> bool:
    """Whether its heading, or one above, is such as "Deferred stories" or "Pay (postponed)"."""
    if section.role in ("removed", "renamed", "defect"):
        return True
    for each in section.lineage():
        if each.heading and each.heading.level > 1 and _names_a_set_aside_group(each.title):
            return True
        if each.role == "criteria" and not each.inherited:
            # A label for the spec's own criteria may happen to follow "Out of Scope".
            return False
    return False


@lru_cache(maxsize=4096)
def _names_a_set_aside_group(title: str) -> bool:
    # A scenario's title often names such a state of the product.
    if (named := unit_heading(title)) and named.kind == "scenario":
        return False
    if not any(_states().find(title)):
        return False
    tag = _IN_A_TITLE.search(title[:300])
    # "Orders (cancelled)" is a group of requirements about such orders.
    is_a_unit = named or leading_id(title, 0, len(title))
    return bool(_GROUP.match(title) or (tag and (is_a_unit or _SET_ASIDE.search(tag[0]))))
