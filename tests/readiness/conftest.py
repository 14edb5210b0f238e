from pathlib import Path

import pytest

from reqlint.config import Config
from reqlint.engine.linter import Linter
from reqlint.readiness.assessment import assess
from reqlint.source import Source


@pytest.fixture
def sound():
    return Path(__file__).with_name("sound.md").read_text("utf-8")


@pytest.fixture
def score(tmp_path):
    """Assesses text that is not saved."""

    def assessed(text, name=".specs/tasks/todo/export.md"):
        linter = Linter(Config())
        return assess(linter, linter.parse(Source(tmp_path / name, text)))

    return assessed
