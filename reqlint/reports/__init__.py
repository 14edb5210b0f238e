"""A report as text. Each format is a module here with a `render(report, color)` function."""

from importlib import import_module

from reqlint.findings import Report

FORMATS = ("text", "concise", "json")


def render(format_name: str, report: Report, color: bool = False) -> str:
    rendered: str = import_module(f"{__name__}.{format_name}").render(report, color)
    return rendered
