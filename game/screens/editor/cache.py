"""Keeps what the editor would otherwise make again in every frame."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.i18n import language

Result = TypeVar("Result")


class Cache:
    """The last result of each function. Keys are compared and not hashed, which is quick for large ones."""

    def __init__(self) -> None:
        self._last: dict[object, tuple[object, Any]] = {}

    def get(self, make: Callable[..., Result], *arguments: object, key: object = None) -> Result:
        """What `make(*arguments)` returns. It is called again if they, the `key` or the language change."""
        inputs = arguments, key, language()
        if make not in self._last or self._last[make][0] != inputs:
            self._last[make] = inputs, make(*arguments)
        result: Result = self._last[make][1]
        return result
