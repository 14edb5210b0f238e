import json
from pathlib import Path

import pytest
from fake_github import FakeGitHub
from pull_request import open_pull_request
from repository import Repository


class Job:
    """A workflow's job: a shallow checkout of `origin`, an event, and the runner's files."""

    def __init__(self, folder, github, monkeypatch, run):
        self._folder, self._github, self._monkeypatch, self._run = folder, github, monkeypatch, run
        self.origin = Repository.create(folder / "origin")
        self.checkout = Repository(folder / "checkout")

    def pull_request(self, before, change, meanwhile=None):
        # Some rules would only add noise to specs as short as these.
        before = {"reqlint.toml": 'select = ["vague-term", "duplicate-id"]\n', **before}
        event, self._github.files = open_pull_request(self.origin, before, change, meanwhile)
        self.head = event["pull_request"]["head"]["sha"]
        self.start("pull_request", event)

    def start(self, name, event):
        self.origin.git("clone", "--depth=1", self.origin.root.as_uri(), self.checkout.root)
        self._monkeypatch.chdir(self.checkout.root)
        self._monkeypatch.setenv("GITHUB_SHA", self.checkout.git("rev-parse", "HEAD").strip())
        self.receive(name, event)

    def receive(self, name, event):
        (self._folder / "event.json").write_text(json.dumps(event))
        self._monkeypatch.setenv("GITHUB_EVENT_NAME", name)
        self._monkeypatch.setenv("GITHUB_EVENT_PATH", str(self._folder / "event.json"))

    def run(self, **inputs):
        files = {name: Path(self._folder, name) for name in ("OUTPUT", "STEP_SUMMARY")}
        with self._monkeypatch.context() as patch:
            for name, path in files.items():
                path.write_text("")
                patch.setenv(f"GITHUB_{name}", str(path))
            for name, value in inputs.items():
                patch.setenv(f"REQLINT_{name.upper()}", value)
            result = self._run("github")
        self.summary = files["STEP_SUMMARY"].read_text("utf-8")
        self.outputs = dict(line.split("=") for line in files["OUTPUT"].read_text().splitlines())
        self.log = result.output
        self.commands = [line for line in self.log.splitlines() if line.lstrip().startswith("::")]
        return result.exit_code


@pytest.fixture
def github(monkeypatch):
    with FakeGitHub().serving(monkeypatch) as fake:
        yield fake


@pytest.fixture
def job(tmp_path, github, monkeypatch, run):
    return Job(tmp_path, github, monkeypatch, run)
