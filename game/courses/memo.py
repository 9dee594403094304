"""Keeping a result on the immutable record that it was made from."""

from collections.abc import Callable, Sequence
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


def memo_each(
    record: object, name: str, key: object, items: Sequence[object], make: Callable[[int], Result]
) -> tuple[Result, ...]:
    """A `memo` of `make(index)` for each item. While the key is the same, only new items are made."""
    last_key, last_items, last_results = vars(record).get(name) or (key, (), ())
    if last_key != key:
        last_items = last_results = ()
    results: tuple[Result, ...] = last_results
    if items is not last_items:
        known = dict(zip(map(id, last_items), last_results, strict=True))
        results = tuple(known[id(item)] if id(item) in known else make(i) for i, item in enumerate(items))
        vars(record)[name] = key, items, results
    return results


@dataclass(eq=False, frozen=True)
class IdentityKey(Generic[Value]):
    """A cache key that compares by identity. Comparing two courses by value would look at every piece."""

    value: Value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)
