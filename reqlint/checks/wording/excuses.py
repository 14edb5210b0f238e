"""What makes a vague word precise after all: a measure, a definition, or another sense."""

import re
from collections.abc import Callable

from reqlint import lazy
from reqlint.lazy import cached_property
from reqlint.markdown.passage import LITERAL
from reqlint.text.clauses import is_verb, sentence_around
from reqlint.text.quantities import BOUND, DURATION, QUANTITY

_DEFINITION = lazy.pattern(
    r"(?:[\s,]+[\w'/-]+){0,4}?\s*(?:\((?!\s*(?:see|per|FR|US|if)\b)|:\s|\s[—–-]+\s|—"
    r"|,?\s(?:i\.e\.|meaning|that is|namely|defined as|as defined|as specified|as described"
    r"|according to)\s)",
    re.IGNORECASE,
)
_MEANS = lazy.pattern(
    r"(?:[\s,]+(?!and\b|or\b)[\w'/▒-]+){0,6}?[\s,]+(?:(?:by|via|using|through)\s+\S|(?:with|without|as|to)\s+"
    r"(?:an?\s+|the\s+)?(?:▒|\d|\w+ing\b|exit|status|HTTP|error|crash|warning|fallback|default|empty|placeholder)|(?<=,\s)(?!including)\w+ing\b)",
    re.IGNORECASE,
)
_CONTENT = lazy.pattern(
    r"(?:[\s,]+[\w'/.-]+){0,5}?[\s,]+(?:naming|listing|stating|saying|indicating|explaining|identifying"
    r"|showing|telling|describing|containing|including|mentioning|pointing|directing|suggesting"
    r"|instructing|specifying|noting|citing|quoting|referencing|asking|prompting|about|like|such as"
    r"|that|which|with\s+\S|to\s+(?:run|install|use)|▒)",
    re.IGNORECASE,
)
_MESSAGE = lazy.pattern(
    r"(?:(?:,|\s+and)?\s+[\w-]+){0,3}?\s+(?:messages?|messaging|errors?|warnings?|feedback|indications?"
    r"|indicators?|instructions?|guidance|explanations?|descriptions?|documentation|labels?|names?|output"
    r"|notifications?|summary|recommendations?|insights?|suggestions?|information|diagnostics?|hints?"
    r"|metadata|responses?|results?|reasons?|examples?|separation|distinction|hierarchy|notices?"
    r"|text|titles?|logs?|logging|status|cues?|steps|reports?|exceptions?|prompts?|language|advice)\b",
    re.IGNORECASE,
)
_CLEARING = lazy.pattern(
    r"\b(?:shall|must|should|will|can|may|to|not|and|or|then|i|we|they|users?|also|automatically)\s+$",
    re.I,
)
_LINKING_VERB = lazy.pattern(
    r"\b(?:is|are|be|remains?|stays?|feels?|looks?|very|more)\s+(?:\w+,?\s+(?:and\s+)?)?$", re.I
)
_EMPTY_VERB = lazy.pattern(
    r"\b(?:work|function|behav|operat|handl|render|display|load|run|perform|process|manag|configur"
    r"|format|integrat|respond|scal|adapt|set|implement|structur|styl|siz|align|position|act|react"
    r"|deal|clean|support|document|appear|show)(?:e|es|s|ed|ing|ted|n|ning|t)?\b",
    re.IGNORECASE,
)
_PURPOSE = lazy.pattern(
    r"(?:,\s+(?:enabling|ensuring|allowing)|\b(?:so\s+(?:that|it|they|the|users)|to\s+help)\b.*"
    r"|\bto\s+(?:ensure|avoid|prevent|enable|allow)(?:\s+an?)?"
    r"|\b(?:measures?|tracks?|detects?|monitors?))\s+$"
)
_NAMES_A_BENEFIT = (
    "easy",
    "easier",
    "better",
    "optimal",
    "improved",
    "enhanced",
    "quick",
    "fast",
    "efficient",
    "smooth",
)
_PLAIN_OUTCOME = lazy.pattern(
    r"\s+(?:falls?\s+back|degrades?\s+to|skips?|exits?|ignores?|returns?|continues?)\b"
)
_ORDERLY_STOP = lazy.pattern(
    r"\b(?:close|stop|shut|terminate|disconnect|drain)\w*(?:\s+\w+){0,3}\s+$"
)
_PICKED_BY = lazy.pattern(
    r"(?:\s+[\w-]+){0,4}?\s+(?:depending on|matching|according to|only when|only if)\b"
)
_TIMED_THING = lazy.pattern(
    r"\s*$|[,;]|\s+(?:and|enough|for|on|even|respon|load|perf|access|search|feedback|start|look|exec|retriev)"
)
_VAGUE_EVEN_AS_A_CONDITION = ("interesting", "significant", "significantly", "excessive")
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
    "sufficient": r"sufficient\s*(?:[.;)]|$)",
    "large": r"large\s+enough\s+to\b",
    "graceful": r"graceful\s+\w+\s+that\b",
    "best practices": r"best practices,?\s+(?:including|such as)\b",
    "frequently": r"frequently\s+(?:used|asked|accessed)",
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
    def rest_of_clause(self) -> str:
        return re.split(r";|,?\s(?:and|AND|And|but|while)\s", self.after)[0]


def is_excused(kind: str, mention: Mention) -> bool:
    """A project's own terms have no kind, and no excuse."""
    if kind not in _EXCUSES:
        return False
    if _is_part_of_a_name(mention) or _has_other_sense(mention):
        return True
    # A remark in parentheses explains; it decides no test. A hedge there still hedges.
    is_aside = mention.before.count("(") > mention.before.count(")") and kind != "open"
    return is_aside or _EXCUSES[kind](mention)


