"""Where a host is, as people type it and read it."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from game.errors import InputError
from game.i18n import tr

DEFAULT_PORT = 24816
LOOPBACK = "127.0.0.1"
ALL_INTERFACES = "0.0.0.0"


class Address(NamedTuple):
    """A computer's name or IP address, and a port."""

    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str, port: int | None = None) -> Address:
    """Read a name or an IP address, with or without a port. A port in the text wins over `port`."""
    typed = "".join(text.split()).removeprefix("ws://").removeprefix("http://").rstrip("/")
    try:
        parts = urlsplit(f"//[{typed}]" if typed.count(":") > 1 and "[" not in typed else f"//{typed}")
        host = (parts.hostname or "").encode("idna").decode()
        if ":" in host or not any(map(str.isalpha, host)):
            ip_address(host)
        elif not host.replace(".", "").replace("-", "").replace("_", "").isalnum() or len(host) > 253:
            raise ValueError
        if parts.path or parts.query or parts.fragment or "@" in parts.netloc or parts.port == 0:
            raise ValueError
        return Address(host, parts.port or port or DEFAULT_PORT)
    except ValueError:
        advice = tr(
            "{text} is not an address. Type the one on the host's screen, such as {example}.",
            text=repr(text[:60]),
            example=Address("192.168.1.20"),
        )
        raise InputError(advice) from None


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback
