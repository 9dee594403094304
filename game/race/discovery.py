"""Finding hosts on the local network, by multicast DNS on IPv4. Failing that, an address can be typed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from secrets import token_hex
from typing import Any, NamedTuple

from zeroconf import Error, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from game.names import clean_text
from game.race.adapters import OwnAddress, own_addresses
from game.race.address import Address
from game.race.link import NetworkThread
from game.race.names import DEFAULT_NAME

SERVICE = "_blockbound._tcp.local."
MOST_HOSTS = 32
POLL_SECONDS = 0.5


class NearbyHost(NamedTuple):
    """A host that has announced itself."""

    name: str
    id: str  # the same in one host's announcements on several networks
    addresses: tuple[Address, ...]


async def announce(addresses: Callable[[], list[OwnAddress]], port: int, name: Callable[[], str]) -> None:
    """Announce a host on each network as it comes and goes. The computer's name is not given out."""
    host_id = token_hex(6)
    running: dict[OwnAddress, asyncio.Task[None]] = {}
    async with asyncio.TaskGroup() as group:
        while True:
            wanted = set(_usable(addresses()))
            for address in running.keys() - wanted:
                running.pop(address).cancel()
            for address in wanted - running.keys():
                running[address] = group.create_task(_announce(address, port, host_id, name))
            await asyncio.sleep(POLL_SECONDS)


async def _announce(address: OwnAddress, port: int, host_id: str, name: Callable[[], str]) -> None:
    """Announce on one network, and follow changes to the host's name."""

    def record() -> AsyncServiceInfo:
        return AsyncServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port,
            properties={"name": name(), "id": host_id},
            server=f"{label}.local.",
            parsed_addresses=[str(address.ip)],
        )

    label = token_hex(6)
    with suppress(OSError, Error):
        async with _zeroconf_on([address]) as zeroconf:
            announced = record()
            await zeroconf.async_register_service(announced, cooperating_responders=True)
            while True:
                await asyncio.sleep(1)
                if announced.text != record().text:
                    announced = record()
                    await zeroconf.async_update_service(announced)


class HostBrowser:
    """Keeps a list of the hosts on the networks that `bind` allows. On loopback it does not look."""

    def __init__(self, bind: str) -> None:
        self.hosts: list[NearbyHost] = []  # the network's thread replaces it whole
        self._network = NetworkThread()
        if addresses := _usable(own_addresses(bind)):
            self._network.start(self._browse(addresses))

    def close(self) -> None:
        self._network.close()

    async def _browse(self, addresses: list[OwnAddress]) -> None:
        def on_change(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                services.discard(name)
            elif len(services) < MOST_HOSTS:
                services.add(name)

        services = set[str]()
        with suppress(OSError, Error, RuntimeError):
            async with (
                _zeroconf_on(addresses) as zeroconf,
                AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, handlers=[on_change]),
            ):
                while True:
                    found = await asyncio.gather(*(_describe(zeroconf, service) for service in services))
                    self.hosts = _merged([each for each in found if each])
                    await asyncio.sleep(POLL_SECONDS)


async def _describe(zeroconf: AsyncZeroconf, service: str) -> NearbyHost | None:
    """Ask for a service's details. Anyone can announce anything, so only local addresses are kept."""
    with suppress(Error):
        info = AsyncServiceInfo(SERVICE, service)
        if await info.async_request(zeroconf.zeroconf, 1000) and info.port:
            addresses = tuple(
                Address(str(host), info.port)
                for host in info.ip_addresses_by_version(IPVersion.V4Only)
                if not (host.is_global or host.is_loopback or host.is_multicast or host.is_unspecified)
            )
            properties = info.decoded_properties
            name = clean_text(properties.get("name") or "") or DEFAULT_NAME
            return NearbyHost(name, properties.get("id") or service, addresses) if addresses else None
    return None


def _merged(announcements: list[NearbyHost]) -> list[NearbyHost]:
    """One entry for each host, with all of its addresses."""
    hosts: dict[tuple[str, str], set[Address]] = {}
    for name, host_id, addresses in announcements:
        hosts.setdefault((name, host_id), set()).update(addresses)
    return sorted(NearbyHost(*host, tuple(sorted(addresses))) for host, addresses in hosts.items())


def _usable(addresses: list[OwnAddress]) -> list[OwnAddress]:
    return [each for each in addresses if each.version == 4 and not each.ip.is_loopback]


@asynccontextmanager
async def _zeroconf_on(addresses: list[OwnAddress]) -> AsyncIterator[AsyncZeroconf]:
    """A zeroconf that sends from these addresses, and hears only their networks.

    To hear multicast, zeroconf binds a socket to every address, and it would answer whoever wrote to that.
    """
    async with AsyncZeroconf([str(each.ip) for each in addresses]) as zeroconf:
        await zeroconf.zeroconf.async_wait_for_start()
        for reader in zeroconf.zeroconf.engine.readers:
            reader.transport.set_protocol(_NeighboursOnly(reader.transport.get_protocol(), addresses))
        yield zeroconf


class _NeighboursOnly(asyncio.DatagramProtocol):
    """Passes on the datagrams that come from the networks of these addresses, and drops the rest."""

    def __init__(self, listener: Any, addresses: list[OwnAddress]) -> None:
        self._listener = listener
        self._networks = [each.network for each in addresses]

    def datagram_received(self, data: bytes, sender: tuple[Any, ...]) -> None:
        source = ip_address(sender[0])
        if any(source in network for network in self._networks):
            self._listener.datagram_received(data, sender)