def _is_part_of_a_name(mention: Mention) -> bool:
    """As in "fast-glob", "/etc/hosts" or "the Quick Add dialog"."""
    prose, start, end = mention.prose, mention.start, mention.end
    if re.search(r"[\w-]-$|[/.@]$", prose[max(0, start - 2) : start]):
        return True
    in_mid_sentence = re.search(r"\b[a-z]+ $", mention.before)
    return bool(
        re.match(r"[-/.]\w", prose[end : end + 2]) or (prose[start].isupper() and in_mid_sentence)
    )


def _has_other_sense(mention: Mention) -> bool:
    sense = _OTHER_SENSES.get(mention.word.replace("ise", "ize"))
    return bool(sense and re.match(sense, mention.word.replace("ise", "ize") + mention.after, re.I))


def _is_defined(mention: Mention) -> bool:
    return bool(_DEFINITION.match(mention.after))


def _is_measured(mention: Mention) -> bool:
    """By a bound that follows in its own clause: a number elsewhere measures something else."""
    following = mention.rest_of_clause
    return bool(BOUND.search(following) or DURATION.search(following))


def _is_only_a_purpose(mention: Mention) -> bool:
    """In "strip the symbols to minimize the size", what is tested comes before the purpose."""
    is_infinitive = mention.word.endswith(("ize", "ise")) and mention.before.endswith(" to ")
    is_benefit = mention.word in _NAMES_A_BENEFIT and mention.before.endswith(" for ")
    return is_infinitive or is_benefit or bool(_PURPOSE.search(mention.before))


def _speed(mention: Mention) -> bool:
    near = " ".join(mention.before.split()[-5:])
    if mention.in_condition or DURATION.search(f"{near} {mention.after}") or _is_defined(mention):
        return True
    if mention.word in ("quick", "fast") and not _LINKING_VERB.search(mention.before):
        # "A quick tour" is a kind of tour.
        return not _TIMED_THING.match(mention.after) or _is_only_a_purpose(mention)
    return _is_only_a_purpose(mention)


def _amount(mention: Mention) -> bool:
    near = " ".join(mention.after.split()[:7])
    if QUANTITY.search(near) or _is_measured(mention) or _is_defined(mention):
        return True
    return bool(re.search(r"\b(?:too|how|as|or)\s+$", mention.before))


def _manner(mention: Mention) -> bool:
    if mention.in_condition or _is_defined(mention) or _MEANS.match(mention.after):
        return True
    if _is_only_a_purpose(mention):
        return True
    if mention.word == "gracefully":
        return bool(_PLAIN_OUTCOME.match(mention.after) or _ORDERLY_STOP.search(mention.before))
    if mention.word not in ("correctly", "properly", "as expected", "accordingly"):
        return False
    # "Sorts by date correctly" and "correctly shows both" only stress a result that is stated.
    verb, *objects = mention.rest_of_clause.split() or [""]
    if is_verb(verb):
        return not _EMPTY_VERB.match(verb) or (
            len(objects) > 2 and verb.startswith(("show", "display", "render"))
        )
    near = " ".join(mention.before.split()[-5:])
    return not _EMPTY_VERB.search(near) or LITERAL in "".join(objects[:3])


def _quality(mention: Mention) -> bool:
    word, after = mention.word, mention.after
    if mention.in_condition and word not in _VAGUE_EVEN_AS_A_CONDITION:
        return True
    if _is_defined(mention) or _is_measured(mention) or _is_only_a_purpose(mention):
        return True
    if _MESSAGE.match(after) and _CONTENT.match(after):
        return True
    if after.lstrip().startswith(LITERAL) or (word == "suitable" and mention.before.endswith(", ")):
        return True
    if word.endswith(("ly", "ize", "ise")) or word in ("secure", "efficient"):
        return bool(_MEANS.match(after))
    if word in ("relevant", "appropriate", "proper", "suitable"):
        # "The relevant section" points at a thing that the context has already picked.
        pointing = word == "relevant" and re.search(r"\b(?:the|each|its)\s+$", mention.before)
        return bool(pointing or _PICKED_BY.match(after))
    return False


def _bare_verb(mention: Mention) -> bool:
    """Saying "export works" says nothing; "export works offline" does."""
    return (
        mention.in_condition
        or not re.match(r"\s*(?:$|[.,;\n])", mention.after)
        or bool(re.search(r"\b(?:still|how \w+|of|the|their|to)\s+$", mention.before))
    )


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
    if mention.word == "clear" and re.search(r"(?i)\b(?:an?|the) \w+ $", mention.before):
        # A noun in "a cache clear message", but not in "give the user clear feedback".
        return not mention.before.endswith(("user ", "users "))
    return not _MESSAGE.match(mention.after) or _is_only_a_purpose(mention)


def _open(mention: Mention) -> bool:
    # In a list of examples, "etc." adds nothing to "e.g.".
    examples = re.search(r"\be\.g\.|\bsuch as\b|\bfor example\b", mention.before)
    return mention.in_condition or bool(mention.word == "etc" and examples)


_EXCUSES: dict[str, Callable[[Mention], bool]] = {
    "speed": _speed,
    "amount": _amount,
    "manner": _manner,
    "quality": _quality,
    "message": _message,
    "open": _open,
    "verb": _bare_verb,
}
VAGUE_KINDS = list(_EXCUSES)
