"""Two servers of two workers behind Kamailio and nginx, with a store in PostgreSQL, and the files in deploy.

Only their addresses, ports and paths are changed. The servers stop one by one, so the tests go in order.
"""

import re
import shutil
import signal
import ssl
import subprocess
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import psutil
import pytest
from callers import Refused, dial
from callers.sip import SipCaller

from callframe.db.store.core import Store
from tests.operating import Scrape, are_gone, events, make_certificate, reply_to, running, typed_call
from tests.postgres import running_postgres

DEPLOY = Path(__file__).parents[3] / "deploy"
FRONT = "127.0.0.1"
PORTS = ((8080, 5070), (9080, 6070))  # of each server's page and first worker
SITE, PHONE = f"https://{FRONT}", f"sip:5550100@{FRONT}:5060"
SECRETS = {
    name: f"the-{name}-of-these-tests" for name in ("secret", "sip-user", "studio-token", "metrics-token")
}
CALLS_A_SERVER = 6
NGINX = """daemon off; pid nginx.pid; events {{}}
http {{
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    include {};
}}"""


def install(name, folder, changes=None):
    text = (DEPLOY / name).read_text()
    for old, new in (changes or {}).items():
        assert old in text
        text = text.replace(old, new)
    (folder / name).write_text(re.sub(r"192\.0\.2\.\d+", FRONT, text).replace("/etc/callframe", str(folder)))
    return folder / name


@pytest.fixture(scope="module")
def cluster(namespace, tmp_path_factory, program, vosk_model):
    folder = tmp_path_factory.mktemp("front")
    program("openssl", "openssl")
    certificate, _ = make_certificate(folder, FRONT)
    (folder / "nginx").mkdir()
    (folder / "main.conf").write_text(NGINX.format(install("nginx.conf", folder, {"12:8080": "12:9080"})))
    nginx = [
        program("nginx", "nginx-light"),
        "-p",
        folder / "nginx",
        "-c",
        folder / "main.conf",
        "-e",
        "stderr",
    ]
    relay = [program("rtpengine", "rtpengine-daemon"), "--config-file=none", "--foreground", "--log-stderr"]
    relay += ["--table=-1", f"--interface=public/{FRONT}", f"--interface=local/{FRONT}"]
    relay += ["--listen-ng=127.0.0.1:2223", "--endpoint-learning=immediate", "--num-threads=1"]
    proxy = [program("kamailio", "kamailio"), "-f", DEPLOY / "kamailio.cfg", "-DD", "-Y", folder]
    workers = install("dispatcher.list", folder, {"12:507": "12:607"})
    proxy += ["-l", f"udp:{FRONT}:5060", "-A", f'WORKERS="{workers}"']
    with ExitStack() as stack:
        url = stack.enter_context(running_postgres(folder)).new_database()
        stack.enter_context(running(relay, folder / "rtpengine.log"))
        servers = []
        for page, sip in PORTS:
            home = tmp_path_factory.mktemp("server")
            for name, secret in SECRETS.items():
                (home / name).write_text(secret)
            changes = {"= 8080": f"= {page}", "= 5070": f"= {sip}"}
            changes["postgresql://callframe@192.0.2.20:5432/callframe"] = url
            command = [
                sys.executable,
                "-m",
                "callframe",
                "serve",
                "--config",
                install("callframe.toml", home, changes),
            ]
            command += [f"--model={vosk_model}", f"--max-calls={CALLS_A_SERVER}", "--today=2027-03-01"]
            process = stack.enter_context(running(command, home / "log"))
            stack.callback(process.send_signal, signal.SIGINT)
            servers.append(SimpleNamespace(process=process, log=home / "log", url=f"http://{FRONT}:{page}"))
        for server in servers:
            while "Studio:" not in server.log.read_text():
                assert server.process.poll() is None, server.log.read_text()
                time.sleep(0.05)
        stack.enter_context(running(nginx, folder / "nginx.log"))
        environment = {"CALLFRAME_SIP_USER": SECRETS["sip-user"], "TRUNK_NETWORKS": "127.0.0.1/32"}
        stack.enter_context(running(proxy, folder / "kamailio.log", **environment))
        store = stack.enter_context(closing(Store(url)))
        yield SimpleNamespace(servers=servers, store=store, certificate=certificate)


@pytest.fixture
async def client(cluster, until):
    """Once the front is listening, and earlier tests' calls are over."""
    await until(lambda: {443, 2223, 5060} <= listening_ports())
    for server in cluster.servers:
        await until(lambda s=server: s.process.poll() is not None or not calls_on(s))
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=cluster.certificate)),
        cookie_jar=aiohttp.CookieJar(unsafe=True),
    ) as session:
        await session.get(SITE.replace("//", f"//anyone:{SECRETS['secret']}@"), raise_for_status=True)
        yield session


def listening_ports():
    tables = "".join(Path("/proc/thread-self/net", kind).read_text() for kind in ("tcp", "udp"))
    return {int(port, 16) for port in re.findall(r"\d+: \w+:(\w+) 0+:0+", tables)}


def calls_on(server):
    """Those in progress."""
    ended = {event["call"] for event in events(server, "call ended")}
    return [event for event in events(server, "call began") if event["call"] not in ended]


