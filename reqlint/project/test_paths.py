"""Tells a project's tests from its other files."""

import re

from reqlint import lazy

CODE_FILE = lazy.pattern(r"\.<<readiness.code>>$", re.IGNORECASE)
_TEST_PATH = lazy.pattern(
    r"""(?:^|/) (?:[\w.]*[._-])? (?:tests?|__tests__|testing|e2e|specs?|cypress) /  # ui-tests/
    | (?:^|/) test_[^/]*$                                                       # test_cart.py
    | (?:[._-](?:tests?|spec|cy)|Tests?|Spec|IT) \.\w+$                         # cart.spec.ts
    | \.(?:feature|robot|bats)$ | Tests?/                                       # CartTests/
    """,
    re.VERBOSE,
)


def is_test_path(relative_path: str) -> bool:
    return bool(_TEST_PATH.search(relative_path))
