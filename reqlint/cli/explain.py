import click

from reqlint import catalogue
from reqlint.checks import all_rules
from reqlint.cli._output import show
from reqlint.errors import ReqlintError, unknown_name


@click.command("explain")
@click.argument("rule")
def command(rule: str) -> None:
    """Say why a rule matters, with examples."""
    if rule not in all_rules():
        raise ReqlintError(unknown_name("rule", rule, all_rules()))
    show(catalogue.page(rule))
