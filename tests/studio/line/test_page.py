"""From an empty folder to a booking, in a real browser and with no terminal."""

from copy import copy
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from callframe.call.limits import Limits
from callframe.domain.line_file import LineFile
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.network.access import AccessControl
from tests.browsers import STUDIO, TOKEN, browsers, follow, log_in
from tests.server.test_screen_reader import tree
from tests.studio.line.clinic import FILES

COMPILING = 300_000  # milliseconds; only a failing test waits this long


def say(page, text):
    """In a page or in a frame. Gives the reply."""
    replies = page.locator(".reply")
    count = max(replies.count(), 1)
    page.get_by_label("Type a question").fill(text)
    page.get_by_label("Type a question").press("Enter")
    expect(replies).to_have_count(count + 1)
    return replies.last


def book(page, name):
    expect(say(page, "an appointment on Thursday at 9:30")).to_contain_text("Dr. Priya Rao")
    say(page, name)
    say(page, "312 555 0148")
    expect(say(page, "yes")).to_contain_text("You're booked")


def press(page, button, said):
    """By keyboard. What was done is then read out, and all on the page has a name."""
    page.get_by_role("button", name=button, exact=True).last.press("Enter")
    expect(page.locator("#said")).to_contain_text(said, timeout=COMPILING)
    expect(page.locator("#said")).to_be_focused()
    tree(page)


def test_an_owner_makes_a_line_that_a_caller_books_on(start_server, vosk_model, tmp_path):
    (folder := tmp_path / "clinic").mkdir()
    options = [f"--model={vosk_model}", f"--domain={folder}", "--engine=vosk"]
    with (
        start_server(*options, CALLFRAME_STUDIO_TOKEN=TOKEN) as server,
        browsers() as start,
    ):
        owner = log_in(start(f"{server.url}/studio/"), "Maya")
        caller = owner.context.browser.new_page()
        caller.goto(server.url)
        expect(say(caller, "when will this line be ready")).to_contain_text("not been set up")

        follow(owner, "make your own line")
        files = [
            {"name": name, "mimeType": "text/csv", "buffer": text.encode()} for name, text in FILES.items()
        ]
        owner.get_by_label("Drop files here").set_input_files(files)
        expect(owner.get_by_role("region", name="slots")).to_contain_text(
            "2 of 3 are free", timeout=COMPILING
        )
        expect(owner.get_by_role("region", name="treatments")).to_contain_text("Door code (it looks secret)")
        expect(owner.get_by_role("cell", name="Is there parking?")).to_be_visible()
        follow(owner, "Change treatments")
        owner.get_by_role("group", name="Supplier").get_by_label("Who may hear it").select_option("Nobody")
        press(owner, "Save to the draft", "saved")

        owner.get_by_role("button", name="Start a trial").click()
        trial = owner.frame_locator("iframe")
        expect(trial.get_by_role("button", name="Is there parking?")).to_be_visible(timeout=COMPILING)
        book(trial, "Tess Trial")

        follow(owner, "Publish")
        expect(owner.get_by_role("listitem").filter(has_text="treatments:")).to_have_text(
            "treatments: Treatment, Price."
        )
        assert not (folder / "line.yaml").exists()
        press(owner, "Publish", "Published")
        expect(owner.locator("#standing")).to_contain_text("Callers have the latest", timeout=COMPILING)
        expect(owner.get_by_role("link", name="Open the caller's page")).to_be_visible()
        expect(owner.get_by_role("button", name="Publish")).to_have_count(0)
        expect(say(caller, "when will this line be ready")).to_contain_text("not been set up")

        caller.reload()
        expect(say(caller, "how much is a filling")).to_contain_text("90")
        expect(say(caller, "is there parking")).to_contain_text("behind the clinic")
        expect(say(caller, "tell me about the crown")).to_contain_text("480")
        expect(caller.locator("body")).not_to_contain_text("Brightco")
        book(caller, "Nadia Okafor")  # the time that the trial took

        owner.get_by_role("navigation", name="Studio").get_by_role("link", name="Bookings").click()
        expect(owner.get_by_role("main")).to_contain_text("Nadia Okafor")
        expect(owner.get_by_role("main")).not_to_contain_text("Tess")


@pytest.fixture
async def client(services, aiohttp_client):
    agent = copy(services.agent)
    agent.line = LineFile(embed=["https://www.example.org"])
    call_manager = CallManager(replace(services, agent=agent), Limits())
    return await aiohttp_client(make_app(call_manager, AccessControl(), [], STUDIO))


async def test_only_the_callers_page_can_be_framed_and_only_by_the_named_sites(client):
    page = await client.get("/", headers={"Sec-Fetch-Dest": "iframe"})
    assert "; frame-ancestors https://www.example.org;" in page.headers["Content-Security-Policy"]
    assert 'id="inspector"' not in await page.text()
    assert (
        "; frame-ancestors 'none';" in (await client.get("/studio/login")).headers["Content-Security-Policy"]
    )
    assert (await client.get("/call", headers={"Origin": "https://www.example.org"})).status == 403


async def test_the_draft_is_behind_the_login(client):
    for path in ("line", "line/try", "line/call", "line/live"):
        assert (await client.get(f"/studio/{path}")).url.path == "/studio/login"
    for path in ("upload?name=a.csv", "edit/calls", "publish", "trial"):
        assert (await client.post(f"/studio/line/{path}", data=b"{}")).status == 403
