"""Who may call, and what refuses to start. Every interface here means the one of a private namespace."""

import asyncio
import sys
from base64 import b64encode

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.server.listeners import Listeners
from callframe.server.network.access import AccessControl, read_peers
from callframe.util.secrets import read_secret

pytestmark = pytest.mark.usefixtures("namespace")

SECRET = "sixteen-or-more-é"
NAMED = read_peers(["127.0.0.2", "198.51.100.0/24"])
SIP = dict.fromkeys(["register", "login", "certificate", "authorities", "transfer_to"]) | {"dead_seconds": 30}


def password(text):
    return {"Authorization": "Basic " + b64encode(f"anyone:{text}".encode()).decode()}


@pytest.mark.parametrize(
    ("access", "address", "offered", "admitted"),
    [
        (AccessControl(), "127.0.0.1", [], True),
        (AccessControl(), "198.51.100.7", [], False),
        (AccessControl(), None, [], False),
        (AccessControl(NAMED), "198.51.100.7", [], True),
        (AccessControl(NAMED), "198.51.101.7", [""], False),
        (AccessControl(NAMED), "::1", [], True),
        (AccessControl(secret=SECRET), "127.0.0.1", [""], False),
        (AccessControl(secret=SECRET), "203.0.113.1", ["", SECRET], True),
        (AccessControl(NAMED, SECRET), "127.0.0.2", [], True),
    ],
)
def test_access_control_admits_named_peers_and_holders_of_the_secret(access, address, offered, admitted):
    assert access.admits(address, offered) is admitted
    assert SECRET not in repr(access)


@given(st.text(st.characters()))
def test_no_other_text_passes_for_the_secret(text):
    assert not AccessControl(secret=SECRET).admits("127.0.0.1", [text])


def test_a_secret_comes_from_a_variable_or_a_file(monkeypatch, tmp_path):
    assert read_secret("CALLFRAME_SECRET") is None
    (tmp_path / "secret").write_text(f"{SECRET}\n")
    monkeypatch.setenv("CALLFRAME_SECRET_FILE", str(tmp_path / "secret"))
    assert read_secret("CALLFRAME_SECRET", 16) == SECRET
    monkeypatch.setenv("CALLFRAME_SECRET", "another")
    with pytest.raises(CallframeError, match="only one"):
        read_secret("CALLFRAME_SECRET")


@pytest.mark.parametrize(
    ("environment", "opening", "complaint"),
    [
        ({}, lambda lines: lines.page(0), "CALLFRAME_SECRET, or name peers"),
        ({}, lambda lines: lines.vosk_server(0), "CALLFRAME_SECRET, or name peers"),
        ({"SECRET": "hush"}, lambda lines: lines.page(0), "at least 16"),
        ({"SECRET": ""}, lambda lines: lines.page(0), "is empty"),
        ({"SECRET_FILE": "hush"}, lambda lines: lines.page(0), "can be read"),
        ({"SECRET": SECRET}, lambda lines: lines.audiosocket(0), "--allow-peer"),
        ({}, lambda lines: lines.twilio(0, "https://line.example"), "CALLFRAME_TWILIO_TOKEN"),
        ({"TWILIO_TOKEN": "hush"}, lambda lines: lines.twilio(0, "http://line.example"), "https address"),
        (
            {"TWILIO_TOKEN": "hush"},
            lambda lines: lines.twilio(0, "https://a:hush@b.example"),
            "https address",
        ),
        ({"SECRET": SECRET}, lambda lines: lines.sip(0, **SIP), "CALLFRAME_SIP_USER"),
        ({"SIP_USER": "hush"}, lambda lines: lines.sip(0, **SIP), "at least 16"),
        ({"SIP_USER": "hush;catchall=yes;a"}, lambda lines: lines.sip(0, **SIP), "only letters"),
        ({}, lambda lines: lines.sip(0, **SIP | {"register": "a@127.0.0.1"}), "CALLFRAME_SIP_PASSWORD"),
        ({}, lambda lines: lines.sip(0, **SIP | {"register": "a:hush@127.0.0.1"}), "with no password"),
        (
            {"SIP_PASSWORD": 'hush"'},
            lambda lines: lines.sip(0, **SIP | {"register": "a@b"}),
            "password has a",
        ),
        ({}, lambda lines: lines.sip(0, **SIP | {"transfer_to": "the desk"}), "is a URI"),
    ],
)
def test_an_unsafe_line_refuses_to_start(monkeypatch, environment, opening, complaint):
    for name, value in environment.items():
        monkeypatch.setenv(f"CALLFRAME_{name}", value)
    with pytest.raises(CallframeError, match=complaint) as refusal, Listeners("0.0.0.0", [], []) as lines:
        opening(lines)
    assert "hush" not in str(refusal.value)


def test_with_a_named_peer_lines_open_to_the_network():
    with Listeners("0.0.0.0", [], ["127.0.0.2"]) as lines:
        lines.page(0)
        lines.audiosocket(0)
        lines.vosk_server(0)
    assert len(lines.shared) == 3
    with pytest.raises(CallframeError, match="an address or a network"):
        read_peers(["pbx.example"])


async def test_the_page_asks_for_the_secret_and_then_leaves_a_cookie(open_line, call_manager):
    url = await open_line("websocket", call_manager, AccessControl(secret=SECRET))
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        assert (await client.get(f"{url}/healthz")).status == 200
        for headers in ({}, password("wrong"), {"Authorization": "Basic é"}, {"Cookie": "callframe="}):
            for path in ("/", "/call", "/static/main.js"):
                assert (await client.get(url + path, headers=headers)).status == 401
        assert (await client.get(url, headers=password(SECRET))).status == 200
        async with client.ws_connect(f"{url}/call") as call:
            assert (await call.receive_json())["type"] in ("turn", "activity")


async def test_a_vosk_client_gives_the_secret_as_password_or_path(open_line, call_manager):
    url = await open_line("vosk-server", call_manager, AccessControl(secret=SECRET))
    async with aiohttp.ClientSession() as client:
        await (await client.ws_connect(f"{url}/{SECRET}")).close()
        await (await client.ws_connect(url, headers=password(SECRET))).close()
        with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
            await client.ws_connect(f"{url}/wrong")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect(f"{url}/{SECRET}", origin="https://elsewhere.example")


@pytest.mark.parametrize(("source", "admitted"), [("127.0.0.2", True), ("127.0.0.3", False)])
async def test_only_named_peers_get_in(open_line, call_manager, source, admitted):
    page, asterisk = [
        await open_line(kind, call_manager, AccessControl(NAMED)) for kind in ("websocket", "audiosocket")
    ]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(source, 0))) as client:
        reply = await client.get(page, headers={"X-Forwarded-For": "127.0.0.2"})
        assert reply.status == (200 if admitted else 403)
    reader, writer = await asyncio.open_connection(*asterisk.split(":"), local_addr=(source, 0))
    if admitted:
        writer.write(b"\x01\x00\x10" + bytes(16))
    assert await reader.read(1) == (b"\x10" if admitted else b"")
    writer.close()


async def test_a_malformed_request_is_not_quoted_in_the_log(open_line, call_manager, caplog):
    url = await open_line("vosk-server", call_manager, AccessControl(secret=SECRET))
    reader, writer = await asyncio.open_connection(*url.removeprefix("ws://").split(":"))
    writer.write(b"GET /hush HTTP/9\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
    assert "hush" not in caplog.text


def test_sip_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "baresip", None)
    with pytest.raises(CallframeError, match=r"\.\[sip\]"), Listeners("127.0.0.1", [], []) as lines:
        lines.sip(0)
