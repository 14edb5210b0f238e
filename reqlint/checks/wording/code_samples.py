"""Markup, styles, signatures and build commands that a statement quotes in backticks."""

import re
from collections.abc import Iterator

from reqlint import lazy
from reqlint.checks.wording.product import Product
from reqlint.markdown.passage import Passage
from reqlint.source import Span

_BUILD_COMMAND = lazy.pattern(r"<<code.build-command>>(?![\w./-])")
# "(card: str) -> Loan", "self.total > 0" and "list[str]". Other code is as often a tool's input.
_SIGNATURE_OR_TYPE = lazy.pattern(r".*(?:\) -> [A-Za-z]|\bself\.\w+ ).*|[a-z]+\[(?:str|int)\b.*\]")
_FRONT_END_CODE = lazy.pattern(
    r"""<[A-Z][a-z]++ (?: [A-Z]\w* | (?=[\s/]) ) (?:\s[^<>]*|/)? >      # <Basket />, not <Enter>
    | < <<code.html-element>> (?:\s[^<>]*|/)? >                         # <img>
    | data-[a-z-]+ (?:=.*)? | var\(--.*                                # data-testid, var(--gap)
    | (?:\S+\ )* (?:\w+:)? <<code.style-class>>-[\w\[\]#/.-]+ (?:\ .*)?  # mt-2 bg-red-500
    | .*\s[=!]==\s.*                                                   # open === true
    """,
    re.VERBOSE,
)
_TAG = lazy.pattern(r"<[A-Za-z][^<>]*>")
_LONGEST = 200


def code_samples(passage: Passage, start: int, product: Product) -> Iterator[tuple[Span, str]]:
    for kind, first, last in passage.runs:
        if kind != "code" or first < start:
            continue
        quoted = passage.raw[first:last]
        code = quoted.strip("` ")
        found = _BUILD_COMMAND.match(code)
        if not found and len(code) < _LONGEST:
            found = _SIGNATURE_OR_TYPE.fullmatch(code)
            # To a product without screens, markup is data.
            if not found and product.has_screens:
                is_a_component = passage.raw.startswith(" component", last)
                found = (_TAG if is_a_component else _FRONT_END_CODE).fullmatch(code)
            found = None if found and product.is_library else found
        if found:
            begin = first + quoted.index(code)
            yield passage.place(begin, begin + found.end()), found[0]
