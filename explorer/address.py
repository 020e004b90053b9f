"""The address that the command prints and opens: one that its users' browsers can reach."""

import socket
import time
import webbrowser
from dataclasses import dataclass
from ipaddress import ip_address

# Addresses reserved for documentation. No host has them, so they take the default route.
ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
NO_NETWORK = (
    "No network was found, so only this computer can open that address. Connect to one, and start "
    "the app again. On a network with no router, give --host this computer's own address."
)


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    prefix: str = ""  # a path, such as "school/bayes"
    lacks_network: bool = False  # whether it was meant for others, who cannot reach it

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}/{self.prefix.strip('/')}".rstrip("/")


def address_of(host: str, port: int, prefix: str = "") -> Address:
    """Return the address of a server that listens on `host`, which may be 0.0.0.0 or ::."""
    if not _is_every_interface(host):
        return Address(host, port, prefix)
    # On :: the app takes IPv4 too, whose addresses are easier to type.
    families = [socket.AF_INET, socket.AF_INET6] if ":" in host else [socket.AF_INET]
    for family in families:
        if found := _network_address(family):
            return Address(found, port, prefix)
    return Address("127.0.0.1", port, prefix, lacks_network=True)


def open_when_listening(address: Address) -> None:
    """Wait until the server listens, and open it in the user's browser."""
    while not _is_listening(address):
        time.sleep(0.1)
    webbrowser.open(address.url)


def _is_every_interface(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:  # a name
        return False


def _network_address(family: socket.AddressFamily) -> str | None:
    """Return this computer's address on its default route, or None if it has none."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((ELSEWHERE[family], 9))  # UDP only looks up the route, and sends nothing
            found = ip_address(probe.getsockname()[0])
    except OSError:
        return None
    needs_zone = found.version == 6 and found.is_link_local  # which browsers do not accept
    if found.is_loopback or found.is_unspecified or needs_zone:
        return None
    return str(found)


def _is_listening(address: Address) -> bool:
    try:
        socket.create_connection((address.host, address.port)).close()
    except OSError:
        return False
    return True
