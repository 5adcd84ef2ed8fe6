from ipaddress import ip_network

import pytest

from take6_project.server import proxies


def resolved(peer, **headers):
    pairs = [(f"x-forwarded-{name}".encode(), value.encode()) for name, value in headers.items()]
    scope = {"client": (peer, 1234), "scheme": "http", "headers": pairs}
    proxies.resolve(scope)
    return scope["client"][0], scope["scheme"]


def test_no_header_is_believed_unless_a_proxy_is_configured():
    assert resolved("127.0.0.1", **{"for": "192.0.2.7"}, proto="https") == ("127.0.0.1", "http")


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "198.51.100.9, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.7:50123", "192.0.2.7"),
        ("10.0.0.1", "[2001:DB8::1]:50123", "2001:db8::1"),
        ("::ffff:10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.7, unknown", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("192.0.2.7", "198.51.100.9", "192.0.2.7"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_proxy(settings, peer, forwarded, client):
    settings.TAKE6_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert resolved(peer, **{"for": forwarded})[0] == client


def test_an_https_site_is_secure_unless_its_proxy_says_otherwise(settings):
    settings.TAKE6_SITE_URL = "https://take6.test"
    assert resolved("10.0.0.1", proto="http")[1] == "https"
    settings.TAKE6_TRUSTED_PROXIES = [ip_network("10.0.0.1")]
    assert resolved("10.0.0.1", proto="http")[1] == "http"
