"""A relay on loopback that puts delay, jitter, stalls and breaks between a guest and its host."""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from random import Random
from threading import Thread

BINARY_FRAME = 0x82  # the first byte of one


class Relay:
    def __init__(self, port, delay=0.0, jitter=0.0):
        """The seconds are each way. Bytes keep their order, as they do in TCP."""
        self.delay, self.jitter, self.refusing = delay, jitter, False
        self.carried = {"up": bytearray(), "down": bytearray()}
        self.flips = set()  # the ways in which the next bytes are to arrive with a bit changed
        self._port, self._dice, self._stalled_until, self._sockets = port, Random(1), 0.0, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def stall(self, seconds):
        self._stalled_until = time.monotonic() + seconds

    def cut(self):
        while self._sockets:
            with self._sockets.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._sockets.append(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while guest := self._listener.accept()[0]:
                if self.refusing:
                    guest.close()
                    continue
                self._sockets += guest, (host := socket.socket())
                host.connect(("127.0.0.1", self._port))
                for source, sink, way in (guest, host, "up"), (host, guest, "down"):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    Thread(target=self._read, args=(source, queue := SimpleQueue(), way), daemon=True).start()
                    Thread(target=self._write, args=(sink, queue), daemon=True).start()

    def _read(self, source, queue, way):
        with suppress(OSError):
            while data := source.recv(65536):
                self.carried[way] += data
                if way in self.flips and data[0] == BINARY_FRAME:
                    self.flips.remove(way)
                    data = data[:10] + bytes([data[10] ^ 1]) + data[11:]
                queue.put((time.monotonic() + self.delay + self._dice.uniform(-1, 1) * self.jitter, data))
        queue.put((0.0, b""))

    def _write(self, sink, queue):
        with suppress(OSError):
            for due, data in iter(queue.get, None):
                while (wait := max(due, self._stalled_until) - time.monotonic()) > 0:
                    time.sleep(min(wait, 0.05))
                if not data:
                    sink.shutdown(socket.SHUT_WR)
                    return
                sink.sendall(data)
