"""Results that are kept until a file that they were drawn from changes."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from reqlint.project.files import is_markdown

T = TypeVar("T")


@dataclass
class Inputs:
    """What a result was drawn from. A folder stands for all the Markdown under it."""

    files: set[Path] = field(default_factory=set)
    folders: set[Path] = field(default_factory=set)

    def add(self, other: "Inputs") -> None:
        self.files |= other.files
        self.folders |= other.folders

    def drop_covered(self) -> None:
        """Else each user of a folder's index would carry the name of every file in it."""
        if self.folders:
            self.files = {
                each
                for each in self.files
                if not is_markdown(each) or self.folders.isdisjoint(each.parents)
            }


class Memo:
    def __init__(self) -> None:
        self._results: dict[Hashable, tuple[Any, Inputs]] = {}
        self._users: dict[Path, set[Hashable]] = {}
        self._running = [Inputs()]

    @property
    def inputs(self) -> Inputs:
        """Those of the work that is under way."""
        return self._running[-1]

    @contextmanager
    def watching(self) -> Iterator[Inputs]:
        self._running.append(inputs := Inputs())
        try:
            yield inputs
        finally:
            self._running.pop()
            inputs.drop_covered()
            self.inputs.add(inputs)

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        result: T
        if known := self._results.get(key):
            result, inputs = known
            self.inputs.add(inputs)
            return result
        with self.watching() as inputs:
            result = work()
        self._results[key] = result, inputs
        for path in inputs.files | inputs.folders:
            self._users.setdefault(path, set()).add(key)
        return result

    def forget(self, *paths: Path) -> None:
        """Drops what was drawn from any of these files or folders."""
        for path in paths:
            for key in self._users.pop(path, ()):
                self._results.pop(key, None)

    def clear(self) -> None:
        self._results.clear()
        self._users.clear()
