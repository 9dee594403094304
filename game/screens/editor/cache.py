"""Keeps what the editor would otherwise make again in every frame."""

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Cache:
    """The last result of each function. Keys are compared and not hashed, which is quick for large ones."""

    def __init__(self) -> None:
        self._last: dict[object, tuple[object, Any]] = {}

    def get(self, make: Callable[..., Result], *arguments: object, key: object = None) -> Result:
        """What `make(*arguments)` returns. It is called again only if they or the `key` have changed."""
        if make not in self._last or self._last[make][0] != (arguments, key):
            self._last[make] = (arguments, key), make(*arguments)
        result: Result = self._last[make][1]
        return result
