"""One field of `Progress` through a whole run, as rows of a tick and a number. No field is named here.

The number is the field's new value. For a set, it is the member that joined, or ~member for one that left.
"""

from bisect import bisect_right
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices

Table = NDArray[np.int32]

NOTHING = -1  # in place of None


def changes_between(before: Any, after: Any) -> list[int]:
    """The numbers that record a field's change from one value to another."""
    if isinstance(after, tuple):  # timers or signals: members, each with the tick at which it joined
        old = set(before)
        new = set(after)
        return [~piece for piece, _ in sorted(old - new)] + [piece for piece, _ in sorted(new - old)]
    if isinstance(after, frozenset):
        return [~member for member in sorted(before - after)] + sorted(after - before)
    return [NOTHING if after is None else after]


class History:
    """Looks up the value of one field at any tick. `first` is its value before any change."""

    def __init__(self, first: object, rows: Table) -> None:
        self._first = first
        self._ticks, self._values = np.ascontiguousarray(rows.T)
        self._cached = 0, first  # most frames want the same value as the last

    def at(self, tick: int) -> Any:
        """The field's value at a tick."""
        count = bisect_right(self._ticks.data, tick)
        cached = self._cached
        if count != cached[0]:
            cached = count, self._after(count) if count else self._first
            self._cached = cached
        return cached[1]

    def _after(self, count: int) -> object:
        """The value after the first `count` changes."""
        if not isinstance(self._first, tuple | frozenset):
            value = int(self._values[count - 1])
            return None if value == NOTHING and self._first is None else value
        members = np.flatnonzero((self._values[:count] >= 0) & (self._next_change[:count] >= count))
        if isinstance(self._first, frozenset):
            return frozenset(self._values[members].tolist())
        return tuple(zip(self._values[members].tolist(), self._ticks[members].tolist(), strict=True))

    @cached_property
    def _next_change(self) -> Indices:
        """For each row, the index of the next row about the same member, or else the number of rows."""
        members = np.maximum(self._values, ~self._values)
        order = np.argsort(members, kind="stable")
        same = members[order[:-1]] == members[order[1:]]
        following = np.full(len(members), len(members), np.intp)
        following[order[:-1][same]] = order[1:][same]
        return following
