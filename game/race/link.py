"""A WebSocket as the frame sees it: messages go in and come out, and nothing ever waits.

The sockets have a thread of their own, which seals and checks each message, and drops a peer that breaks a
limit. It answers pings too, so a frame that is held up loses no link.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple

from websockets.asyncio.connection import Connection, broadcast
from websockets.exceptions import ConnectionClosed

from game.courses.files import MEGABYTE
from game.race.cipher import Cipher, Unauthentic
from game.race.messages import FROM_GUEST, FROM_HOST, Malformed, Message, encode, read

SEND_SECONDS = 0.1  # between batches of commands
OPEN_SECONDS = 5.0  # for each step of a handshake
PING_SECONDS = 2.0
SILENT_SECONDS = 8.0
CLOSE_SECONDS = 1.0
MOST_UNSENT_BYTES = 16 * MEGABYTE
MOST_ARRIVALS = 100  # in one poll; more pile up only while the frame is held up

_log = logging.getLogger(__name__)  # websockets would print a traceback for every stray connection
_log.addHandler(logging.NullHandler())
_log.propagate = False


class Limits(NamedTuple):
    """On what one peer sends. Each rate is a second, and then what may come at once."""

    expected: Any
    message_bytes: int
    messages: tuple[float, float]
    bytes: tuple[float, float]

    def options(self) -> dict[str, Any]:
        return {
            "compression": None,
            "max_size": self.message_bytes,
            "open_timeout": OPEN_SECONDS,
            "ping_interval": PING_SECONDS,
            "ping_timeout": SILENT_SECONDS,
            "close_timeout": CLOSE_SECONDS,
            "logger": _log,
        }


ON_GUESTS = Limits(FROM_GUEST, 4096, (40, 400), (8_000, 256_000))
ON_HOSTS = Limits(FROM_HOST, 8 * MEGABYTE, (150, 1500), (MEGABYTE / 2, 32 * MEGABYTE))


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate = rate
        self._most = most
        self._left = most
        self._when = monotonic()

    def covers(self, amount: float = 1, when: float | None = None) -> bool:
        now = max(monotonic() if when is None else when, self._when)
        self._left = min(self._left + (now - self._when) * self._rate, self._most)
        self._when = now
        return self._left >= amount

    def spend(self, amount: float = 1, when: float | None = None) -> bool:
        """`when` is for something that happened earlier, and has waited in a queue."""
        covered = self.covers(amount, when)
        self._left -= amount * covered
        return covered

    def give_back(self) -> None:
        self._left = min(self._left + 1, self._most)


class Link(Connection):
    """It counts bytes as they arrive, since headers, pings and fragments are no messages."""

    limits: Limits
    cipher: Cipher | None = None  # once the peer has proved the key
    race = ""  # at a guest: the one that the host named
    token = ""  # at the host: the one that the guest has shown, if it did not come with the join code

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.address: str = (transport.get_extra_info("peername") or ("",))[0]
        self.misbehaved, self._bytes = False, Allowance(*self.limits.bytes)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.misbehaved = True
            self.transport.abort()

    def send_sealed(self, data: bytes) -> None:
        """Without waiting. A peer who does not take what it is sent is dropped."""
        assert self.cipher
        broadcast([self], self.cipher.seal(data))
        if not self.transport.is_closing() and self.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self.transport.abort()

    @contextmanager
    def aborted_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.transport.abort()
            raise


class Arrival(NamedTuple):
    link: Link
    message: Message | None  # None once it has closed
    when: float


class NetworkThread:
    """The thread. Apart from `carry`, its methods are for the frame's."""

    def __init__(self) -> None:
        self._inbox = deque[Arrival]()
        self._loop = asyncio.SelectorEventLoop()  # Windows' default can stop listening when a client resets
        self._tasks = set[asyncio.Task[None]]()
        self._is_stopping = False
        self._thread = Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self._loop.call_soon_threadsafe(self._start, work)

    def arrivals(self) -> list[Arrival]:
        """The oldest of those that are waiting."""
        return [self._inbox.popleft() for _ in range(min(len(self._inbox), MOST_ARRIVALS))]

    def send(self, links: Iterable[Link], message: Message) -> None:
        self._loop.call_soon_threadsafe(_write, list(links), encode(message))

    def hang_up(self, link: Link, last_words: Message) -> None:
        self.send([link], last_words)
        self.start(link.close())

    def stop(self) -> None:
        if not self._is_stopping:
            self._is_stopping = True
            asyncio.run_coroutine_threadsafe(self._stop(), self._loop)

    def close(self) -> None:
        """Stop, and wait for the goodbyes."""
        self.stop()
        self._thread.join()

    async def carry(self, link: Link, first_seconds: float | None = None) -> None:
        """Pass a sealed link's messages to the inbox until it closes."""
        assert link.cipher
        allowance = Allowance(*link.limits.messages)
        try:
            data = await asyncio.wait_for(link.recv(), first_seconds)
            while allowance.spend():
                message = read(link.cipher.unseal(data), link.limits.expected)
                self._inbox.append(Arrival(link, message, monotonic()))
                data = await link.recv()
            raise Malformed
        except (Malformed, TimeoutError):
            link.misbehaved = True
            link.transport.abort()
        except Unauthentic:  # anyone on the way could have done that, so it counts as a dropped connection
            link.transport.abort()
        except ConnectionClosed:
            pass
        finally:
            self._inbox.append(Arrival(link, None, monotonic()))

    def _run(self) -> None:
        with closing(self._loop):
            self._loop.run_forever()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := self._loop.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _stop(self) -> None:
        """Each task has a moment to say goodbye. Then whatever is left is cut short."""
        for tasks in (lambda: self._tasks), (lambda: asyncio.all_tasks() - {asyncio.current_task()}):
            for task in (left := set(tasks())):
                task.cancel()
            with suppress(ValueError):  # there were none
                await asyncio.wait(left, timeout=2 * CLOSE_SECONDS)
        self._loop.call_soon(self._loop.stop)


def _write(links: list[Link], data: bytes) -> None:
    for link in links:
        link.send_sealed(data)
