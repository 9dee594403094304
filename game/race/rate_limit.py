"""Limits on how often a peer may do something, and the one on wrong join codes."""

import asyncio
from dataclasses import dataclass
from time import monotonic

# Each is so many a second, and so many at once. One address alone cannot use up what all of them share.
GUESSES_PER_ADDRESS = 1 / 10, 5
GUESSES_IN_ALL = 1 / 5, 20
MOST_ADDRESSES = 256
POLL_SECONDS = 0.02


@dataclass
class RateLimit:
    """A leaky bucket: what is spent drains away at a steady rate, and no more than a burst fits."""

    per_second: float
    burst: float
    _spent: float = 0
    _when: float = 0

    def allows(self, amount: float = 1, when: float | None = None) -> bool:
        """Whether that much is left. `when` dates something that has waited in a queue."""
        now = max(when or monotonic(), self._when)
        self._spent = max(self._spent - (now - self._when) * self.per_second, 0)
        self._when = now
        return self._spent + amount <= self.burst

    def spend(self, amount: float = 1, when: float | None = None) -> bool:
        """Take that much if it is left, and return whether it was."""
        allowed = self.allows(amount, when)
        if allowed:
            self._spent += amount
        return allowed

    def refund(self) -> None:
        self._spent = max(self._spent - 1, 0)


class GuessLimiter:
    """Limits tries at the join code. Each is counted as wrong at first, and refunded if it proves right."""

    def __init__(self) -> None:
        self._in_all = RateLimit(*GUESSES_IN_ALL)
        self._by_address: dict[str, RateLimit] = {}
        self._undecided = 0

    async def begin(self, address: str, timeout: float) -> bool:
        """Whether this address may try. It waits for tries under way, so friends can all come at once."""
        deadline = monotonic() + timeout
        while not all(limit.allows() for limit in self._limits(address)):
            if not self._undecided or monotonic() > deadline:
                return False
            await asyncio.sleep(POLL_SECONDS)
        in_all, own = self._limits(address)
        in_all.spend()
        own.spend()
        self._by_address = dict([*self._by_address.items(), (address, own)][-MOST_ADDRESSES:])
        self._undecided += 1
        return True

    def end(self, address: str, was_right: bool) -> None:
        """Record how a try that `begin` allowed came out."""
        self._undecided -= 1
        if was_right:
            for limit in self._limits(address):
                limit.refund()

    def _limits(self, address: str) -> tuple[RateLimit, RateLimit]:
        return self._in_all, self._by_address.get(address) or RateLimit(*GUESSES_PER_ADDRESS)
