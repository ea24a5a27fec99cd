"""The webhook, against a receiver on loopback that verifies with the Standard Webhooks library."""

import asyncio
import base64
import hmac
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from aiohttp import web
from standardwebhooks import Webhook

from callframe.db.store.bookings import outbox as outboxes
from callframe.db.store.bookings.outbox import DeliveryCounts, Outbox
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store, utc_now
from callframe.domain.line_file import read_line
from callframe.errors import CallframeError
from callframe.server import webhook
from callframe.server.webhook import deliver_due, delivering, read_signers
from callframe.settings import Settings
from tests.db.conftest import location, postgres  # noqa: F401
from tests.records import message, visit

KEY = bytes(range(32))
SECRET = f"whsec_{base64.b64encode(KEY).decode()}"
SIGNERS = [Webhook(b"the secret that is being retired"), Webhook(SECRET)]


@pytest.fixture
async def receiver(aiohttp_server):
    seen = SimpleNamespace(events=[], ids=[], status=204, elsewhere=0, answering=asyncio.Event())
    seen.answering.set()

    async def hook(request):
        body, headers = await request.read(), request.headers
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        assert (
            f"v1,{base64.b64encode(hmac.digest(KEY, signed, 'sha256')).decode()}"
            in headers["webhook-signature"]
        )
        seen.events.append(Webhook(SECRET).verify(body, dict(headers)))
        seen.ids.append(headers["webhook-id"])
        await seen.answering.wait()
        return web.Response(status=seen.status, headers={"Location": "/elsewhere"})

    async def elsewhere(_):
        seen.elsewhere += 1
        return web.Response()

    app = web.Application()
    app.add_routes([web.post("/hook", hook), web.route("*", "/elsewhere", elsewhere)])
    seen.server = await aiohttp_server(app)
    seen.line = Settings(domain="clinic", timezone="Europe/London", notify=str(seen.server.make_url("/hook")))
    return seen


@pytest.fixture
def store(tmp_path):
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        yield store


@pytest.fixture
def wait(monkeypatch):
    waited = [timedelta()]
    monkeypatch.setattr(outboxes, "utc_now", lambda: utc_now() + sum(waited, timedelta()))
    return lambda **time: waited.append(timedelta(**time))


async def test_changes_made_before_a_restart_arrive_in_order(store, receiver, until):
    service = BookingService(store, settings=receiver.line)
    first = service.run("a", visit(1)).booking.code
    second = service.run("b", visit(2, month=12, replaces=first)).booking.code
    service.cancel(second)
    BookingService(store, settings=replace(receiver.line, domain="another")).run("c", message())
    with closing(Store(store.name)) as again:
        services = SimpleNamespace(store=again, agent=SimpleNamespace(settings=receiver.line))
        async with delivering(lambda: services, SIGNERS):
            await until(lambda: Outbox(store, "clinic").counts() == DeliveryCounts(0, 0, 0))
    assert [event["type"] for event in receiver.events] == ["visit.created", "visit.moved", "visit.cancelled"]
    moved = receiver.events[1]["data"]
    assert (moved["id"], moved["code"], moved["starts_at"]) == (first, second, "2030-12-02T09:30:00+00:00")
    assert moved["previous"]["starts_at"] == "2030-07-01T09:30:00+01:00"
    assert (moved["name"], moved["fields"]) == ("Ann Lee", {"phone": "01632 960123"})


async def test_among_several_workers_each_is_sent_once(location, receiver):  # noqa: F811
    stores = [Store(location) for _ in range(4)]
    texts = [f"né\0\ud800 {number}" for number in range(30)]
    for number, text in enumerate(texts):
        BookingService(stores[0], settings=receiver.line).run("a", message(text, number))
    while sum(await asyncio.gather(*(deliver_due(store, receiver.line, SIGNERS) for store in stores))):
        pass
    assert sorted(event["data"]["fields"]["text"] for event in receiver.events) == sorted(texts)
    for store in stores:
        store.close()


async def test_a_failure_is_tried_ever_later_and_then_given_up(store, receiver, wait):
    service, outbox = BookingService(store, settings=receiver.line), Outbox(store, "clinic")
    service.cancel(service.run("a", visit(1)).booking.code)
    receiver.status = 307
    for seconds in outboxes.WAIT_SECONDS:
        assert await deliver_due(store, receiver.line, SIGNERS) == 1
        wait(seconds=0.5 * seconds)
        assert await deliver_due(store, receiver.line, SIGNERS) == 0  # nor does the cancellation overtake it
        wait(seconds=0.8 * seconds)
    await deliver_due(store, receiver.line, SIGNERS)
    assert (len(set(receiver.ids)), receiver.elsewhere, outbox.counts()) == (1, 0, DeliveryCounts(1, 0, 1))
    assert outbox.failures(9)[0].problem == "it answered 307, and redirects are not followed"
    receiver.status = 200
    outbox.retry()
    while await deliver_due(store, receiver.line, SIGNERS):
        pass
    assert [event["type"] for event in receiver.events[-2:]] == ["visit.created", "visit.cancelled"]


async def test_a_receiver_that_hangs_holds_up_no_booking(store, receiver, wait, until, monkeypatch):
    service, outbox = BookingService(store, settings=receiver.line), Outbox(store, "clinic")
    service.run("a", message())
    receiver.answering.clear()
    sending = asyncio.create_task(deliver_due(store, receiver.line, SIGNERS))
    await until(lambda: receiver.events)
    assert BookingService(store).run("b", visit(1)).result == "booked"
    sending.cancel()  # as when its worker dies
    assert outbox.claim(9) == []
    wait(seconds=outboxes.CLAIM_SECONDS)
    monkeypatch.setattr(webhook, "ANSWER_SECONDS", 0.05)
    await deliver_due(store, receiver.line, SIGNERS)
    assert outbox.failures(9)[0].problem == "no answer within 0.05 s"
    receiver.answering.set()


@pytest.mark.parametrize("secret", [None, "whsec_c2hvcnQ=", "a pass phrase that is long but is not base64!"])
def test_a_webhook_needs_a_good_secret(secret, monkeypatch):
    monkeypatch.setenv(webhook.SECRET, secret) if secret else monkeypatch.delenv(webhook.SECRET, False)
    with pytest.raises(CallframeError, match=r"CALLFRAME_WEBHOOK_SECRET.*openssl"):
        read_signers(Settings(notify="http://127.0.0.1/"))


@pytest.mark.parametrize(
    ("address", "problem"),
    [
        ("example.org/hook", "give a URL"),
        ("file:///hook", "give a URL"),
        ("https://example.org:port/", "give a URL"),
        ("https://me:secret@example.org/", "take the user"),
        ("http://example.org/", "use https"),
    ],
)
def test_a_bad_address_is_refused_with_its_line(tmp_path, address, problem):
    (tmp_path / "line.yaml").write_text(f"faq: faq.csv\nnotify: {address}\n")
    with pytest.raises(CallframeError, match=f"line.yaml:2: .*{problem}"):
        read_line(tmp_path)
