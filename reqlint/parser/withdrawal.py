"""Units that say of themselves that they are not to be built."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from reqlint import lazy
from reqlint.catalogue import phrases
from reqlint.markdown.passage import Passage
from reqlint.model.spec import Section
from reqlint.parser.headings import unit_heading
from reqlint.parser.ids import leading_id
from reqlint.text.clauses import without_parentheses
from reqlint.text.phrases import PhraseMatcher

_GAP = "*_:~ "
_REACH = 200
_BRACKET = lazy.pattern(r"[\[(]")

# What follows a state that is a remark: "Deferred to v2" and "Deferred.", not "Deferred loading".
_AFTER_SET_ASIDE = lazy.pattern(
    r"""(?ix) [*_ ]*(?:$|[\]).,;:(—–\n]|-\s)
    | \s+(?:to|until|in|on|for|by|from|as|per|pending|see|indefinitely)\b"""
)
_AFTER_GONE = lazy.pattern(
    r"""(?ix) [*_ ]*(?:$|[\]).;(—–\n]|-\s|,\s*see\b|\d{4}-)
    | \s+(?:per|see|(?:to|in|into|by)\s+\W*(?:spec|phase|v\d|(?-i:[A-Z]{2,3})-?\d))"""
)
_LAST_SENTENCE = lazy.pattern(r"[^.]*[.*_)\]\s]*")
_OF_UNITS = lazy.pattern(r"(?i)(?:\s+functional)?\s+<<statements.unit-names>>\W*(?:\(|$)")

# What stands before one.
_OPENING = lazy.pattern(r"(?i)[\W_]*(?:(?:status|note)\W+)?")
_TAG = lazy.pattern(r"[\[(][\s*_]*\Z")
_LABEL = lazy.pattern(r"(?im)^(?:[^\w\n]|_)*+status[*_]*:[\W_]*\Z")
_THIS_IS = lazy.pattern(
    r"(?i)\bthis\s+<<statements.unit-names>>\s+(?:is|was|has\s+been)\s+(?:now\s+|\w+ly\s+)?[*_]*\Z"
)
_NEW_SENTENCE = lazy.pattern(r"[.!]\s+[*_(\[]*\Z")  # "It prints. (Deferred to v2.)"
_DASH = lazy.pattern(r"[—–\[]\s*[*_]*\Z")  # "It prints — DEFERRED"
# "Pay (P3, deferred)" and "Pay — postponed".
_IN_BRACKETS = lazy.pattern(r"(?i)[\[(](?:[^\[\]()]*[,;—–] )?[\W_]*(?:status\W+)?\Z")
_SUBTITLE = lazy.pattern(r"(?:[)\]]|\w ?[—–-]+)[\W_]+\Z")


class _State(NamedTuple):
    """A word such as "deferred" or "removed", where it stands."""

    text: str
    start: int
    end: int
    is_set_aside: bool
    """Else it is a word for gone, which a product may well say of its own things."""

    def follows(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(self.text, max(0, self.start - _REACH), self.start)

    @property
    def is_a_remark(self) -> bool:
        after = _AFTER_SET_ASIDE if self.is_set_aside else _AFTER_GONE
        return bool(after.match(self.text, self.end))

    @property
    def is_shouted(self) -> bool:
        return self.text[self.start : self.start + 3].isupper()


@cache
def _is_set_aside_by_phrase() -> dict[str, bool]:
    lists = ("set-aside", "gone")
    return {each: key != "gone" for key in lists for each in phrases("statements", key)}


@cache
def _matcher() -> PhraseMatcher[None]:
    return PhraseMatcher((each, None) for each in _is_set_aside_by_phrase())


def _states(text: str) -> list[_State]:
    """Only as they are listed. The matcher also takes "on-hold", which may be a product's value."""
    return [
        _State(text, start, end, _is_set_aside_by_phrase()[said])
        for start, end, _ in _matcher().find(text)
        if (said := " ".join(text[start:end].lower().split())) in _is_set_aside_by_phrase()
    ]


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
    if not (states := _states(raw)):
        return False
    tag = next(filter(None, map(_tag, states)), None)
    if tag and not raw[content : tag.start()].strip(_GAP):
        return True
    return named and _is_said_in(passage.prose[statement:])


def _tag(state: _State) -> re.Match[str] | None:
    """The opening of "[Deferred]" or "(Removed: too costly)"."""
    tag = state.follows(_TAG)
    return tag if tag and (state.is_a_remark or state.text.startswith(":", state.end)) else None


def _is_said_in(prose: str) -> bool:
    states = _states(prose)
    if states and _OPENING.fullmatch(prose, 0, states[0].start) and states[0].is_a_remark:
        return True
    if any(each.follows(_LABEL) or each.follows(_THIS_IS) for each in states):
        return True
    return "\n\n" not in prose and any(map(_closes, states))


def _closes(state: _State) -> bool:
    if len(state.text) - state.start >= _REACH:
        return False
    is_set_off = state.follows(_NEW_SENTENCE) or (state.is_shouted and state.follows(_DASH))
    return bool(
        is_set_off and state.is_a_remark and _LAST_SENTENCE.fullmatch(state.text, state.end)
    )


def _is_struck_out(passage: Passage, content: int) -> bool:
    """With at most a remark or a pointer left. "~~Five~~ Six days" is an edit."""
    is_first = passage.raw[content:].lstrip("*_ ").startswith("~~")
    left = without_parentheses(passage.visible[content:])
    return is_first and not re.search(r"[^\W\d_]{2}", left)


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
    if not (states := _states(title[:300])):
        return False
    # "Orders (cancelled)" is a group of requirements about such orders.
    is_a_unit = named or leading_id(title, 0, len(title))
    tagged = any(_tags_a_title(each) for each in states if is_a_unit or each.is_set_aside)
    return tagged or _is_the_title(states[0])


def _tags_a_title(state: _State) -> bool:
    is_plain = (
        state.is_set_aside
        or state.is_shouted
        or state.text[state.start : state.end].lower() == "moved"
    )
    is_placed = state.follows(_IN_BRACKETS) or (is_plain and state.follows(_SUBTITLE))
    return bool(is_placed) and state.is_a_remark


def _is_the_title(state: _State) -> bool:
    """As in "Deferred", "Postponed to v2" or "Removed stories"."""
    title, after = state.text, state.text[state.end :]
    if any(map(str.isalpha, title[: state.start])):
        return False
    is_alone = state.is_set_aside and re.match(r"(?i)\W*$|\s+to\b", after)
    return bool(is_alone or _OF_UNITS.match(after))
