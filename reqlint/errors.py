"""Failures that are the user's to mend: shown as a message, never as a traceback."""

from collections.abc import Iterable


class ReqlintError(Exception):
    """reqlint could not run. Exit code 2."""


class UnreadableError(ReqlintError):
    """One file cannot be read. The other files are still checked."""

    def __init__(self, cause: str, remedy: str = "", line: int = 1, column: int = 1) -> None:
        super().__init__(cause)
        self.remedy, self.line, self.column = remedy, line, column


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(name.lower(), list(valid), n=1, cutoff=0)
    return f'unknown {kind} "{name}"' + (f'; the nearest is "{nearest[0]}"' if nearest else "")
