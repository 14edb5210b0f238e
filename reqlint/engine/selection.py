"""Which rules run on a file."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from reqlint.checks import all_rules
from reqlint.checks.rule import Rule
from reqlint.errors import ReqlintError, unknown_name
from reqlint.model.findings import INTERNAL_ERROR, Severity
from reqlint.project.config import Config
from reqlint.project.patterns import matches
from reqlint.source import display_path


def selected_rules(
    config: Config, path: Path, select: Sequence[str] = (), ignore: Sequence[str] = ()
) -> dict[str, Rule]:
    """`select` and `ignore` come from the command line, and outrank the config."""
    settings = config.settings
    if select:
        # A file that was not read must not pass in silence, whatever was selected.
        chosen = _named(select) | {"unreadable-file"}
    else:
        base = _profile(settings.profile) if settings.select is None else _named(settings.select)
        chosen = (base | _named(settings.extend_select) | {"unreadable-file"}) - _named(
            settings.ignore
        )
    for pattern, names in settings.per_path_ignores.items():
        if matches(config, [pattern], path):
            chosen -= _named(names)
    chosen -= _named(ignore)
    chosen.add(INTERNAL_ERROR)
    return {name: rule for name, rule in all_rules().items() if name in chosen}


def _named(names: Iterable[str]) -> set[str]:
    chosen = set(names)
    for name in sorted(chosen - {"all", *all_rules()}):
        raise ReqlintError(unknown_name("rule", name, all_rules()))
    return set(all_rules()) if "all" in chosen else chosen


def _profile(profile: str) -> set[str]:
    rules = all_rules().values()
    if profile == "minimal":
        return {rule.name for rule in rules if rule.default and rule.severity is Severity.ERROR}
    return {rule.name for rule in rules if rule.default or profile == "strict"}


def _wrong_names(config: Config) -> Iterator[str]:
    from reqlint.analysis.vagueness.excuses import VAGUE_KINDS
    from reqlint.parser.headings import roles

    settings, words = config.settings, config.words
    rules = [*(settings.select or ()), *settings.extend_select, *settings.ignore]
    rules += [name for names in settings.per_path_ignores.values() for name in names]
    for kind, used, valid in (
        ("rule", rules, [*all_rules(), "all"]),
        ("rule", list(settings.severity), list(all_rules())),
        ("heading role", list(words.headings), roles()),
        ("kind", [each.kind for each in words.vague if each.kind], VAGUE_KINDS),
        (
            "kind",
            [each.kind for each in words.implementation if each.kind],
            ["name", "part", "proper", "platform", "stack", "tool"],
        ),
    ):
        yield from (unknown_name(kind, name, valid) for name in used if name not in valid)


def check_names(config: Config) -> None:
    """Raises `ReqlintError` for a rule, role or kind that does not exist."""
    if config.path and (problem := next(_wrong_names(config), None)):
        raise ReqlintError(f"{display_path(config.path)}: {problem}")
