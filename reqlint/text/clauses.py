"""Just enough grammar to tell a statement from a topic, and a result from a condition."""

import re
from functools import cache
from itertools import groupby, pairwise

from reqlint import lazy
from reqlint.catalogue import word_set
from reqlint.markdown.passage import LITERAL

MODAL = lazy.pattern(r"(?<!that )(?<!which )\b(?:shall|must|should|will)\b", re.IGNORECASE)
_PARENTHESIS = lazy.pattern(r"[(（][^()（）]*[)）]")
_TOKEN = lazy.pattern(rf"[a-z][\w'’-]*|{LITERAL}+|\d[\w.,]*\w|\d|[,;:]")
_BREAK = lazy.pattern(r"(?:→|⇒|->|=>|\s[—–-]{1,2}\s|—|[;:]\s|\.\s+(?=[A-Z]))\s*[^\s.]")
_JOINERS = word_set("words", "joiners")
_GOES_ON = _JOINERS - {"that"}
"""After a comma, "that" points to a thing: "when it is made, that report is sent"."""
_BEFORE_NOUN = word_set("words", "before-noun")
_SUBJECT_OPENERS = word_set("words", "subject-openers")


def without_parentheses(prose: str) -> str:
    """Blanks what is in parentheses, and keeps the length."""
    for _ in range(2):
        prose = _PARENTHESIS.sub(lambda found: " " * len(found[0]), prose)
    return prose


def is_verb(word: str) -> bool:
    """Any form of a common verb."""
    return word in _base_forms() or word in _third_person() or word.endswith(("ed", "ing"))


def states_something(prose: str) -> bool:
    """Whether there is a predicate, however clipped: "Docs updated", "Show a banner"."""
    tokens = _TOKEN.findall(prose.lower())
    predicates = word_set("words", "auxiliaries") | word_set("words", "participles")
    for index, token in enumerate(tokens):
        after_plural = index > 0 and tokens[index - 1].endswith("s")
        if token in predicates or token in word_set("words", "claims"):
            return True
        if token in word_set("words", "circumstances") and index > 0:
            return True
        if token.endswith(("ed", "able", "ible", "ly")) and index > 0:
            return True
        if token in _base_forms() and (after_plural or (index == 0 and len(tokens) > 2)):
            return True
        if token in _third_person() and len(tokens) > 1:
            return True
    return False


def may_state_something(prose: str) -> bool:
    """As `states_something`, but a verb that is in no list here may be told by its place."""
    tokens = _TOKEN.findall(without_parentheses(prose).lower())
    links = _JOINERS | word_set("words", "prepositions") | {",", ";", ":"}
    # "The index mirrors the folder", and "Benchmarks demonstrate a gain".
    may_be_a_verb = any(
        re.search(r"[^su]s$", token) and after not in links and (index or len(tokens) > 2)
        for index, (token, after) in enumerate(pairwise(tokens))
    )
    is_done = len(tokens) > 1 and tokens[0] in word_set("words", "changes")
    is_judged = not word_set("words", "verdicts").isdisjoint(tokens[1:])
    return may_be_a_verb or is_done or is_judged or states_something(prose)


def holds_result(condition: str, formal: bool) -> bool:
    """Whether a main clause follows in the text after "when".

    An author who sets keywords off (`formal`) would have written Then, so more proof is needed.
    """
    text = without_parentheses(condition)
    if MODAL.search(text):
        return True
    broken = _BREAK.search(text)
    if broken and (not formal or _has_clause(_TOKEN.findall(text[broken.end() - 1 :].lower()))):
        return True
    tokens = _TOKEN.findall(text.lower())
    is_whole = not formal and len(tokens) > 2 and _is_a_whole_condition(tokens[0])
    if is_whole and tokens[1] not in _JOINERS | _BEFORE_NOUN - _SUBJECT_OPENERS:
        return True
    for index, token in enumerate(tokens[:-1]):
        if token == "," and tokens[index + 1] not in _GOES_ON:
            rest = tokens[index + 1 : index + 40]
            listed = "and" in rest[:4] or "or" in rest[:4] or "," in rest[:3]
            has_verb = any(each in word_set("words", "auxiliaries") for each in rest)
            # "If granted, saves it". But in "when she opens it, saves it" the condition goes on.
            acts = _acts(rest) and _third_person().isdisjoint(tokens[:index])
            if _has_clause(rest) or (not formal and (has_verb or acts or not listed)):
                return True
    return (not formal and _follows_a_list(tokens)) or _has_second_clause(tokens, formal)


