"""Hosts, cookies and links follow from UNO_PUBLIC_URL, and a proxy is believed or logged."""

import runpy
from ipaddress import ip_network

import pytest

from unoserver.failure import Failure
from unoserver.serving import proxies

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]


@pytest.fixture
def read(monkeypatch):
    def read(**given):
        for name, value in given.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path("unoserver/settings.py")

    return read


@pytest.mark.parametrize(
    ("url", "more", "hosts", "secure"),
    [
        ("", "", ["*"], True),
        ("https://Uno.Example:443/ ", "", ["uno.example", *LOOPBACK], True),
        ("http://uno.lan:8000", "", ["uno.lan", *LOOPBACK], False),
        ("https://a.example", "B.example:80,", ["b.example", "a.example", *LOOPBACK], True),
        ("https://uno.example", "*", ["*"], True),
    ],
)
def test_hosts_and_cookies_follow_from_the_public_url(read, url, more, hosts, secure):
    found = read(UNO_PUBLIC_URL=url, UNO_ALLOWED_HOSTS=more)
    assert (found["ALLOWED_HOSTS"], found["SESSION_COOKIE_SECURE"]) == (hosts, secure)


@pytest.mark.parametrize(
    "given",
    [{"UNO_PUBLIC_URL": "https://a.example/uno"}, {"UNO_ALLOWED_HOSTS": "https://a.example"}],
)
def test_an_address_that_could_not_work_is_refused_by_name(read, given):
    with pytest.raises(Failure, match=next(iter(given))):
        read(**given)


def test_none_trusts_no_proxy(read):
    assert read(UNO_TRUSTED_PROXIES="None")["UNO_TRUSTED_PROXIES"] == []


def test_another_host_is_refused_except_by_the_health_checks(client, settings):
    settings.ALLOWED_HOSTS = ["uno.example"]
    for path in ("/", "/api/v1/rules"):
        refused = client.get(path, headers={"Host": "other.example"})
        assert refused.status_code == 400 and "UNO_ALLOWED_HOSTS" in refused.json()["detail"]
    assert client.get("/", headers={"Host": "uno.example"}).status_code == 200
    assert client.get("/healthz", headers={"Host": "other.example"}).status_code == 200


def test_a_request_to_the_public_host_has_its_scheme(settings):
    settings.UNO_PUBLIC_URL = "https://uno.example"
    assert proxies.came_by_https("192.0.2.1", {"HTTP_HOST": "UNO.example"})
    assert not proxies.came_by_https("127.0.0.1", {"HTTP_HOST": "127.0.0.1:8000"})


def test_a_header_that_is_not_believed_is_logged_once(settings, monkeypatch, caplog):
    monkeypatch.setattr(proxies, "_has_warned", False)
    settings.UNO_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    forwarded = {"HTTP_X_FORWARDED_PROTO": "https"}
    peers = ["::ffff:10.0.0.1", "192.0.2.1", "192.0.2.2"]
    assert [proxies.came_by_https(it, forwarded) for it in peers] == [True, False, False]
    (said,) = caplog.messages
    assert "192.0.2.1" in said and "UNO_TRUSTED_PROXIES" in said
