"""The limit on wrong join codes, from each address and from all of them together."""

import asyncio
from time import monotonic

from game.race.link import OPEN_SECONDS, Allowance

# Each is so many a second, and so many at once. One address alone cannot use up what all of them share.
FROM_ONE_ADDRESS = 1 / 10, 5
IN_ALL = 1 / 5, 20
MOST_ADDRESSES = 256
LOOK_SECONDS = 0.02


class Guesses:
    """A try is counted as wrong before it is answered, and given back if it proves to be right."""

    def __init__(self) -> None:
        self._in_all = Allowance(*IN_ALL)
        self._by_address: dict[str, Allowance] = {}
        self._undecided = 0

    async def take(self, address: str) -> bool:
        """Whether this address may try. It waits for those under way, so friends can all come at once."""
        deadline = monotonic() + OPEN_SECONDS
        while not all(allowance.covers() for allowance in self._allowances(address)):
            if not self._undecided or monotonic() > deadline:
                return False
            await asyncio.sleep(LOOK_SECONDS)
        in_all, own = self._allowances(address)
        in_all.spend()
        own.spend()
        self._by_address = dict([*self._by_address.items(), (address, own)][-MOST_ADDRESSES:])
        self._undecided += 1
        return True

    def settle(self, address: str, was_right: bool) -> None:
        """The end of a try that `take` allowed."""
        self._undecided -= 1
        if was_right:
            for allowance in self._allowances(address):
                allowance.give_back()

    def _allowances(self, address: str) -> tuple[Allowance, Allowance]:
        return self._in_all, self._by_address.get(address) or Allowance(*FROM_ONE_ADDRESS)