def may_hold_result(condition: str) -> bool:
    """Whether a main clause could follow in that text, with a verb that is in no list here."""
    tokens = _TOKEN.findall(without_parentheses(condition).lower())
    for is_a_pause, group in groupby(
        _after_a_comma(tokens), lambda each: each in (",", "and", "or")
    ):
        said = [each for each in group if each not in _BEFORE_NOUN]
        if not is_a_pause and (len(said) > 2 or any(LITERAL in each for each in said)):
            return True
    verbs = 0
    for before, token in pairwise(tokens[:-1]):
        if token in _JOINERS or token == ",":
            verbs = 0
        elif before not in _BEFORE_NOUN and before not in _JOINERS:
            is_known = token in word_set("words", "auxiliaries") or token in _base_forms()
            verbs += (
                is_known or token.endswith("s") or (verbs > 0 and token in ("they", "we", "you"))
            )
        if verbs > 1:
            return True
    return False


def _after_a_comma(tokens: list[str]) -> list[str]:
    """After the first one that no word such as "and" or "which" follows."""
    pauses = (
        n for n, pair in enumerate(pairwise(tokens)) if pair[0] == "," and pair[1] not in _GOES_ON
    )
    return tokens[next(pauses, len(tokens)) + 1 :]


def _follows_a_list(tokens: list[str]) -> bool:
    """As in "when it opens, hints and shortcuts use it": a verb whose subject is a list."""
    rest = _after_a_comma(tokens)
    for before, token, after in zip(rest, rest[1:], rest[2:], strict=False):
        if token in _JOINERS - {"and", "or"}:
            return False
        has_subject = before not in _BEFORE_NOUN | _JOINERS | {","}
        is_known = token in _base_forms() or token in _third_person()
        if has_subject and is_known and after not in ("and", "or", ","):
            return True
    return False


def _is_a_whole_condition(word: str) -> bool:
    """As in "if empty" or "when disabled": whatever follows is the result."""
    return word.endswith("ed") or word in word_set("words", "states") | word_set(
        "words", "participles"
    )


def _acts(tokens: list[str]) -> bool:
    """Whether it opens with a verb whose subject is left out."""
    return len(tokens) > 1 and tokens[0] in _third_person() and tokens[1] not in _JOINERS | {","}


def _has_clause(tokens: list[str]) -> bool:
    if tokens and tokens[0] in _base_forms() and len(tokens) > 1 and tokens[1] not in _JOINERS:
        return tokens[1] != ","
    for index, token in enumerate(tokens):
        if token in _JOINERS or token == ",":
            return False
        if index and _is_finite(tokens, index):
            return True
    return False


def _has_second_clause(tokens: list[str], formal: bool) -> bool:
    """As in "when the user saves the dialog closes": a second verb that nothing joins on."""
    verbs, joined, opened = 0, False, False
    for index, token in enumerate(tokens):
        if token in _JOINERS or token == ",":
            joined = True
        elif token in _SUBJECT_OPENERS and index and tokens[index - 1] not in _BEFORE_NOUN:
            opened = True
        elif index and _is_finite(tokens, index):
            certain = token in word_set("words", "auxiliaries")
            if verbs and not joined and ((opened and not formal) or (opened and certain)):
                return True
            if verbs and not joined and certain and not formal:
                return True
            verbs, joined, opened = verbs + 1, False, False
    return False


def _is_finite(tokens: list[str], index: int) -> bool:
    token, before = tokens[index], tokens[index - 1]
    auxiliaries = word_set("words", "auxiliaries")
    if before in _BEFORE_NOUN or before in auxiliaries:
        return False
    if token in auxiliaries or token in _third_person():
        return True
    plural_subject = before in ("i", "we", "you", "they") or before.endswith("s")
    return token in _base_forms() and plural_subject and before not in _third_person()


def _base_forms() -> frozenset[str]:
    return word_set("words", "verbs")


@cache
def _third_person() -> frozenset[str]:
    def conjugate(verb: str) -> str:
        if verb.endswith("y") and verb[-2] not in "aeou":
            return verb[:-1] + "ies"
        return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")

    return frozenset(map(conjugate, _base_forms()))
