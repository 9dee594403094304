"""This computer's own addresses, on the network adapters that are up."""

import socket
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface

import psutil

OwnAddress = IPv4Interface | IPv6Interface  # one of IPv4 comes with its network


def own_addresses(bind: str) -> list[OwnAddress]:
    """Those that a socket bound to `bind` can be reached at. A home network's comes first."""
    bound = ip_address(bind.partition("%")[0])
    if bound.is_loopback:
        return [ip_interface(bound)]
    working = [each for each in _working() if each.version == bound.version]
    if not bound.is_unspecified:
        return [each for each in working if each.ip == bound]
    return sorted(working, key=lambda each: (not str(each).startswith("192.168."), str(each)))


def worth_telling(addresses: list[OwnAddress]) -> list[OwnAddress]:
    """Those to give to friends: link-local ones only if there are no others, and loopback last of all."""
    beyond = [each for each in addresses if not each.ip.is_loopback]
    return [each for each in beyond if not each.ip.is_link_local] or beyond or addresses


def _working() -> set[OwnAddress]:
    are_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found: set[OwnAddress] = set()
    for name, addresses in psutil.net_if_addrs().items():
        if name.partition(":")[0] not in are_up:  # Linux lists an alias as eth0:1
            continue
        for each in addresses:
            if each.family == socket.AF_INET:
                found.add(IPv4Interface((each.address, each.netmask or 32)))
            elif each.family == socket.AF_INET6:
                found.add(IPv6Interface(each.address.partition("%")[0]))
    return found
