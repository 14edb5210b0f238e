"""Finds and validates the config."""

from pathlib import Path
from typing import Any

from reqlint.errors import ReqlintError
from reqlint.project.config import Config, Settings, TermFile, TermGroup
from reqlint.project.files import DISK, Files
from reqlint.source import display_path, is_out_of_bounds

CONFIG_NAMES = ("reqlint.toml", ".reqlint.toml", "pyproject.toml")


def config_file_in(folder: Path, files: Files = DISK) -> Path | None:
    if is_out_of_bounds(folder):
        return None
    for name in CONFIG_NAMES:
        path = folder / name
        if files.is_file(path) and (name != "pyproject.toml" or _mentions_reqlint(path, files)):
            return path
    return None


def load_config(path: Path, text: str | None = None, files: Files = DISK) -> Config:
    """`text` stands in for the file's content."""
    from reqlint.project.validation import validate

    table = _read_toml(path, files, text)
    if path.name == "pyproject.toml":
        table = table.get("tool", {}).get("reqlint", {})
    settings = validate(Settings, table, path)
    tables = [_read_toml(path.parent / name, files) for name in settings.terms.files]
    lists = [
        validate(TermFile, each, path.parent / name)
        for each, name in zip(tables, settings.terms.files, strict=True)
    ]
    return Config(settings, _merged_words(settings, lists), path, (table, *tables))


def _mentions_reqlint(path: Path, files: Files) -> bool:
    """Another tool's broken pyproject.toml is not ours to report."""
    try:
        text = files.text(path)
    except ReqlintError:
        return False
    return "reqlint" in text and "reqlint" in _read_toml(path, files, text).get("tool", {})


def _read_toml(path: Path, files: Files, text: str | None = None) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(files.text(path) if text is None else text)
    except (ReqlintError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise ReqlintError(f"{display_path(path)}: {error}") from error


def _merged_words(settings: Settings, files: list[TermFile]) -> TermFile:
    own = settings.terms
    inline = TermFile(
        (TermGroup(own.vague),),
        (TermGroup(own.implementation),),
        own.banned,
        own.allow,
        settings.headings,
    )
    lists, headings = [*files, inline], dict[str, tuple[str, ...]]()
    for role, names in (pair for each in lists for pair in each.headings.items()):
        headings[role] = headings.get(role, ()) + names
    return TermFile(
        vague=tuple(group for each in lists for group in each.vague),
        implementation=tuple(group for each in lists for group in each.implementation),
        banned={term: why for each in lists for term, why in each.banned.items()},
        allow=tuple(phrase for each in lists for phrase in each.allow),
        headings=headings,
    )
