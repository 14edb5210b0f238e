import pytest

from reqlint.engine.linter import Linter
from reqlint.project.config import Config


@pytest.fixture
def found(write):
    """Each finding of the rules named, as its severity and the text that it marks."""

    def check(rules, path, text, beside=None):
        for name, content in (beside or {}).items():
            write(name, content)
        report = Linter(Config(), select=rules.split()).lint([write(path, text)])
        return [
            (each.severity[0], each.source_line[each.column - 1 : each.end_column - 1])
            for each in report.diagnostics
        ]

    return check


@pytest.fixture
def read(write):
    return lambda path, text: Linter(Config()).read(write(path, text))
