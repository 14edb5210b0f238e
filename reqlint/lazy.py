"""Work that is put off until it is needed, since a hook starts afresh on every commit."""

import re
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """As in `functools`, without the lock that it takes before Python 3.12."""

        def __init__(self, compute):
            self._compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self._compute.__name__] = self._compute(instance)
            return value


__all__ = ["cached_property", "pattern"]


class _Pattern:
    def __init__(self, text: str, flags: int) -> None:
        self._text, self._flags = text, flags

    def __getattr__(self, name: str) -> Any:
        found = self.__dict__[name] = getattr(re.compile(self._text, self._flags), name)
        return found


def pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, on first use. A run needs few of the patterns, and compiling all is slow."""
    return cast("re.Pattern[str]", _Pattern(text, flags))
