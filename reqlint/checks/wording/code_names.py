"""Source files, classes, functions, tables and columns."""

import re
from collections.abc import Iterator, Set
from functools import cache

from reqlint.catalogue import terms, word_set
from reqlint.checks.wording.technologies import Detail
from reqlint.markdown.passage import Passage
from reqlint.model import Spec

_ADVICE = "Describe what a user or a caller observes, and leave names in the code to the design."
_NAME = re.compile(
    r"(?<![\w/.@$<{-])[@.]?/?[A-Za-z_][\w*-]*+(?:(?:[./]|::)+[\w*@\[\]-]++)*+/?(?:\(|<[A-Z]\w*>)?"
)
_LOOKS_LIKE_CODE = re.compile(r"`|[a-z][A-Z]|\w[_(]\w|\w\(\)|\w\.[a-z]")
_CAMEL = re.compile(r"_?[a-z]+(?:[A-Z][a-z0-9]*)+")
_PASCAL = re.compile(r"I?(?:[A-Z]+[a-z0-9]+){2,}[A-Z]*")
_SNAKE = re.compile(r"_?[a-z]+(?:_[a-z0-9]+)+")
_FIRST_WORD = re.compile(r"_?([A-Z]?[a-z]+)")
_SOURCE_FOLDER = re.compile(r"(?:^|/)(?:src|internal|pkg|cmd)/")
_SURFACE = re.compile(
    r"\b(?:tools?|commands?|subcommands?|flags?|options?|settings?|parameters?|params?|arguments?|fields?|keys?"
    r"|events?|endpoints?|actions?|operations?|variables?|propert(?:y|ies)|attributes?|headers?|modes?|types?|status|codes?)\b",
    re.IGNORECASE,
)
_CALLED = re.compile(
    r"\b(?:call(?:s|ing|ed)?|invok(?:e|es|ing)|via|instantiates?|raises?|existing|internal|reuses?|delegates?\s+to)\s+(?:the\s+)?$",
    re.I,
)
_A_LIBRARY = re.compile(
    r"\b(?:librar(?:y|ies)|SDK|decorators?|public\s+API|npm\s+package|consumers?)\b", re.IGNORECASE
)
_WEB_ENDINGS = frozenset({"com", "org", "io", "dev", "net", "ai", "app"})


def public_names(spec: Spec) -> set[str]:
    """Names that are the product: those in the title or glossary, and a library's interface."""
    text = spec.title.text
    outline = " ".join(
        section.passage.raw for section in spec.sections_for("description", "scenarios", "stories")
    )
    if len(_A_LIBRARY.findall(outline + text)) >= 3:
        public = (
            section.passage.raw for section in spec.sections_for("included", "scope", "glossary")
        )
        text = " ".join([text, outline, *public, "LIBRARY*"])
    return set(re.findall(r"\w+\*?", text.lower()))


def code_names(passage: Passage, start: int, public: Set[str]) -> Iterator[Detail]:
    text = passage.with_code
    if not _LOOKS_LIKE_CODE.search(text, start):
        return
    commands = [
        (run.start, run.end)
        for run in passage.runs
        if run.kind == "code" and _is_typed(text[run.start : run.end])
    ]
    for found in _NAME.finditer(text, start):
        name, in_code = found[0], passage.prose[found.start()] != text[found.start()]
        if (name.isalpha() and not in_code and name[1:].islower()) or len(name) < 3:
            continue
        if any(begin <= found.start() < end for begin, end in commands):
            continue
        before = text[max(0, found.start() - 40) : found.start()].rstrip("`")
        after = text[found.end() : found.end() + 40].lstrip("`")
        is_file = _is_source_file(name)
        is_code = is_file or (
            _is_internal(name, before, after, in_code) and not _is_public(name, public)
        )
        if is_code and name.lower() not in public:
            name = name.removesuffix("(")
            span = passage.place(found.start(), found.start() + len(name))
            yield Detail(span, name, _ADVICE, may_be_input=is_file)


def _is_typed(code: str) -> bool:
    """A command line, a message or a data sample, as opposed to a name or a call."""
    inside = code.strip("` ")
    return not re.fullmatch(r"[\w@./*:\[\]<>-]++(?:\(.*\)[.\w]*)?", inside, re.DOTALL)


