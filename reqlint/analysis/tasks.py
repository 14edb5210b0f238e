"""The task list of any feature, and which of its specs answers for the files that they share."""

from collections.abc import Iterable
from pathlib import Path

from reqlint import lazy
from reqlint.errors import UnreadableError
from reqlint.model.spec import Spec
from reqlint.model.tasks import Task, TaskList
from reqlint.parser.citations import Scanner, scanner_for
from reqlint.parser.formats import SPEC_FILES, TASK_LIST, dialect_by_path
from reqlint.parser.task_list import read_task_list
from reqlint.project.features import task_list_path
from reqlint.project.project import Project

_PARALLEL = lazy.pattern(r"(?:\[[^\]]*\]\s*)*?`?\[P\]")


def feature_tasks(spec: Spec, project: Project) -> TaskList | None:
    """Unlike `Project.task_list`, also one that cites no IDs or serves several specs."""
    if own := project.task_list(spec):
        return own
    path = project.feature(spec.path).document(TASK_LIST)
    return project.derived(_task_list, path, scanner_for(spec)) if path else None


def leads_feature(spec: Spec, project: Project) -> bool:
    """True for one spec of a feature, so that a fault in a shared file is reported once."""
    return _leads(project, spec.path)


def tasks_to_check(spec: Spec, project: Project) -> TaskList | None:
    """The feature's task list, without its citations, for the spec that leads it."""
    path = project.derived(_path_to_check, spec.path, spec.dialect.has_task_list)
    return project.derived(_task_list, path, None) if path else None


def _path_to_check(project: Project, spec: Path, has_task_list: bool) -> Path | None:
    if not _leads(project, spec):
        return None
    own = task_list_path(spec) if has_task_list else None
    return own if own and project.source(own) else project.feature(spec).document(TASK_LIST)


def _leads(project: Project, spec: Path) -> bool:
    specs = project.feature(spec).specs
    earlier: Iterable[Path] = specs[: specs.index(spec)]
    if len(specs) == 1 and spec.name in SPEC_FILES:
        # Kiro's `bugfix.md` may share a folder, and so a task list, with `requirements.md`.
        names = SPEC_FILES[: SPEC_FILES.index(spec.name)]
        earlier = filter(dialect_by_path, map(spec.with_name, names))
    return not any(each and each.recognized for each in map(project.spec, earlier))


def is_parallel(task: Task) -> bool:
    """Spec Kit marks with `[P]` the tasks that may run at the same time."""
    return bool(_PARALLEL.match(task.text))


def _task_list(project: Project, path: Path, scanner: Scanner | None) -> TaskList | None:
    try:
        return read_task_list(project.read_source(path), scanner)
    except UnreadableError:
        return None
