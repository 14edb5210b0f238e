"""Where a project's bytes come from."""

import os
from contextlib import suppress
from pathlib import Path

from reqlint.source import decode, is_out_of_bounds, read_bytes


class Files:
    """The disk. `Revision` gives the same of a git commit."""

    def content(self, path: Path) -> bytes:
        """Raises `UnreadableError`."""
        return read_bytes(path)

    def text(self, path: Path) -> str:
        """Raises `UnreadableError`."""
        return decode(path, self.content(path)).text

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)

    def documents(self, folder: Path) -> list[Path]:
        """The Markdown files at any depth."""
        return (
            [] if is_out_of_bounds(folder) else sorted(map(Path, document_names(str(folder), {})))
        )


DISK = Files()


def document_names(folder: str, known: dict[str, list[str]]) -> list[str]:
    """The paths of the Markdown files at any depth. `known` keeps those of each folder met."""
    if folder not in known:
        found = known[folder] = []
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    found += document_names(entry.path, known)
                elif entry.name[1:].lower().endswith(".md") and not leads_to_folder(entry):
                    found.append(entry.path)
    return known[folder]


def leads_to_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_symlink() and os.path.isdir(entry)


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() == ".md"
