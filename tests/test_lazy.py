"""A term list that is searched by its first letters finds what the plain pattern finds."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqlint import lazy

TERMS = ["a", "an", "at least", "exceed*", "GET /", "when", "whenever"]
PIECES = [*TERMS, "An", "WHEN", "get /", "s", "é", "_", "-", " ", "\n"]


@pytest.mark.parametrize("terms", [TERMS, [*TERMS, "-style"]])
@pytest.mark.parametrize("flags", [0, re.IGNORECASE])
@settings(derandomize=True)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_it_is_a_word_boundary_and_any_term(terms, flags, text):
    def places(pattern):
        return [each.span() for each in re.finditer(pattern, text, flags)]

    assert places(lazy.any_word_of(terms)) == places(rf"\b{lazy.any_of(terms)}")
