"""How one server is set up, and the limits that it holds everybody to."""

import ipaddress
import socket
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from nardi.errors import NardiError, quoted
from nardi.library import names

UPLOAD_BYTES = 5_000_000
ZIP_BYTES = 250_000_000
EXPORT_UNPACKED_BYTES = 2_000_000_000
BODY_BYTES = 1_000_000
SOCKET_MESSAGE_BYTES = 16_384
NAME_LENGTH = names.NAME_LENGTH
ROLLOUT_GAMES = 5184
ROLLOUT_SECONDS = 120
RECORD_ACTIONS = 10_000
TABLE_ENTRIES = 50_000
TABLE_SPECTATORS = 200
SOCKETS_PER_ADDRESS = 200


class Site(NamedTuple):
    """Where links to this server lead."""

    address: str
    local_only: bool


@dataclass(frozen=True, kw_only=True)
class Config:
    database: str | None = None
    """An SQLAlchemy URL or a path; None is a SQLite file in the user's data folder."""
    host: str = "127.0.0.1"
    public_url: str | None = None
    jobs: int = 1
    """How many analyses compute at once, and how many hints and rollouts."""
    requests_per_second: float = 50
    """For one address or one socket. Ten seconds' worth may come at once."""
    abandoned_after: float = 300
    """Seconds without an action before the other player may claim the match."""

    def __post_init__(self) -> None:
        if self.public_url is not None:
            object.__setattr__(self, "public_url", _read_public_url(self.public_url))

    def site(self, scheme: str, host_header: str) -> Site:
        secure = scheme in ("https", "wss")
        address = self.public_url or f"{'https' if secure else 'http'}://{host_header}"
        return Site(address, is_loopback(urlsplit(address).hostname))

    def accepts_host(self, header: str) -> bool:
        """Foreign names are refused, which stops DNS rebinding."""
        name = host_name(header)
        if name is None:
            return False
        if is_loopback(name):
            return True
        if self.public_url:
            return name == urlsplit(self.public_url).hostname
        if self.host in ("0.0.0.0", "::"):
            own = socket.gethostname().lower()
            return _address(name) is not None or name in (own, f"{own}.local")
        return name == self.host.lower()

    def accepts_origin(self, origin: str, host_header: str) -> bool:
        if self.public_url and not is_loopback(host_name(host_header)):
            return origin.lower() == self.public_url
        own = [f"{scheme}://{host_header.lower()}" for scheme in ("http", "https")]
        return origin.lower() in (self.public_url, *own)


def host_name(header: str) -> str | None:
    """The name in a Host header, if the header is a name and perhaps a port, and no more."""
    try:
        parts = urlsplit(f"//{header}")
        _ = parts.port
    except ValueError:
        return None
    return parts.hostname if parts.netloc == header and "@" not in header else None


def is_loopback(name: str | None) -> bool:
    address = _address(name or "")
    return name == "localhost" or bool(address and (address.is_loopback or address.is_unspecified))


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _read_public_url(url: str) -> str:
    """The URL as a browser writes it in an Origin header."""
    scheme, _, host = url.strip().lower().rstrip("/").partition("://")
    if scheme not in ("http", "https") or not host_name(host) or not host.isascii():
        raise NardiError(
            f"--public-url cannot be {quoted(url)}: give a scheme and a host, with no path, "
            "such as https://nardi.example.org"
        )
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"
