import subprocess

import pytest
from fake_claude import FakeClaude


@pytest.fixture
def claude(monkeypatch):
    with FakeClaude().serving(monkeypatch) as server:
        yield server


@pytest.fixture
def track():
    """Makes the test's folder a repository, and adds all that it does not ignore."""

    def add_all():
        subprocess.run(["git", "init", "-q"], check=True)
        subprocess.run(["git", "add", "."], check=True)

    return add_all
