"""Nothing here opens a socket: names are answered from a table, and connecting fails the test."""

import socket
import threading

import pytest

from counterfoil.domain.errors import FetchFailed, Unsupported
from counterfoil.features.outbound.client import Outbound

PUBLIC = "93.184.216.34"
NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "192.0.0.8"),
    *("192.88.99.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fec0::1"),
    *("fd12::1", "ff02::1", "ff0e::1", "::ffff:127.0.0.1", f"::ffff:{PUBLIC}", "::10.0.0.1", "64:ff9b::a00:1"),
    *("64:ff9b:1::1", "2002:a00:1::", "2001:0:a00:1::1", "2001:db8::1", "2606:4700::1%eth0"),
]
SPELLINGS = [
    *("2130706433", "0x7f000001", "0X7F.1", "017700000001", "0177.0.0.1", "127.1", "127.0.1", "0", "127.0.0.1."),
    *("127.000.000.001", "１２７.０.０.１", "127。0。0。1", "①②⑦.0.0.1", "%31%32%37.0.0.1", "4294967297", "1.2.3.4.5"),
    *("localhost", "LOCALHOST.", "app.localhost", "[fe80::1%25eth0]", "[0:0:0:0:0:ffff:7f00:1]", "127.0.0.1.."),
]


def never_connect(address, timeout):
    pytest.fail(f"tried to connect to {address}")


def outbound(*addresses, allowed=(), resolver=None, **options):
    resolver = resolver or (lambda host: addresses or [PUBLIC])
    return Outbound(frozenset(allowed), resolver, connect=never_connect, **options)


def assert_refused(guard, url, cause=None, **options):
    with pytest.raises(Unsupported, match=cause) as refusal:
        guard.check(url, **options)
    assert refusal.value.code == "unsupported_url"
    return refusal.value.message


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused_outright_and_behind_a_name(address):
    assert_refused(outbound(), f"http://[{address}]/" if ":" in address else f"http://{address}/", "private")
    assert address not in assert_refused(outbound(PUBLIC, address), "https://site.test/", "private")


@pytest.mark.parametrize("host", SPELLINGS)
def test_no_spelling_gets_through(host):
    assert_refused(outbound(), f"http://{host}:8080/")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("file:///notes.txt", "http://"),
        ("ftp://site.test/", "http://"),
        ("site.test/page", "http://"),
        ("", "http://"),
        ("http://", "host"),
        ("http://a b.test/", "host"),
        ("http://site.test\r\nX: y/", "host"),
        ("http://site.test\x00/", "host"),
        ("http://\ud800.test/", "host"),
        (f"http://{'a' * 64}.test/", "host"),
        ("http://[::1/", "host"),
        ("http://site.test:99999/", "port"),
        ("http://site.test:0/", "port"),
        ("http://user:secret@site.test/", "password"),
        ("http://site.test@10.0.0.1/", "password"),
        ("http://10.0.0.1\\@site.test/", "private"),
    ],
    ids=ascii,
)
def test_a_malformed_url_is_refused_with_its_cause(url, cause):
    assert "secret" not in assert_refused(outbound(), url, cause)


@pytest.mark.parametrize(
    ("url", "looked_up"),
    [
        (" HTTPS://Site.Test./a b?q=é#top\n", ["site.test"]),
        ("https://bücher.test:8443", ["xn--bcher-kva.test"]),
        ("http://1password.test", ["1password.test"]),
        (f"http://{PUBLIC}/", []),
        ("http://[2606:4700::1]/", []),
    ],
)
def test_public_urls_pass(url, looked_up):
    asked = []
    outbound(resolver=lambda host: asked.append(host) or [PUBLIC]).check(url)
    assert asked == looked_up


def test_only_the_allowed_hosts_may_be_private_or_skip_https():
    guard = outbound("10.0.0.5", allowed=["Wiki.test", "::1"])
    guard.check("http://wiki.test:8080/", https_only=True)
    guard.check("http://[::1]/", https_only=True)
    for url in ("http://10.0.0.5/", "http://sub.wiki.test/", "http://user@wiki.test/"):
        assert_refused(guard, url)
    assert_refused(outbound(), "http://site.test/", "https://", https_only=True)


def test_fetch_and_post_are_guarded():
    with pytest.raises(Unsupported, match="private"):
        outbound("10.0.0.5").fetch("https://site.test/")
    with pytest.raises(Unsupported, match="private"):
        outbound("10.0.0.5").post("https://site.test/", b"", {}, timeout=1)
    with pytest.raises(Unsupported, match="https://"):
        outbound().post("http://site.test/", b"", {}, timeout=1)


def test_a_name_that_does_not_resolve_is_a_failed_fetch():
    def resolver(host):
        raise socket.gaierror

    with pytest.raises(FetchFailed, match="does not resolve"):
        outbound(resolver=resolver).check("https://site.test/")


def test_a_lookup_that_hangs_is_given_up():
    release = threading.Event()
    with pytest.raises(FetchFailed, match="timed out"):
        outbound(resolver=lambda host: release.wait(), seconds=0.05).fetch("https://site.test/")
    release.set()
