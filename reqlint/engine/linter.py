"""The engine's front: every command finds, reads and lints specs through a `Linter`."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from reqlint.engine.workers import in_working_order, spread, worker_count
from reqlint.errors import ReqlintError, UnreadableError
from reqlint.model.findings import Diagnostic, FileReport, Report
from reqlint.model.spec import Spec
from reqlint.parser.formats import GENERIC, dialect_by_path
from reqlint.project.config import Config
from reqlint.project.configs import Configs
from reqlint.project.discovery import discover
from reqlint.project.files import DISK, Files
from reqlint.project.project import Project
from reqlint.source import Source

# The rules are imported where they are used: a cached run needs none.
if TYPE_CHECKING:
    from reqlint.checks.rule import Rule
    from reqlint.engine.judge import Verdict

T = TypeVar("T")


class Linter:
    def __init__(
        self,
        config: Config | None = None,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        project: Project | None = None,
        config_files: Files = DISK,
    ) -> None:
        """Without a config, each file gets the nearest upward. `Config()` is the defaults."""
        self.project = project or Project(Configs(config, _check_names, config_files))
        self.configs, self.select, self.ignore = self.project.configs, select, ignore
        self.read, self.parse = self.project.read, self.project.parse
        self.jobs: int | None = 1
        """How many processes `lint` may use. None goes by the size of the work."""
        self.disk_only = False
        """Set where no buffer or revision stands in for a file: the cache then need not read it."""
        self.on_progress: Callable[[int, int], None] = lambda done, total: None

    def discover(
        self, paths: Sequence[str | os.PathLike[str]], only_specs: bool = False
    ) -> list[Path]:
        return discover(paths, self.configs.for_file, only_specs)

    def rules(self, path: Path) -> dict[str, "Rule"]:
        from reqlint.engine.selection import selected_rules

        rules = selected_rules(self.configs.for_file(path), path, self.select, self.ignore)
        # A rule that cannot run is left out, so that a comment that disables it is not unused.
        return {
            name: rule for name, rule in rules.items() if self.project.base or not rule.needs_base
        }

    def judge(self, spec: Spec, rules: Mapping[str, "Rule"] | None = None) -> list["Verdict"]:
        """The findings that stand, with their spans and fixes."""
        from reqlint.engine.judge import judge

        rules = self.rules(spec.path) if rules is None else rules
        return judge(spec, self.configs.for_file(spec.path), self.project, rules)

    def lint(self, paths: Sequence[Path], cache: bool = False) -> Report:
        # The cache does not know what a git base held.
        use_cache = cache and paths and not self.project.base
        reports = self._through_cache(paths) if use_cache else self._for_each(self.lint_file, paths)
        return Report(tuple(reports[path] for path in paths))

    def lint_file(self, path: Path) -> FileReport:
        report = self.lint_with(path, lambda: self.read(path))
        self.project.release(path)
        return report

    def lint_source(self, source: Source) -> FileReport:
        return self.lint_with(source.path, lambda: self.parse(source))

    def lint_with(self, path: Path, read: Callable[[], Spec]) -> FileReport:
        """A fault of ours in one file must not stop the rest."""
        from reqlint.engine.judge import crash, diagnostics

        rules = self.rules(path)
        try:
            spec = read()
            found = diagnostics(spec.source, self.judge(spec, rules))
            return FileReport(path.as_posix(), spec.dialect.name, spec.stage, found)
        except UnreadableError as error:
            found = self._unreadable(path, error, rules.get("unreadable-file"))
        except ReqlintError:
            raise
        except Exception as error:
            found = diagnostics(Source(path, ""), [crash("reqlint", error)])
        return FileReport(path.as_posix(), (dialect_by_path(path) or GENERIC).name, "ready", found)

    def _unreadable(
        self, path: Path, error: UnreadableError, rule: "Rule | None"
    ) -> tuple[Diagnostic, ...]:
        if not rule:
            return ()
        severity = self.configs.for_file(path).settings.severity.get(rule.name, rule.severity)
        place = (error.line, error.column, error.line, error.column)
        return (Diagnostic(rule.name, severity, str(error), error.remedy, path.as_posix(), *place),)

    def _through_cache(self, paths: Sequence[Path]) -> dict[Path, FileReport]:
        from reqlint.engine.cache import Outcome, ResultCache

        results = ResultCache(self.project, paths[0], self.select, self.ignore, self.disk_only)

        def lint_noting_inputs(path: Path) -> Outcome:
            with self.project.watching() as inputs:
                report = self.lint_file(path)
            return results.outcome(report, inputs)

        reports = {path: known for path in paths if (known := results.get(path))}
        pending = [path for path in paths if path not in reports]
        for path, found in self._for_each(lint_noting_inputs, pending).items():
            results.put(path, found)
            reports[path] = found.report
        results.save()
        return reports

    def _for_each(self, work: Callable[[Path], T], paths: Sequence[Path]) -> dict[Path, T]:
        ordered, done = in_working_order(paths), {}
        workers = 1 if self.project.base else self.jobs or worker_count(paths)
        for path, result in zip(ordered, spread(work, ordered, workers), strict=True):
            done[path] = result
            self.on_progress(len(done), len(ordered))
        return done


def _check_names(config: Config) -> None:
    from reqlint.engine.selection import check_names

    check_names(config)