def _is_source_file(name: str) -> bool:
    stem, _, extension = name.rpartition(".")
    if extension in _code_words("extensions") and stem and "*" not in name:
        # Node.js and Chart.js are products, and the technology list decides on them.
        return not (extension == "js" and "/" not in stem and stem[0].isupper())
    return bool(_SOURCE_FOLDER.search(name)) and "*" not in name


def _is_public(name: str, public: Set[str]) -> bool:
    return "library*" in public or re.findall(r"\w+", name.lower())[0] in public


def _is_internal(name: str, before: str, after: str, in_code: bool) -> bool:
    bare = re.sub(r"[(<].*", "", name)
    following, preceding = (after.split() or [""])[0].strip(".,;:"), (before.split() or [""])[-1]
    shaped = bool(_CAMEL.fullmatch(bare) or _PASCAL.fullmatch(bare) or _SNAKE.fullmatch(bare))
    if "/" in bare:
        return False
    if name.endswith("("):
        return _is_call(bare, after, shaped, in_code)
    if name.endswith(">"):
        return shaped
    if (shaped or in_code) and bare[0] != "-" and _names_code(following, preceding, shaped):
        return True
    if _SURFACE.fullmatch(following) or _SURFACE.fullmatch(preceding):
        return False
    if "." in bare:
        return _is_member(bare)
    return shaped and _is_named_like_code(bare, before, in_code)


def _is_call(name: str, arguments: str, shaped: bool, in_code: bool) -> bool:
    if arguments.startswith(")"):
        return shaped or "." in name or name[0].islower()
    if arguments.startswith(("s)", "es)")):
        return False
    return (in_code and "." in name) or (shaped and not name[0].isupper())


def _names_code(following: str, preceding: str, shaped: bool) -> bool:
    nouns = _code_words("nouns")
    if shaped:
        return following in nouns or (preceding.lower() in nouns and preceding != "method")
    return following in ("function", "class", "helper", "table", "struct", "constant", "crate")


def _is_member(name: str) -> bool:
    owner, *_, member = name.split(".")
    if member in _WEB_ENDINGS or not owner:
        return False
    of_a_class = _PASCAL.fullmatch(owner) and len(member) > 4
    return bool(of_a_class or (_CAMEL.fullmatch(member) and _opens_with_verb(member)))


def _is_named_like_code(name: str, before: str, in_code: bool) -> bool:
    if _PASCAL.fullmatch(name):
        if name.endswith(tuple(_code_words("suffixes"))):
            # An EARS sentence names its system in this way.
            return not (
                before.rstrip().endswith("THE")
                and name.endswith(("Modal", "Panel", "Form", "Engine"))
            )
        return in_code and (_opens_with_verb(name) or bool(_CALLED.search(before)))
    if _CAMEL.fullmatch(name):
        return _opens_with_verb(name) and (in_code or bool(_CALLED.search(before)))
    return _opens_with_verb(name) and bool(_CALLED.search(before)) and not in_code


def _opens_with_verb(name: str) -> bool:
    first = _FIRST_WORD.match(name)
    return bool(first and first[1].lower() in _function_verbs())


@cache
def _function_verbs() -> frozenset[str]:
    nouns_too = {
        "access",
        "block",
        "cache",
        "default",
        "display",
        "document",
        "end",
        "group",
        "issue",
        "limit",
        "link",
        "lock",
        "log",
        "name",
        "output",
        "page",
        "point",
        "query",
        "queue",
        "record",
        "report",
        "request",
        "result",
        "route",
        "start",
        "state",
        "time",
        "type",
        "view",
        "work",
        "allow",
        "accept",
        "include",
        "exclude",
        "retry",
        "refresh",
        "sort",
        "filter",
        "search",
        "test",
        "share",
        "post",
        "order",
        "change",
        "target",
        "show",
        "enable",
        "disable",
        "import",
        "export",
        "match",
    }
    return word_set("words", "verbs") - nouns_too | {"should", "init", "ensure"}


@cache
def _code_words(key: str) -> frozenset[str]:
    return frozenset(terms("implementation")["code"][key].split())
