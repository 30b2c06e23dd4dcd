"""The addresses at which others reach this server, and a scene's link."""

import socket
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

EVERY_INTERFACE = ("0.0.0.0", "::")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def class_hosts(listening_on: str) -> list[str]:
    """Read from this machine's own interfaces: nothing outside is asked."""
    if listening_on not in EVERY_INTERFACE:
        return [listening_on]
    import psutil

    states = psutil.net_if_stats()
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    return [str(host) for host in found if not (host.is_loopback or host.is_link_local)]


def authority(host: str, port: int | None) -> str:
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")


def scene_link(page_url: str, parameters: Mapping[str, str], listening_on: str) -> str:
    """A lecturer on localhost gets the address that the class can reach, where there is one."""
    parts = urlsplit(page_url)._replace(query=urlencode(parameters), fragment="")
    if is_loopback(parts.hostname or "") and not is_loopback(listening_on):
        for host in class_hosts(listening_on)[:1]:
            parts = parts._replace(netloc=authority(host, parts.port))
    return parts.geturl()
