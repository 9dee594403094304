"""This computer's own addresses, on the network adapters that are up."""

import socket
from collections.abc import Iterator
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface

import psutil

OwnAddress = IPv4Interface | IPv6Interface  # an IPv4 one comes with its network


def own_addresses(bind: str) -> list[OwnAddress]:
    """The addresses at which a socket bound to `bind` can be reached. A home network's comes first."""
    bound = ip_address(bind.partition("%")[0])
    if bound.is_loopback:
        return [ip_interface(bound)]
    reachable = {
        each
        for each in _adapter_addresses()
        if each.version == bound.version and (bound.is_unspecified or each.ip == bound)
    }
    return sorted(reachable, key=lambda each: (not str(each).startswith("192.168."), str(each)))


def shareable_addresses(bind: str) -> list[OwnAddress]:
    """The addresses to give to friends. Link-local, and then loopback, ones are a last resort."""
    addresses = own_addresses(bind)
    external = [each for each in addresses if not each.ip.is_loopback]
    return [each for each in external if not each.ip.is_link_local] or external or addresses


def _adapter_addresses() -> Iterator[OwnAddress]:
    are_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    for name, addresses in psutil.net_if_addrs().items():
        if name.partition(":")[0] not in are_up:  # Linux lists an alias as eth0:1
            continue
        for each in addresses:
            if each.family == socket.AF_INET:
                yield IPv4Interface((each.address, each.netmask or 32))
            elif each.family == socket.AF_INET6:
                yield IPv6Interface(each.address.partition("%")[0])
