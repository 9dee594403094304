"""A WebSocket as the main thread sees it: messages go in and come out, and nothing ever waits.

The sockets have a thread of their own, which seals and checks each message, and drops a peer that breaks a
limit. It answers pings too, so a frame that is held up loses no link.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine, Iterable, Iterator
from contextlib import closing, contextmanager
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple

from websockets.asyncio.connection import Connection, broadcast
from websockets.exceptions import ConnectionClosed

from game.courses.files import MEGABYTE
from game.race.cipher import Cipher, Unauthentic
from game.race.messages import Greeting, Malformed, Message, encode, read
from game.race.rate_limit import RateLimit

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


class Link(Connection):
    """One end of a connection between a host and a guest."""

    # Each end's subclass says what its peer may send. A rate is so much a second, and so much at once.
    decoder: Any
    most_message_bytes: int
    message_rate: tuple[float, float]
    byte_rate: tuple[float, float]

    greeting: Greeting  # once the host has sent it
    cipher: Cipher | None = None  # once the peer has proved the key
    token = ""  # at the host: the one that the guest has shown, if it did not come with the join code
    misbehaved = False  # whether the peer was dropped for breaking a limit or sending nonsense
    rejected = False  # at the host: whether the guest has been sent away, so that its messages are ignored

    @classmethod
    def options(cls) -> dict[str, Any]:
        """The arguments with which websockets makes links of this class."""
        return {
            "create_connection": cls,
            "compression": None,
            "max_size": cls.most_message_bytes,
            "open_timeout": OPEN_SECONDS,
            "ping_interval": PING_SECONDS,
            "ping_timeout": SILENT_SECONDS,
            "close_timeout": CLOSE_SECONDS,
            "logger": _log,
        }

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.address: str = (transport.get_extra_info("peername") or ("",))[0]
        self._byte_limit = RateLimit(*self.byte_rate)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        """Bytes are counted as they arrive, since headers, pings and fragments are not messages."""
        if self._byte_limit.spend(len(data)):
            super().data_received(data)
        else:
            self.misbehaved = True
            self.transport.abort()

    def send_sealed(self, data: bytes) -> None:
        """Encrypt and send without waiting. A peer who does not read what it is sent is dropped."""
        assert self.cipher
        broadcast([self], self.cipher.seal(data))
        if not self.transport.is_closing() and self.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self.transport.abort()

    @contextmanager
    def aborted_on_error(self) -> Iterator[None]:
        """Cut the connection if the block raises or is cancelled."""
        try:
            yield
        except BaseException:
            self.transport.abort()
            raise


class Arrival(NamedTuple):
    """A message in the inbox, with where and when it came."""

    link: Link
    message: Message | None  # None once the link has closed
    when: float


class NetworkThread:
    """The thread that runs the sockets. Apart from `receive_all`, its methods are for the main thread."""

    def __init__(self) -> None:
        self._inbox = deque[Arrival]()
        self._loop = asyncio.SelectorEventLoop()  # Windows' default can stop listening when a client resets
        self._tasks = set[asyncio.Task[None]]()
        self._is_stopping = False
        self._thread = Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a coroutine on the thread."""
        self._loop.call_soon_threadsafe(self._start, work)

    def arrivals(self) -> list[Arrival]:
        """Take the oldest messages from the inbox."""
        return [self._inbox.popleft() for _ in range(min(len(self._inbox), MOST_ARRIVALS))]

    def send(self, message: Message, *links: Link) -> None:
        self._loop.call_soon_threadsafe(_write, encode(message), links)

    def stop(self) -> None:
        """Begin to close every link and end the thread, without waiting."""
        if not self._is_stopping:
            self._is_stopping = True
            asyncio.run_coroutine_threadsafe(self._stop(), self._loop)

    def close(self) -> None:
        """Stop, and wait until the links have closed."""
        self.stop()
        self._thread.join()

    async def receive_all(self, link: Link, first_timeout: float | None = None) -> None:
        """Pass a sealed link's messages to the inbox until it closes."""
        assert link.cipher
        limit = RateLimit(*link.message_rate)
        try:
            data = await asyncio.wait_for(link.recv(), first_timeout)
            while limit.spend():
                message = read(link.cipher.unseal(data), link.decoder)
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
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _stop(self) -> None:
        """Our own tasks go first, so that they can close their links politely. Then the libraries' go."""
        await _cancel(self._tasks)
        await _cancel(asyncio.all_tasks() - {asyncio.current_task()})
        self._loop.call_soon(self._loop.stop)


async def _cancel(tasks: set[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=2 * CLOSE_SECONDS)


def _write(data: bytes, links: Iterable[Link]) -> None:
    for link in links:
        link.send_sealed(data)
