"""Which files make a feature, as far as their paths tell."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from reqlint import lazy
from reqlint.model.feature import Feature
from reqlint.model.spec import Spec
from reqlint.parser.formats import COMPANIONS, CONDUCTOR, SPEC_FILES, TASK_LIST, dialect_by_path
from reqlint.project.files import Files
from reqlint.project.root import project_root

_CHANGE = lazy.pattern(r".*/openspec/changes/(?:archive/)?+[^/]+(?=/)", re.IGNORECASE)


def spec_name(spec: Path) -> str:
    """What other files call it."""
    return spec.parent.name if spec.name.lower() in SPEC_FILES else spec.name.partition(".")[0]


@lru_cache(maxsize=64)  # Many rules ask in turn, and a new path is slow to make and to hash.
def task_list_path(spec: Path) -> Path | None:
    """Where the spec's own task list would be."""
    return spec.with_name(TASK_LIST) if spec.name in SPEC_FILES else None


def citing_paths(spec: Spec) -> list[Path]:
    """Where the files would be whose citations are checked: the task list, plan and design."""
    is_cited = spec.path.name in SPEC_FILES and (
        spec.dialect.has_task_list or spec.dialect is CONDUCTOR
    )
    return [spec.path.with_name(each) for each in (TASK_LIST, "plan.md", "design.md") if is_cited]


def with_task_list(spec: Path) -> list[Path]:
    return [spec, *filter(None, [task_list_path(spec)])]


@lru_cache(maxsize=64)
def change_folder(path: Path) -> Path | None:
    """The OpenSpec change that holds a file."""
    found = _CHANGE.match(path.as_posix())
    return Path(found[0]) if found else None


def main_spec_path(delta: Path) -> Path | None:
    """Where the living spec lies, or will lie, that a change's spec alters."""
    folder = change_folder(delta)
    return project_root(delta) / "openspec" / delta.relative_to(folder) if folder else None


def owning_spec(document: Path, exists: Callable[[Path], bool]) -> Path | None:
    """The nearest spec that has a folder above the document to itself."""
    above = (folder / name for folder in document.parents for name in SPEC_FILES)
    return next(filter(exists, above), None)


def read_feature(spec: Path, documents: Callable[[Path], list[Path]]) -> Feature:
    """`documents` lists the Markdown under a folder."""
    if folder := change_folder(spec):
        files = documents(folder)
        specs = sorted({spec, *filter(dialect_by_path, files)})
        wanted = filter(None, map(main_spec_path, specs))
        main = [each for each in wanted if each in documents(each.parent)]
        others = (each for each in files if each not in specs)
        return Feature(folder.name, folder, tuple(specs), tuple(others), tuple(main))
    if spec.name.lower() not in SPEC_FILES:
        return Feature(spec_name(spec), None, (spec,))
    if spec.parent == project_root(spec):
        # The rest of a repository is no part of a spec that lies at its top.
        beside = filter(os.path.lexists, map(spec.with_name, COMPANIONS))
        return Feature(spec_name(spec), spec.parent, (spec,), tuple(sorted(beside)))
    files = documents(spec.parent)
    all_specs = {spec, *filter(dialect_by_path, files)}
    nested = {each.parent for each in all_specs} - {spec.parent}
    own = [each for each in files if each not in all_specs]
    if nested:
        own = [each for each in own if nested.isdisjoint(each.parents)]
    return Feature(spec_name(spec), spec.parent, (spec,), tuple(own))


def specs_of(document: Path) -> list[Path]:
    """The specs that are checked when another file of their feature is named."""
    if folder := change_folder(document):
        return sorted(filter(dialect_by_path, Files().documents(folder)))
    spec = owning_spec(document, lambda each: bool(dialect_by_path(each)) and each.is_file())
    return [spec] if spec else []
