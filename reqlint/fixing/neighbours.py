"""The files that may cite a spec's IDs: those beside it, other specs, and tests."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from reqlint.engine.discovery import is_spec
from reqlint.engine.linter import Linter
from reqlint.engine.project import project_root
from reqlint.engine.walk import is_ignored
from reqlint.errors import UnreadableError
from reqlint.fixing.names import Names, spec_name
from reqlint.fixing.outcome import place
from reqlint.model import Spec
from reqlint.repairs.lines import whole_lines
from reqlint.repairs.mentions import Mention, Mentions
from reqlint.repairs.numbers import number_of
from reqlint.source import Source, read_bytes

_NEVER_ENTERED = frozenset({".git", "node_modules", ".venv", "venv", "__pycache__"})
_TEST = re.compile(
    r"(?:^|/)(?:tests?|__tests__|testing|e2e|spec|cypress|features)/|(?:^|/)test_[^/]*$"
    r"|(?:[._-](?:tests?|spec|cy)|Tests?|Spec|IT)\.\w+$|\.(?:feature|robot|bats)$"
)
_TEST_DATA = re.compile(r"\.(?:json|lock|svg|csv|snap|map|png|jpe?g|gif|pdf|zip|gz|min\.js)$")


class Citation(NamedTuple):
    source: Source
    mention: Mention

    def __str__(self) -> str:
        return place(self.source, self.mention.span.start)


class _Listing(NamedTuple):
    specs: list[Path]
    documents: list[Path]
    """Every Markdown file."""
    tests: list[Path]


class Neighbours:
    """A project is listed once in a run, and only if an ID is about to change."""

    def __init__(self, linter: Linter) -> None:
        self._linter = linter
        self._listings: dict[Path, _Listing] = {}
        self._prefixes: dict[Path, set[str]] = {}
        self._last_searched: tuple[Spec, list[Citation]] | None = None

    def names(self, spec: Spec) -> Names:
        return Names(spec_name(spec.path), map(spec_name, self._listing(spec).specs))

    def companions(self, spec: Spec) -> list[Path]:
        """`tasks.md` and the other documents in the folder that a feature has to itself."""
        if not spec.dialect.has_task_list or spec.path.name not in ("spec.md", "requirements.md"):
            return []
        listing, tasks = self._listing(spec), spec.path.with_name("tasks.md")
        in_own_folder = spec.path in listing.specs and spec.path.parent != project_root(spec.path)
        beside = (each for each in listing.documents if self._owner(each, listing) == spec.path)
        found = {*(beside if in_own_folder else ()), *([tasks] if os.path.lexists(tasks) else [])}
        return sorted(found - {spec.path})

    def citations_beyond_tasks(self, spec: Spec) -> list[Citation]:
        """Those that a repair cannot see for itself."""
        if not self._last_searched or self._last_searched[0] is not spec:
            finder = Mentions(spec)
            beside = map(_text_of, self.companions(spec))
            found = [Citation(each, m) for each in beside for m in finder.find(each.text)]
            self._last_searched = spec, [*found, *self.citations_elsewhere(spec)]
        return self._last_searched[1]

    def citations_elsewhere(self, spec: Spec) -> Iterator[Citation]:
        """In tests and in other features' documents, which are never edited."""
        listing, finder, names = self._listing(spec), Mentions(spec), self.names(spec)
        own = {os.path.realpath(each) for each in (spec.path, *self.companions(spec))}
        for path in (*listing.documents, *listing.tests):
            if os.path.realpath(path) in own:
                continue
            source = _text_of(path)
            mentions = [each for each in finder.find(source.text) if _is_telling(source, each)]
            whole = f"{path.relative_to(project_root(spec.path)).as_posix()}\n{source.text}"
            named = mentions and (names.own.search(whole), names.other_specs.search(whole))
            for mention in mentions:
                line = source.slice(whole_lines(source.text, mention.span))
                if names.own.search(line) or (
                    names.owner(source.text, mention.span) != "other"
                    and self._means(spec, path, mention, *map(bool, named))
                ):
                    yield Citation(source, mention)

    def _means(self, spec: Spec, path: Path, mention: Mention, *named: bool) -> bool:
        """Whether an ID that no name stands beside is taken for this spec's."""
        names_this, names_other = named
        listing, prefix = self._listing(spec), mention.number.prefix
        if path.suffix.lower() != ".md":
            return names_this or not names_other
        owner = self._owner(path, listing)
        if owner and prefix in self._prefixes_of(owner):
            return False
        others = (each for each in listing.specs if each != spec.path)
        return names_this or bool(owner and not any(prefix in self._prefixes_of(s) for s in others))

    def _owner(self, document: Path, listing: _Listing) -> Path | None:
        """The spec that a document is, or belongs to."""
        nearest = (
            folder / name for folder in document.parents for name in ("spec.md", "requirements.md")
        )
        return next((each for each in (document, *nearest) if each in listing.specs), None)

    def _prefixes_of(self, path: Path) -> set[str]:
        if path not in self._prefixes:
            try:
                keys = list(self._linter.read(path).defined_ids)
            except UnreadableError:
                keys = []
            self._prefixes[path] = {number_of(key).prefix for key in keys}
        return self._prefixes[path]

    def _listing(self, spec: Spec) -> _Listing:
        root = project_root(spec.path)
        if root not in self._listings:
            files = list(_files(root))
            documents = [each for each in files if each.suffix.lower() == ".md"]
            specs = [
                each for each in documents if is_spec(each, self._linter.configs.for_file, True)
            ]
            tests = [each for each in files if _is_test(each.relative_to(root).as_posix())]
            self._listings[root] = _Listing(specs, documents, tests)
        return self._listings[root]


def _files(root: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(root):
        # Specs are often kept out of git, and are cited all the same.
        folders[:] = sorted(
            name
            for name in folders
            if name not in _NEVER_ENTERED
            and (_holds_specs(Path(parent, name), root) or not is_ignored(Path(parent, name), root))
        )
        yield from (Path(parent, name) for name in sorted(names))


def _holds_specs(folder: Path, root: Path) -> bool:
    return folder.relative_to(root).parts[0] in (".specs", ".kiro", ".rune", "specs", "openspec")


def _is_test(path: str) -> bool:
    return (
        bool(_TEST.search(path))
        and not _TEST_DATA.search(path)
        and not path.lower().endswith(".md")
    )


def _is_telling(source: Source, mention: Mention) -> bool:
    """`test_fr_003` is, though it could not be rewritten. A bare number is not."""
    return mention.sure or (
        len(mention.number.prefix) > 2
        and source.slice(mention.span)[0].isalpha()
        and " " not in source.slice(mention.span)
    )


def _text_of(path: Path) -> Source:
    """IDs are ASCII, so a file in any encoding that extends it can be searched."""
    try:
        data = read_bytes(path)
    except UnreadableError:
        data = b""
    return Source(path, "" if b"\0" in data else data.decode(errors="replace"))
