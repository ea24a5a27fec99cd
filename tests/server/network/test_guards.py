import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.call.limits import TokenBucket
from callframe.server.network.guards import host_allowed, origin_allowed

NAMED = ["line.example", "other.example:8443"]


@pytest.mark.parametrize(
    "host", ["localhost:8080", "LOCALHOST", "127.0.0.1:1", "[::1]:8080", "line.example:80", "other.example"]
)
def test_own_hosts_are_allowed(host):
    assert host_allowed(host, NAMED)


@pytest.mark.parametrize(
    "host", ["", "a.example", "localhost.a.example", "127.0.0.1.a.example", "x.line.example", "[", "a:b"]
)
def test_other_hosts_are_refused(host):
    assert not host_allowed(host, NAMED)


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        (None, True),
        ("http://localhost:8080", True),
        ("https://line.example", True),
        ("https://other.example:8443", True),
        ("https://line.example:444", False),
        ("http://localhost:3000", False),
        ("http://localhost:8080.a.example", False),
        ("null", False),
        ("", False),
    ],
)
def test_only_the_server_s_own_pages_are_allowed(origin, expected):
    assert origin_allowed(origin, "localhost:8080", NAMED) is expected


@given(st.text())
def test_no_host_makes_the_check_fail(host):
    assert host_allowed(host, NAMED) in (True, False)


def test_an_allowance_refills_but_never_past_its_burst():
    allowance = TokenBucket(per_second=2, burst=3, now=0)
    assert allowance.spend(3, 0)
    assert allowance.spend(2, 1)
    assert not allowance.spend(4, 1000)
