"""Keeping a result on the immutable record that it was made from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

Result = TypeVar("Result")
Value = TypeVar("Value", covariant=True)


def memo(record: object, name: str, key: object, make: Callable[[], Result]) -> Result:
    """Like a `cached_property` of the record, for a result that also depends on a `key`."""
    last: tuple[object, Result] | None = vars(record).get(name)
    if last is None or last[0] != key:
        last = vars(record)[name] = key, make()
    return last[1]


@dataclass(eq=False, frozen=True)
class IdentityKey(Generic[Value]):
    """A cache key that compares by identity. Comparing two courses by value would look at every piece."""

    value: Value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)
