"""Pure functions from a spec to findings. Each module or package here is a family of rules."""

import os
from functools import cache
from importlib import import_module

from reqlint.checks.rule import REGISTRY, Rule


@cache
def all_rules() -> dict[str, Rule]:
    _import_all(__name__, os.path.dirname(__file__))
    return dict(sorted(REGISTRY.items()))


def _import_all(package: str, folder: str) -> None:
    """Without `rglob`, which is slow, and would search `__pycache__` too."""
    for name in sorted(filter(lambda name: name[0].islower(), os.listdir(folder))):
        if name.endswith(".py"):
            import_module(f"{package}.{name.removesuffix('.py')}")
        elif os.path.isdir(inner := os.path.join(folder, name)):
            _import_all(f"{package}.{name}", inner)
