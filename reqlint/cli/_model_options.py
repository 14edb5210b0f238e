"""The options of every command that can use a model. Imported on every run, so kept light."""

from collections.abc import Callable
from typing import Any

import click

model_option = click.option(
    "--model", metavar="NAME", help="With --llm: haiku, sonnet, opus or a model's full name."
)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="With --llm: print what would be sent, and send nothing."
)


def llm_option(help: str) -> Callable[[Any], Any]:
    return click.option("--llm", is_flag=True, help=help)


def max_option(help: str) -> Callable[[Any], Any]:
    return click.option(
        "--max",
        "max_specs",
        type=click.IntRange(min=1),
        default=10,
        show_default=True,
        metavar="N",
        help=help,
    )


def require_llm(llm: bool, model: str | None, dry_run: bool) -> None:
    if not llm and (model or dry_run):
        raise click.UsageError(f"{'--model' if model else '--dry-run'} needs --llm.")
