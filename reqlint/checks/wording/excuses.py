"""What makes a vague word precise after all: a measure, a definition, or another sense."""

import re
from collections.abc import Callable
from functools import cached_property

from reqlint.markdown.passage import LITERAL
from reqlint.text.clauses import sentence_around
from reqlint.text.quantities import BOUND, DURATION, QUANTITY

_DEFINITION = re.compile(
    r"(?:[\s,]+[\w'/-]+){0,4}?\s*(?:\((?!\s*(?:see|per|FR|US|if)\b)|:\s|\s[—–-]+\s|—"
    r"|,?\s(?:i\.e\.|meaning|that is|namely|defined as|as defined|as specified|as described"
    r"|according to|per)\s)",
    re.IGNORECASE,
)
_MEANS = re.compile(
    r"(?:[\s,]+(?!and\b|or\b)[\w'/▒-]+){0,6}?[\s,]+(?:(?:by|via|using|through)\s+\S|(?:with|without|as|to)\s+"
    r"(?:an?\s+|the\s+)?(?:▒|\d|\w+ing\b|exit|status|HTTP|error|crash|warning)|(?<=,\s)\w+ing\b)",
    re.IGNORECASE,
)
_CONTENT = re.compile(
    r"(?:[\s,]+[\w'/-]+){0,5}?[\s,]+(?:naming|listing|stating|saying|indicating|explaining|identifying"
    r"|showing|telling|describing|containing|including|mentioning|pointing|directing|suggesting"
    r"|instructing|specifying|noting|citing|quoting|referencing|asking|prompting|about|like|such as"
    r"|that|which|with\s+(?:the|a|an|its|instructions|▒)|to\s+(?:run|install|use)|▒)",
    re.IGNORECASE,
)
_MESSAGE = re.compile(
    r"(?:(?:,|\s+and)?\s+[\w-]+){0,3}?\s+(?:messages?|messaging|errors?|warnings?|feedback|indications?"
    r"|indicators?|instructions?|guidance|explanations?|descriptions?|documentation|labels?|names?|output"
    r"|notifications?|summary|recommendations?|insights?|suggestions?|information|diagnostics?|hints?"
    r"|metadata|responses?|results?|reasons?|examples?|separation|distinction|hierarchy|notices?"
    r"|text|titles?|logs?|logging|status|cues?|steps|reports?|exceptions?|prompts?|language|advice)\b",
    re.IGNORECASE,
)
_CLEARING = re.compile(
    r"\b(?:shall|must|should|will|can|may|to|not|and|or|then|i|we|they|users?|also|automatically)\s+$",
    re.I,
)
_LINKING_VERB = re.compile(
    r"\b(?:is|are|be|remains?|stays?|feels?|looks?|very|more)\s+(?:\w+,?\s+(?:and\s+)?)?$", re.I
)
_EMPTY_VERB = re.compile(
    r"\b(?:work|function|behav|operat|handl|render|display|load|run|perform|process|manag|configur"
    r"|format|integrat|respond|scal|adapt|set|implement|structur|styl|siz|align|position|act|react"
    r"|deal|clean|support|document|appear|show)(?:e|es|s|ed|ing|ted|n|ning|t)?\b",
    re.IGNORECASE,
)
_OTHER_SENSES = {
    "effective": r"effective\s+(?!at\b|way|use|and\b)\w",
    "effectively": r"effectively\s+(?:\w+ing|an?|the|dis\w+|zero)\b",
    "minimize": r"minimize\s*(?:[,/]|button|to\b|the\s+(?:window|app|panel)|and\b|or\b)",
    "maximize": r"maximize\s*(?:[,/]|button|the\s+(?:window|app|panel)|and\b|or\b)",
    "modern": r"modern\s+(?!browsers?|design|look|ui|interface|and\b)\w",
    "lightweight": r"lightweight\s+tags?",
    "enhanced": r"enhanced\s+(?:to|with|by)\b",
    "optimized": r"optimized\s+(?:build|image|bundle)",
    "swift": r"swift",
}


class Mention:
    """A term where it stands."""

    def __init__(self, prose: str, start: int, end: int, in_condition: bool) -> None:
        self.prose, self.start, self.end, self.in_condition = prose, start, end, in_condition
        self.word = prose[start:end].lower()

    @cached_property
    def _sentence(self) -> tuple[int, int]:
        return sentence_around(self.prose, self.start)

    @property
    def before(self) -> str:
        return self.prose[max(self._sentence[0], self.start - 80) : self.start]

    @property
    def after(self) -> str:
        return self.prose[self.end : max(self.end, self._sentence[1])]

    @property
    def clause(self) -> str:
        """The words around the term, up to the nearest "and" or semicolon."""
        parts = r";|,?\s(?:and|AND|And|but|while)\s"
        return re.split(parts, self.before)[-1] + " " + re.split(parts, self.after)[0]


