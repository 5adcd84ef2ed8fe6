"""Who sent a request, and whether over TLS."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings

from core.asgi import Scope


def resolve(scope: Scope) -> None:
    """Rewrite the scope's client and scheme. Only configured proxies are believed."""
    # TLS ends at the proxy. Assuming it for an https site means that a proxy which is not
    # configured here causes no redirect loop.
    scope["scheme"] = settings.TAKE6_SITE_URL.partition(":")[0]
    client = _address(scope["client"][0])
    if client and _is_proxy(client):
        if (schemes := _listed(scope, b"x-forwarded-proto")) and schemes[0] in ("http", "https"):
            scope["scheme"] = schemes[0]
        # Each proxy appends its peer, so whatever is left of the first stranger may be forged.
        hops = _listed(scope, b"x-forwarded-for")
        while hops and _is_proxy(client) and (hop := _address(hops.pop())):
            client = hop
    scope["client"] = (str(client or ""), 0)


def _is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TAKE6_TRUSTED_PROXIES)


def _listed(scope: Scope, header: bytes) -> list[str]:
    values = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return ",".join(values).lower().replace(",", " ").split()


@lru_cache(maxsize=1024)
def _address(text: str) -> IPv4Address | IPv6Address | None:
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
