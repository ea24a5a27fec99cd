"""What the studio says before and after it deletes a call, or takes an import back."""

import asyncio
from contextlib import closing
from copy import copy
from dataclasses import replace
from functools import partial

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from callframe.call.limits import Limits
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.store.tables import bookings
from callframe.db.store.versions.training import TrainingResult, Trainings
from callframe.db.store.versions.versions import Versions
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.network.access import AccessControl
from tests.browsers import STUDIO, browsers, follow, log_in

NAME = "my name is Quillfeather"


@pytest.fixture
def store(tmp_path):
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        yield store


@pytest.fixture
async def url(services, store, aiohttp_server):
    agent = copy(services.agent)
    agent.settings = replace(agent.settings, store=store.name)
    call_manager = CallManager(
        replace(services, store=store, agent=agent, booking_service=BookingService(store)), Limits()
    )
    return str(
        (await aiohttp_server(make_app(call_manager, AccessControl(), [], STUDIO))).make_url("/studio")
    )


def hold_call(agent, store, *texts):
    call_id, context = store.start_call(line="browser", domain="flights", language="en"), Context()
    for text in texts:
        context, turn = agent.settle(
            agent.respond(context, [Hypothesis(text)]), partial(BookingService(store).run, call_id)
        )
        store.add_turn(call_id, turn)
    store.end_call(call_id, "hung_up")
    return call_id


async def test_deleting_a_call_shows_what_goes_and_what_stays(services, store, url, tmp_path):
    call = partial(hold_call, services.agent, store)
    maker = call("book the earliest flight from boston to denver on friday", NAME, "yes", "<b>thanks</b>")
    with store.transaction("read") as connection:
        code = connection.scalar(select(bookings.c.code))
    canceller = call("cancel my booking", " ".join(code), NAME, "yes")
    trainings = Trainings(Versions(store, "flights", "en"))
    trainings.ask("first")
    trainings.finish(trainings.claim(), TrainingResult(b"", {}, {}, [maker], None, False))

    def browse():
        with browsers() as open_page:
            page = log_in(open_page(url), "first")
            page.goto(f"{url}/privacy?call={maker}")
            expect(page.get_by_label("What the caller said")).to_contain_text(NAME, ignore_case=True)
            expect(page.get_by_text("Trained version 1 learned from this")).to_be_visible()
            expect(page.get_by_label(f"Also delete call {canceller[:8]}")).not_to_be_checked()
            page.get_by_role("button", name="Delete this call").click()
            expect(page.get_by_role("status")).to_contain_text(f"The name remains in call {canceller[:8]}")
            expect(page.get_by_role("status")).not_to_contain_text("No copy")
            follow(page, "Delete that call")
            page.get_by_role("button", name="Delete this call").click()
            expect(page.get_by_role("status")).to_contain_text("No copy of what was deleted is left")

    await asyncio.to_thread(browse)
    assert not [path for path in tmp_path.glob("calls.*") if b"quillfeather" in path.read_bytes().lower()]


async def test_an_import_is_taken_back_from_its_page(url, tmp_path):
    (path := tmp_path / "<theirs>.csv").write_text("text,paraphrase\ncome again,repeat that\n")

    def browse():
        with browsers() as open_page:
            page = log_in(open_page(url), "first")
            page.goto(f"{url}/data")
            page.get_by_label("File").set_input_files(path)
            page.get_by_role("button", name="Import", exact=True).click()
            page.get_by_text("1. <theirs>.csv by first").click(timeout=60_000)
            expect(page.get_by_text("1 with only a paraphrase")).to_be_visible()
            page.get_by_role("button", name="Take this import back").click()
            expect(page.get_by_role("status")).to_contain_text("Taken back: 1 removed")
            page.goto(f"{url}/data")
            expect(page.get_by_text("There are no labels yet")).to_be_visible()

    await asyncio.to_thread(browse)
