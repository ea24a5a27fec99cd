"""The studio's list of bookings and messages, its export, and the calendar feed."""

import asyncio
import csv
import io
from contextlib import closing
from copy import copy
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from callframe.call.limits import Limits
from callframe.db.store.bookings.calendar_secrets import CalendarSecret
from callframe.db.store.bookings.listing import BookingSearch, Listing
from callframe.db.store.bookings.outbox import Outbox
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.transactions import BookingRequest
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.network.access import AccessControl
from callframe.settings import Settings
from callframe.studio.bookings.files import calendar
from tests.browsers import STUDIO, browsers, follow, log_in, studio_client
from tests.records import message, visit

MARKUP = '=HYPERLINK("x") <img src=x onerror=alert(1)>'


@pytest.fixture
def line(tmp_path):
    store = str(tmp_path / "calls.sqlite")
    return Settings(domain="clinic", store=store, timezone="Europe/London", notify="http://127.0.0.1:9/key")


@pytest.fixture
def store(line):
    with closing(Store(line.store)) as store:
        yield store


@pytest.fixture
def service(store, line):
    return BookingService(store, settings=line)


@pytest.fixture
def serve(services, store, line, service, aiohttp_server):
    agent = copy(services.agent)
    agent.settings = line
    call_manager = CallManager(replace(services, store=store, agent=agent, booking_service=service), Limits())
    return lambda secret=None: aiohttp_server(make_app(call_manager, AccessControl((), secret), [], STUDIO))


async def test_the_owner_cancels_marks_and_exports(serve, service, store, tmp_path):
    service.run("a", visit(1, holder="Zoë Ray"))
    service.run("b", message(MARKUP))
    outbox = Outbox(store, "clinic")
    outbox.failed(outbox.claim(1)[0], "it answered 500")
    url = str((await serve()).make_url("/studio/bookings"))

    def browse():
        with browsers() as open_page:
            page = log_in(open_page(url), "first")
            note, booking = (page.get_by_role("row").filter(has_text=text) for text in (MARKUP, "Zoë Ray"))
            note.get_by_role("button", name="Done").click()
            expect(note.locator(".badge")).to_have_text("done")
            with page.expect_download() as download:
                page.get_by_role("link", name="Export all").click()
            exported = download.value.path().read_text(encoding="utf-8-sig")
            page.get_by_role("searchbox").fill("zoe 01632960123")
            page.keyboard.press("Enter")
            expect(note).to_have_count(0)
            expect(booking).to_contain_text("Mon 2030-07-01 09:30–10:00")
            booking.get_by_text("Cancel…").click()
            booking.get_by_role("button", name="Yes, cancel").click()
            expect(booking.locator(".badge")).to_have_text("cancelled")
            expect(note).to_have_count(0)
            follow(page, "See why")
            expect(page.get_by_text("it answered 500")).to_be_visible()
            assert "/key" not in page.content()
            page.get_by_role("button", name="Send all again now").click()
            expect(page.get_by_text("3 changes waiting")).to_be_visible()
            return exported

    note, booking = csv.DictReader(io.StringIO(await asyncio.to_thread(browse)))
    assert (note["text"], note["status"], note["code"]) == (f"'{MARKUP}", "done", "")
    assert (booking["starts"], booking["phone"]) == ("2030-07-01 09:30", "01632 960123")
    assert service.run("c", visit(1)).result == "booked"


async def test_the_list_is_filtered_and_paged(serve, service):
    old = service.run("a", visit(20)).booking.code
    service.run("b", visit(2, replaces=old, holder="Bo Moved"))
    service.run("c", visit(1, holder="Cy Sooner"))
    for number in range(51):
        service.run("d", message(f"100% sure {number}", number))
    async with studio_client(str((await serve()).make_url(""))) as client:

        async def shown(**query):
            return await (await client.get("/studio/bookings", params=query)).text()

        assert "51 to 53 of 53" in await shown(page=2)
        assert "1 to 50 of 51" in await shown(kind="message", words="0%")
        assert "Nothing fits" in await shown(words="1%")
        assert "1 to 1 of 1" in await shown(since="2030-07-02", until="2030-07-02")
        assert "1 to 1 of 1" in await shown(words=old)
        coming = await shown(order="soonest")
        assert "of 2<" in coming and coming.index("Cy Sooner") < coming.index("Bo Moved")
        assert "cannot search by state" in await shown(state="lost")
        late = await client.post("/studio/bookings", data={"code": old, "action": "cancel"})
        assert (late.status, "has moved it" in await late.text()) == (400, True)


async def test_the_feed_is_only_at_its_latest_address(serve, service, store, aiohttp_client):
    service.run("a", visit(1))
    client, secret = (
        await aiohttp_client(await serve("the-secret-of-the-page")),
        CalendarSecret(store, "clinic"),
    )
    assert (await client.get("/calendar/None.ics")).status == 404
    secret.renew()
    old = secret.read()
    secret.renew()
    assert (await client.get(f"/calendar/{old}.ics")).status == 404
    feed = await client.get(f"/calendar/{secret.read()}.ics")
    assert (feed.content_type, len(Calendar.from_ical(await feed.read()).walk("VEVENT"))) == (
        "text/calendar",
        1,
    )


def test_an_event_follows_its_booking(service, store, line):
    def events():
        return Calendar.from_ical(calendar(line, "Clinic", date(2030, 6, 1))).walk("VEVENT")

    name = "Ann\r\nEND:VEVENT\0; Lee"
    code = service.run("a", visit(1, holder=name)).booking.code
    service.run("m", message())
    (first,) = events()
    assert (first.start, first["summary"]) == (
        datetime(2030, 7, 1, 8, 30, tzinfo=UTC),
        "Ann \nEND:VEVENT ; Lee, Dr Rao",
    )
    code = service.run("b", visit(2, month=12, replaces=code)).booking.code
    (moved,) = events()
    assert (moved["uid"], moved["sequence"]) == (first["uid"], 1)
    assert moved.end == datetime(2030, 12, 2, 10, tzinfo=UTC)
    service.cancel(code)
    (cancelled,) = events()
    assert (cancelled["uid"], cancelled["sequence"], cancelled["status"]) == (first["uid"], 2, "CANCELLED")
    service.run(
        "c", BookingRequest(0, "Bo", 1, 9.0, (), {"legs": [{"date": "2030-06-03"}, {"date": "2030-06-09"}]})
    )
    assert [event.start for event in events()[:2]] == [date(2030, 6, 3), date(2030, 6, 9)]
    assert Listing(store, "another").find(BookingSearch()) == []
