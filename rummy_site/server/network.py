"""Where the server listens, and at which address other people reach it."""

import errno
import ipaddress
import os
import platform
import re
import socket
from collections.abc import Iterable
from pathlib import Path

import ifaddr
from django.conf import settings
from django.core.management import CommandError

EVERYWHERE = {"0.0.0.0", "::"}
# The ranges of home routers, the likeliest first.
HOME_NETWORKS = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines, VPNs and Wi-Fi Direct: a phone on the Wi-Fi cannot reach these.
# Linux and macOS give an adapter a short name, and Windows a description.
VIRTUAL = re.compile(
    r"^(docker|podman|cni|flannel|cali|lx[cd]|incus|br-|bridge|veth|feth|virbr|vbox|vme?net|vnic"
    r"|u?tun|tap|wg|zt|ppp|ipsec|p2p|awdl|llw)"
    r"|virtual|vmware|hyper-v(?! network)|wi-?fi direct|vpn|tunnel|wintun|wireguard|tailscale"
    r"|zerotier|nordlynx|proton|mullvad|hamachi|anyconnect|pangp|warp",
    re.IGNORECASE,
)
MESH_VPNS = ipaddress.ip_network("100.64.0.0/10")
# From inside a container, its adapter looks like any other. These are Docker's and Podman's ranges.
CONTAINERS = [ipaddress.ip_network(n) for n in ("172.16.0.0/12", "10.88.0.0/15", "10.0.2.0/24")]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_url(host: str, port: int) -> str:
    return url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def own_addresses() -> list[tuple[str, str]]:
    """Each IPv4 address of this machine, after the name of its adapter."""
    adapters = ifaddr.get_adapters()
    return [(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]


def is_in_container() -> bool:
    marks = (Path("/.dockerenv"), Path("/run/.containerenv"))
    return any(mark.exists() for mark in marks) or "WSL2" in platform.release()


def home_address(addresses: Iterable[tuple[str, str]], in_container: bool = False) -> str | None:
    unreachable = [MESH_VPNS, *(CONTAINERS if in_container else ())]
    ranked = []
    for adapter, text in addresses:
        address = ipaddress.ip_address(text)
        is_virtual = VIRTUAL.search(adapter) or any(address in each for each in unreachable)
        if not (is_virtual or address.is_loopback or address.is_link_local):
            ranked.append(([address not in network for network in HOME_NETWORKS], text))
    return min(ranked)[-1] if ranked else None


def share_url(host: str, port: int) -> str:
    """The address for shared links, or "" when nobody else can reach this server."""
    if settings.RUMMY_PUBLIC_URL:
        return str(settings.RUMMY_PUBLIC_URL)
    if host in EVERYWHERE:
        address = home_address(own_addresses(), is_in_container())
        return url(address, port) if address else ""
    return "" if ipaddress.ip_address(host).is_loopback else url(host, port)


def free_address(host: str, port: int) -> str:
    """The host as an IP address, once it is certain that we may listen there."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
            return str(probe.getsockname()[0])
    except (OSError, TypeError) as error:
        raise CommandError(_refusal(host, port, getattr(error, "errno", None))) from None


def _refusal(host: str, port: int, number: int | None) -> str:
    if number == errno.EADDRINUSE:
        other = port + 1 if port < 65535 else 8000
        return f"Port {port} is already in use. Choose another, for example with --port {other}."
    if number == errno.EACCES:
        return f"You are not allowed to use port {port}. Choose another, such as --port 8000."
    return f"{host} is not an address of this computer. Use --host 0.0.0.0 for your home network."
