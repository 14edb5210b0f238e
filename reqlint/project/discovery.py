"""From the paths that were given to the specs that are meant."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from reqlint import lazy
from reqlint.errors import ReqlintError, UnreadableError
from reqlint.parser.formats import COMPANIONS, TASK_LIST, dialect_by_path, is_archived
from reqlint.project.config import Config
from reqlint.project.features import specs_of
from reqlint.project.files import is_markdown
from reqlint.project.patterns import matches
from reqlint.project.proposals import is_lone_proposal
from reqlint.project.walk import markdown_files
from reqlint.source import MAX_FILE_BYTES, absolute, display_path, read_bytes

USUAL_PLACES = (
    ".specs/tasks/**/*.md, specs/*/spec.md, .kiro/specs/**/requirements.md, "
    "openspec/**/spec.md, .rune/features/*/requirements.md, the folders of Backlog.md, BMAD, "
    "Agent OS, Conductor and spec-workflow"
)
_CRITERIA = lazy.pattern(
    r"^[#* ]+(?:\W|\d)*(?:acceptance (?:criteria|scenarios)|scenario:|initial user prompt)",
    re.IGNORECASE | re.MULTILINE,
)
_TOOLS_FOLDERS = (
    "/.specs/scratchpad/",
    "/.specify/extensions/",
    "/.specify/presets/",
    "/.specify/templates/",
)
ConfigFor = Callable[[Path], Config]


class NoSpecsError(ReqlintError):
    def __init__(self, paths: Sequence[str | os.PathLike[str]]) -> None:
        where = ", ".join(map(str, paths)) or os.getcwd()
        super().__init__(
            f"no specs found in {where}. Looked for {USUAL_PLACES}, "
            "and the config's `include`, except where .gitignore or `exclude` says not to. "
            "Name a file to lint it wherever it is."
        )


def discover(
    paths: Sequence[str | os.PathLike[str]], config_for: ConfigFor, only_specs: bool = False
) -> list[Path]:
    """With `only_specs`, a named file counts only if searching would have found it."""
    found: list[Path] = []
    for given in paths or ["."]:
        path = absolute(given)
        if not os.path.lexists(path):
            raise ReqlintError(f"{display_path(path)}: no such file or folder")
        if os.path.isdir(path):
            found += sorted(_search(path, config_for, named=bool(paths)))
        else:
            meant = _meant_by(path, config_for)
            found += (each for each in meant if not only_specs or is_spec(each, config_for))
    return list(dict.fromkeys(found))


def is_spec(path: Path, config_for: ConfigFor, archived_too: bool = False) -> bool:
    """Whether a file lies where specs do, by its format's custom or by the config."""
    if _is_a_tools_own(path) or (is_archived(path) and not archived_too):
        return False
    config = config_for(path)
    settings = config.settings
    if matches(config, settings.exclude, path):
        return False
    if dialect_by_path(path) or is_lone_proposal(path):
        return True
    return matches(config, [*settings.include, *settings.dialects], path)


def _is_a_tools_own(path: Path) -> bool:
    """A scratchpad, or an example that came with a template or an extension."""
    return any(map(path.as_posix().__contains__, _TOOLS_FOLDERS))


def _search(folder: Path, config_for: ConfigFor, named: bool) -> Iterable[Path]:
    files, archived_too = list(markdown_files(folder)), is_archived(folder / "any")
    specs = [each for each in files if is_spec(each, config_for, archived_too)]
    if specs or not named or folder == Path.cwd():
        return specs
    # A folder of stories or PRDs, asked for by name.
    return [
        each
        for each in files
        if not dialect_by_path(each) and _has_criteria(each, config_for(each))
    ]


def _has_criteria(path: Path, config: Config) -> bool:
    if matches(config, config.settings.exclude, path) or _is_a_tools_own(path):
        return False
    try:
        data = read_bytes(path)
    except UnreadableError:
        return False
    # Without its NULs, UTF-16 shows its headings, and is then reported as unreadable.
    text = data.replace(b"\0", b"").decode("utf-8-sig", errors="ignore")
    return len(data) <= MAX_FILE_BYTES and bool(_CRITERIA.search(text))


def _meant_by(file: Path, config_for: ConfigFor) -> list[Path]:
    """A plan or a task list is checked as part of its feature. Any other file may be a spec too."""
    if dialect_by_path(file) or not is_markdown(file):
        return [file]
    specs = specs_of(file)
    is_companion = file.name == TASK_LIST or (
        file.name.lower() in COMPANIONS and not is_spec(file, config_for)
    )
    return specs if specs and is_companion else [*specs, file]
