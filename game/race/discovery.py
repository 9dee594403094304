"""Finding hosts on the local network, by multicast DNS. Where that fails, an address can be typed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from secrets import token_hex
from typing import NamedTuple

from zeroconf import Error, InterfaceChoice, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from game.race.address import Address
from game.race.link import Network
from game.race.names import DEFAULT_NAME, plain

SERVICE = "_blockbound._tcp.local."
MOST_HOSTS = 32
LOOK_SECONDS = 0.5


class Nearby(NamedTuple):
    name: str
    address: Address


async def announce(addresses: list[Address], name: Callable[[], str]) -> None:
    """On each network, with the address that it has there. The computer's own name is not given out."""
    await asyncio.gather(*(_announce(address, name) for address in addresses if ":" not in address.host))


async def _announce(address: Address, name: Callable[[], str]) -> None:
    def record() -> AsyncServiceInfo:
        return AsyncServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            address.port,
            properties={"name": name()},
            server=f"{label}.local.",
            parsed_addresses=[address.host],
        )

    label = token_hex(6)
    with suppress(OSError, Error):
        async with AsyncZeroconf([address.host]) as zeroconf:
            await zeroconf.async_register_service(told := record(), cooperating_responders=True)
            while True:
                await asyncio.sleep(1)
                if told.text != record().text:
                    await zeroconf.async_update_service(told := record())


class Lookout:
    def __init__(self, bind: str) -> None:
        self.hosts: list[Nearby] = []  # the network's thread replaces it whole
        self._network = Network()
        self._network.start(self._look(bind))

    def close(self) -> None:
        self._network.close()

    async def _look(self, bind: str) -> None:
        def notice(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                services.discard(name)
            elif len(services) < MOST_HOSTS:
                services.add(name)

        services, everywhere = set[str](), ip_address(bind).is_unspecified
        with suppress(OSError, Error, RuntimeError):
            async with (
                AsyncZeroconf(InterfaceChoice.All if everywhere else [bind]) as zeroconf,
                AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, handlers=[notice]),
            ):
                while True:
                    found = await asyncio.gather(*(_describe(zeroconf, service) for service in services))
                    self.hosts = sorted(set(filter(None, found)))
                    await asyncio.sleep(LOOK_SECONDS)


async def _describe(zeroconf: AsyncZeroconf, service: str) -> Nearby | None:
    """Anyone can announce anything, so one that points beyond the local network is left out."""
    with suppress(Error):
        info = AsyncServiceInfo(SERVICE, service)
        if await info.async_request(zeroconf.zeroconf, 1000) and info.port:
            for host in info.ip_addresses_by_version(IPVersion.V4Only):
                if not (host.is_global or host.is_loopback or host.is_multicast or host.is_unspecified):
                    name = plain(info.decoded_properties.get("name") or "") or DEFAULT_NAME
                    return Nearby(name, Address(str(host), info.port))
    return None
