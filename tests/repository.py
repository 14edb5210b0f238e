"""A git repository for a test to build a history in."""

import subprocess
from pathlib import Path


class Repository:
    def __init__(self, root):
        self.root = Path(root)

    @classmethod
    def create(cls, root):
        Path(root).mkdir(parents=True, exist_ok=True)
        made = cls(root)
        made.git("init", "--initial-branch=main")
        return made

    def git(self, *arguments):
        settings = ("user.name=test", "user.email=test@example.com", "commit.gpgsign=false")
        options = [word for each in (*settings, "core.autocrlf=false") for word in ("-c", each)]
        command = ["git", *options, *map(str, arguments)]
        return subprocess.check_output(command, cwd=self.root, stderr=subprocess.PIPE).decode()

    def save(self, files):
        """None deletes a file."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files):
        self.save(files)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Change")
        return self.git("rev-parse", "HEAD").strip()
