"""Which addresses are on the public internet."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address

# Mapped, NAT64, unique-local, site-local, link-local and multicast addresses all lie outside this range.
_GLOBAL_UNICAST = ip_network("2000::/3")
# Ranges that `is_global` lets through in some or all versions of Python.
_SPECIAL = (
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2001::/23"),  # protocol assignments, Teredo among them
    ip_network("2002::/16"),  # 6to4
    ip_network("3fff::/20"),  # documentation
)


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and (address.scope_id or address not in _GLOBAL_UNICAST):
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)


def literal_address(host: str) -> Address | None:
    """The address that a host spells, in the decimal, octal, hex and short forms too. None for a name."""
    try:
        return ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None