async def phone_call(calls):
    caller = await calls.enter_async_context(dial("sip", PHONE))
    await caller.next_sound()
    return caller


async def test_calls_spread_and_the_studio_and_the_wizard_see_them_all(cluster, client, until):
    async with AsyncExitStack() as calls:
        for _ in range(4):
            await phone_call(calls)
        for _ in range(4):
            call = await calls.enter_async_context(await typed_call(client, SITE))
            assert (await reply_to(call, "flights from dallas to atlanta"))["row_count"] > 0
        await until(lambda: sum(len(calls_on(server)) for server in cluster.servers) == 8)
        for server in cluster.servers:
            assert Counter(event["line"] for event in calls_on(server)) == {"sip": 2, "browser": 2}
            assert {event["worker"] for event in calls_on(server) if event["line"] == "sip"} == {0, 1}
        ids = {event["call"] for server in cluster.servers for event in calls_on(server)}
        await until(lambda: {call.id for call in cluster.store.calls(100)} == ids)
        login = {"name": "first", "token": SECRETS["studio-token"]}
        await client.post(f"{SITE}/studio/login", data=login, headers={"Origin": SITE}, raise_for_status=True)
        for _ in cluster.servers:  # nginx takes them in turn
            page = await (await client.get(f"{SITE}/studio/calls")).text()
            assert set(re.findall(r"/studio/calls/(\w{32})", page)) == ids
            live = (await (await client.get(f"{SITE}/studio/wizard/calls")).json())["calls"]
            assert {call["id"] for call in live} == ids
        for call in live:
            address = f"{SITE}/studio/wizard/calls/{call['id']}?server={call['server']}&mode=watch"
            async with client.ws_connect(address) as console:
                assert (await console.receive_json())["type"] == "taken"


async def test_metrics_need_their_own_token_and_do_not_pass_nginx(cluster, client):
    bearer = {"Authorization": f"Bearer {SECRETS['metrics-token']}"}
    url = f"{cluster.servers[0].url}/metrics"
    assert (await client.get(f"{SITE}/metrics", headers=bearer)).status == 404
    assert (await client.get(url.replace("//", f"//anyone:{SECRETS['secret']}@"))).status == 401
    assert Scrape(await (await client.get(url, headers=bearer)).text())("calls_ended_total", line="sip") == 2


async def test_a_caller_never_sees_the_secret_name(cluster, client, monkeypatch):
    seen, receive = [], SipCaller._on_sip
    monkeypatch.setattr(SipCaller, "_on_sip", lambda *given: seen.append(given[1]) or receive(*given))
    async with AsyncExitStack() as calls:
        await phone_call(calls)
    assert set(re.findall(rb"Contact: <sip:([^@]*)", b"".join(seen))) == {b"callframe"}
    assert SECRETS["sip-user"].encode() not in b"".join(seen)


async def test_a_caller_hears_busy_only_when_every_worker_is_full(cluster, client):
    async with AsyncExitStack() as calls:
        for _ in range(3):  # these fill one worker, which Kamailio does not know
            await calls.enter_async_context(dial("sip", f"sip:{SECRETS['sip-user']}@{FRONT}:5070"))
        for _ in range(2 * CALLS_A_SERVER - 3):
            await calls.enter_async_context(dial("sip", PHONE))
        with pytest.raises(Refused, match="486"):
            await phone_call(calls)


async def test_while_one_server_finishes_its_calls_and_after_it_is_killed_the_other_takes_new_ones(
    cluster, client, until
):
    first, second = cluster.servers

    async def new_calls_go_to_the_second():
        async with AsyncExitStack() as calls:
            for _ in range(2):
                await phone_call(calls)
                await calls.enter_async_context(await typed_call(client, SITE))
            await until(lambda: len(calls_on(second)) == 4)
        await until(lambda: not calls_on(second))

    async with AsyncExitStack() as held:
        for port in (5070, 5072):
            await held.enter_async_context(dial("sip", f"sip:{SECRETS['sip-user']}@{FRONT}:{port}"))
        first.process.terminate()
        await until(lambda: len(events(first, "stopping within")) == 2)
        await new_calls_go_to_the_second()
        assert len(calls_on(first)) == 2
        supervisor = psutil.Process(first.process.pid)
        for process in (supervisor, *supervisor.children(recursive=True)):
            process.kill()
        await new_calls_go_to_the_second()


async def test_a_killed_supervisor_leaves_no_process_and_its_calls_are_hung_up(cluster, client, until):
    supervisor = psutil.Process(cluster.servers[1].process.pid)
    async with AsyncExitStack() as calls:
        caller = await phone_call(calls)
        family = supervisor.children(recursive=True)
        supervisor.kill()
        await until(caller.ended.is_set)
    await until(lambda: are_gone(family))
    assert cluster.store.calls(1)[0].end_reason == "shutdown"


def test_systemd_accepts_the_unit(tmp_path, program):
    analyse = program("systemd-analyze", "systemd")
    unit = install("callframe.service", tmp_path, {"/opt/callframe/bin/callframe": shutil.which("true")})
    result = subprocess.run([analyse, "verify", unit], capture_output=True, text=True)
    assert (result.returncode, [line for line in result.stderr.splitlines() if unit.name in line]) == (0, [])
