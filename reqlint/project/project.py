"""The one store of files and of what is parsed from them."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from reqlint.errors import UnreadableError
from reqlint.model.feature import Feature
from reqlint.model.spec import Spec
from reqlint.model.tasks import TaskList
from reqlint.parser.formats import DIALECTS
from reqlint.project.configs import Configs
from reqlint.project.features import read_feature, task_list_path, with_task_list
from reqlint.project.files import Files, is_markdown
from reqlint.project.memo import Inputs, Memo
from reqlint.project.patterns import matches
from reqlint.source import Source, decode

if TYPE_CHECKING:
    from reqlint.parser.citations import Scanner
    from reqlint.project.revision import Revision

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_MOST_BYTES_HELD = 4_000_000
"""Parsed text takes tens of times its size, so past this the earliest finished specs are let go."""


class Project:
    """Rules reach other files only through this, so it knows what each result depends on.

    All paths are absolute. The parser is imported late, since a cached run does not need it.
    """

    def __init__(self, configs: Configs | None = None, files: Files | None = None) -> None:
        self.configs, self._files = configs or Configs(), files or Files()
        self.base: Revision | None = None
        """The commit that changes are measured from, where there is one."""
        self.past: Project | None = None
        """The project as it was at the base, under today's config."""
        self._memo = Memo()
        self._buffers: dict[Path, Source] = {}
        self._contents: dict[Path, bytes] = {}
        self._listings: dict[Path, list[Path]] = {}
        self._finished: deque[tuple[list[Path], int]] = deque()
        self._bytes_held = 0

    def compare_with(self, base: "Revision") -> None:
        self.base, self.past = base, Project(self.configs, base)

    def open(self, source: Source) -> None:
        """Unsaved text takes the place of the file, until `close`."""
        self._buffers[source.path] = source
        self.forget(source.path)

    def close(self, path: Path) -> None:
        self._buffers.pop(path, None)
        self.forget(path)

    @contextmanager
    def assuming(self, source: Source) -> Iterator[None]:
        """For trying an edit that is not saved."""
        before = self._buffers.get(source.path)
        self.open(source)
        try:
            yield
        finally:
            if before:
                self.open(before)
            else:
                self.close(source.path)

    def forget(self, path: Path) -> None:
        """To be called when a file was changed, created or deleted."""
        self._contents.pop(path, None)
        self._memo.forget(path, *path.parents)
        for folder in path.parents:
            listed = self._listings.get(folder)
            if listed is not None and (path in listed) != os.path.lexists(path):
                del self._listings[folder]
        if self.configs.forget(path):
            self._memo.clear()

    def release(self, path: Path) -> None:
        """A long run is done with this spec. It is kept a while, as its neighbours may ask for it.

        Should it be wanted after that, it is parsed again.
        """
        files = with_task_list(path)
        size = sum(len(self._contents.get(each, b"")) for each in files)
        self._finished.append((files, size))
        self._bytes_held += size
        while self._bytes_held > _MOST_BYTES_HELD:
            files, size = self._finished.popleft()
            self._bytes_held -= size
            self._memo.forget(*files)

    def derived(self, work: Callable[["Project", *Arguments], T], *arguments: *Arguments) -> T:
        """`work(project, *arguments)`, kept until a file or folder that it asked for changes."""
        return self._memo.get((work, *arguments), lambda: work(self, *arguments))

    def watching(self) -> AbstractContextManager[Inputs]:
        return self._memo.watching()

    def content(self, path: Path) -> bytes:
        """Raises `UnreadableError`."""
        self._memo.inputs.files.add(path)
        if path in self._buffers:
            return self._buffers[path].raw.encode(errors="replace")
        if path not in self._contents:
            self._contents[path] = self._files.content(path)
        return self._contents[path]

    def exists(self, path: Path) -> bool:
        """True too of a file that is there and cannot be read."""
        try:
            self.content(path)
        except UnreadableError:
            return self._files.is_file(path)
        return True

    def documents(self, folder: Path) -> list[Path]:
        """The Markdown files at any depth."""
        self._memo.inputs.folders.add(folder)
        if folder not in self._listings:
            self._listings[folder] = self._files.documents(folder)
        unsaved = [each for each in self._buffers if is_markdown(each) and folder in each.parents]
        listed = self._listings[folder]
        return listed if not unsaved or set(listed) >= {*unsaved} else sorted({*listed, *unsaved})

    def read_source(self, path: Path) -> Source:
        """Raises `UnreadableError`."""
        return _raised(self.derived(_source, path))

    def source(self, path: Path) -> Source | None:
        """None if the file is missing or unreadable."""
        found = self.derived(_source, path)
        return found if isinstance(found, Source) else None

    def read(self, path: Path) -> Spec:
        """Raises `UnreadableError`."""
        return _raised(self.derived(_spec, path))

    def spec(self, path: Path) -> Spec | None:
        """None if the file is missing or unreadable."""
        found = self.derived(_spec, path)
        return found if isinstance(found, Spec) else None

    def parse(self, source: Source) -> Spec:
        """Reads text as if it were saved, and keeps nothing. Raises `UnreadableError`."""
        from reqlint.parser.headings import heading_names
        from reqlint.parser.reader import read_spec

        config = self.configs.for_file(source.path)
        by_pattern = config.settings.dialects.items()
        named = (name for pattern, name in by_pattern if matches(config, [pattern], source.path))
        dialect = DIALECTS.get(next(named, None) or config.settings.dialect or "")
        return read_spec(source, dialect, heading_names(tuple(config.words.headings.items())))

    def feature(self, spec: Path) -> Feature:
        return self.derived(_feature, spec)

    def task_list(self, spec: Spec) -> TaskList | None:
        from reqlint.parser.citations import scanner_for

        path = task_list_path(spec.path) if spec.dialect.has_task_list else None
        return self.derived(_task_list, path, scanner_for(spec)) if path else None

    def former_source(self, path: Path) -> Source | None:
        """The file as it was at the base, under the name that it had then."""
        former = self.base.former_path(path) if self.base else None
        return self.past.source(former) if self.past and former else None

    def base_version(self, spec: Spec) -> Spec | None:
        former = self.former_source(spec.path)
        return self.past.spec(former.path) if self.past and former else None


def _raised(found: T | UnreadableError) -> T:
    if isinstance(found, UnreadableError):
        raise found
    return found


def _source(project: Project, path: Path) -> Source | UnreadableError:
    try:
        source = decode(path, project.content(path))
        source.check_readable()
    except UnreadableError as error:
        return error
    return source


def _spec(project: Project, path: Path) -> Spec | UnreadableError:
    try:
        return project.parse(project.read_source(path))
    except UnreadableError as error:
        return error


def _feature(project: Project, spec: Path) -> Feature:
    return read_feature(spec, project.documents)


def _task_list(project: Project, path: Path, scanner: "Scanner") -> TaskList | None:
    from reqlint.parser.task_list import read_task_list

    try:
        return read_task_list(project.read_source(path), scanner)
    except UnreadableError:
        return None