def is_excused(kind: str, mention: Mention) -> bool:
    """A project's own terms have no kind, and no excuse."""
    if kind not in _EXCUSES:
        return False
    return _is_part_of_a_name(mention) or _has_other_sense(mention) or _EXCUSES[kind](mention)


def _is_part_of_a_name(mention: Mention) -> bool:
    prose, start, end = mention.prose, mention.start, mention.end
    joined = re.search(r"[\w-]-$|[/.@]$", prose[max(0, start - 2) : start]) or re.match(
        r"[-/.]\w", prose[end : end + 2]
    )
    capitalised = (prose[start].isupper() and not prose[start:end].isupper()) or prose[
        start:end
    ].isupper()
    mid_sentence = re.search(r"[a-z,] $", mention.before) and not re.search(
        r"\b(?:Then|Given|When|And) +$", mention.before
    )
    return bool(joined or (capitalised and mid_sentence))


def _has_other_sense(mention: Mention) -> bool:
    sense = _OTHER_SENSES.get(mention.word.replace("ise", "ize"))
    return bool(sense and re.match(sense, mention.word.replace("ise", "ize") + mention.after, re.I))


def _is_defined(mention: Mention) -> bool:
    return bool(_DEFINITION.match(mention.after))


def _speed(mention: Mention) -> bool:
    if mention.in_condition or DURATION.search(mention.after) or DURATION.search(mention.clause):
        return True
    names_a_thing = mention.word in ("quick", "fast") and re.match(
        r"\s+(?!and\b|enough|respon|load|perf|access|search|feedback)[a-z]", mention.after
    )
    return (
        bool(names_a_thing and not _LINKING_VERB.search(mention.before))
        or _is_defined(mention)
        or bool(BOUND.search(mention.clause))
    )


def _amount(mention: Mention) -> bool:
    near = " ".join(mention.after.split()[:7])
    return bool(
        QUANTITY.search(near)
        or BOUND.search(mention.clause)
        or _is_defined(mention)
        or re.search(r"\btoo\s+$", mention.before)
    )


def _manner(mention: Mention) -> bool:
    if mention.in_condition or _is_defined(mention) or _MEANS.match(mention.after):
        return True
    if mention.word in ("correctly", "properly", "as expected", "accordingly"):
        # "Sorts by date correctly" only stresses a result that is already stated.
        near = [*mention.before.split()[-4:], *mention.after.split()[:1]]
        return not _EMPTY_VERB.search(" ".join(near)) or LITERAL in "".join(
            mention.after.split()[:4]
        )
    return False


def _quality(mention: Mention) -> bool:
    if mention.in_condition and mention.word not in (
        "interesting",
        "significant",
        "significantly",
        "excessive",
    ):
        return True
    if _is_defined(mention) or BOUND.search(mention.clause) or DURATION.search(mention.clause):
        return True
    if _MESSAGE.match(mention.after) and _CONTENT.match(mention.after):
        return True
    if mention.word in ("secure", "minimize", "optimize", "maximize") or mention.word.endswith(
        "ly"
    ):
        return bool(_MEANS.match(mention.after))
    # "The relevant section" points at a thing that the context has already picked.
    pointing = mention.word in ("relevant", "appropriate", "proper") and re.search(
        r"\b(?:the|each|its)\s+$", mention.before
    )
    return bool(pointing and mention.word == "relevant")


def _message(mention: Mention) -> bool:
    if mention.in_condition or _is_defined(mention) or _CONTENT.match(mention.after):
        return True
    if mention.word == "clearly":
        return bool(re.match(r"\s+\w+\s+(?:that|which|what|why|the|▒)", mention.after))
    if _LINKING_VERB.search(mention.before):
        return bool(re.match(r"\s+of\b", mention.after))
    if mention.word == "clear" and (
        _CLEARING.search(mention.before)
        or not mention.before.strip()
        or re.match(r"\s+(?:the|all|any|its|their|an?)\b", mention.after)
    ):
        return True
    return not _MESSAGE.match(mention.after)


def _open(mention: Mention) -> bool:
    # In a list of examples, "etc." adds nothing to "e.g.".
    examples = re.search(r"\be\.g\.|\bsuch as\b|\bfor example\b", mention.before)
    return mention.word == "etc" and bool(examples or mention.in_condition)


_EXCUSES: dict[str, Callable[[Mention], bool]] = {
    "speed": _speed,
    "amount": _amount,
    "manner": _manner,
    "quality": _quality,
    "message": _message,
    "open": _open,
}
VAGUE_KINDS = list(_EXCUSES)
