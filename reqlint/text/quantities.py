"""Numbers that measure something."""

import re

from reqlint import lazy

_NUMBER = (
    r"(?:(?<![\w.#-])\d[\d,.]*+|(?:(?<=\d-)|(?<=\bsub-))\d+|\b<<statements.spelled-numbers>>\b)"
)
_TIME_UNIT = (
    r"(?:[mµnu]?s|(?:milli|micro)?sec(?:ond)?s?|min(?:ute)?s?|h|hours?|hrs?|(?:business )?days?"
    r"|weeks?|months?|years?|fps|frames?)\b"
)

QUANTITY = lazy.pattern(rf"{_NUMBER}|\bp\d\d\b|\bzero\b|\bsub-?second\b|\bO\(", re.IGNORECASE)
DURATION = lazy.pattern(
    rf"{_NUMBER}[\s+-]*{_TIME_UNIT}|\b(?:an?|per)\s+(?:second|minute|hour)\b|\bsub-?second\b",
    re.IGNORECASE,
)
BOUND = lazy.pattern(
    rf"(?:[<>≤≥]=?|\b<<statements.bound>>)\s*[~$€£]?{_NUMBER}|{_NUMBER}\s*(?:%|\+|"
    r"(?:[kmgt]i?b|px|rem|percent)\b|or\s+(?:more|fewer|less))",
    re.IGNORECASE,
)
