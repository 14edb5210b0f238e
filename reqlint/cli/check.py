import click

from reqlint import reports
from reqlint.cli import _options as options
from reqlint.cli._output import show, wants_color
from reqlint.findings import Report
from reqlint.source import absolute


@click.command("check")
@options.paths_argument
@click.option(
    "--format", "format_name", type=click.Choice(reports.FORMATS), default="text", show_default=True
)
@options.rule_options
@options.config_options
@options.discovery_options
@click.option(
    "--stdin-filename",
    metavar="PATH",
    default="spec.md",
    help="Where the text of `-` would be saved.",
)
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
def command(
    paths: tuple[str, ...],
    format_name: str,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    fail_on: str | None,
    config_path: str | None,
    isolated: bool,
    allow_empty: bool,
    only_specs: bool,
    stdin_filename: str,
    no_cache: bool,
) -> None:
    """Lint specs. With no PATH, find those of every format; `-` reads standard input."""
    linter = options.make_linter(config_path, isolated, select, ignore)
    if "-" in paths and len(paths) > 1:
        raise click.UsageError("`-` cannot be combined with other paths.")
    if "-" in paths:
        specs = [path := absolute(stdin_filename)]
        read = linter.lint_with(path, lambda: options.read_stdin(path), linter.project(path))
        report = Report((read,))
    else:
        specs = options.find_specs(linter, paths, allow_empty, only_specs)
        report = linter.lint(specs, cache=not no_cache)
    show(reports.render(format_name, report, wants_color()))
    raise SystemExit(int(report.fails(options.threshold(linter, fail_on, specs))))
