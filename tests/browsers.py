"""Real Chromium, and logging in to the studio."""

import os
import re
import shutil
from contextlib import asynccontextmanager, contextmanager
from functools import partial

import aiohttp
import pytest
from playwright.sync_api import expect, sync_playwright

from callframe.studio.app import add_studio

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
TOKEN = "the-token-of-these-tests"  # give it to a server as CALLFRAME_STUDIO_TOKEN
STUDIO = [partial(add_studio, token=TOKEN)]  # to mount on a server

# Keeps the loudest sample that has reached the speaker since it was last reset.
LISTEN_IN = """
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) {
        const analyser = connect.call(this, new AnalyserNode(this.context)), wave = new Float32Array(2048);
        setInterval(() => {
          analyser.getFloatTimeDomainData(wave);
          window.loudest = Math.max(window.loudest ?? 0, ...wave);
        }, 20);
      }
      return connect.call(this, target);
    };
"""

expect.set_options(timeout=30_000)


@contextmanager
def browsers(expected=None):
    """Gives a function that starts a browser at an address. No page may log an error but the `expected`."""
    if not CHROMIUM:
        pytest.skip("no Chromium: install it, or set CHROMIUM to its path")
    complaints = []

    def start(url, *flags, **context):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*OFFLINE, *flags])
        page = browser.new_page(**context)
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.goto(url)
        return page

    with sync_playwright() as playwright:
        yield start
    assert not [one for one in complaints if not (expected and expected in str(one))]


@contextmanager
def open_page(url, *flags, before=lambda page: None, **context):
    """The caller's page, which must ask nothing of any other site."""
    with browsers() as start:
        page, requests = start("about:blank", *flags, **context), []
        page.on("request", lambda request: requests.append(request.url))
        page.add_init_script(LISTEN_IN)
        before(page)
        page.goto(url)
        yield page
    assert all(request.startswith(url) for request in requests)


def follow(page, link):
    """A click returns before the next page's script has run."""
    with page.expect_event("load"):
        page.get_by_role("link", name=link).click()


def type_turn(page, text):
    """Gives the reply."""
    replies = page.locator(".reply")
    count = max(replies.count(), 1)  # the first turn brings the greeting too
    page.get_by_label("Type a question").fill(text)
    page.keyboard.press("Enter")
    expect(replies).to_have_count(count + 1)
    return replies.last


def log_in(page, name):
    """For a page that has been sent to the login."""
    page.get_by_label("Your name").fill(name)
    page.get_by_label("The token").fill(TOKEN)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()
    page.wait_for_load_state()
    return page


@asynccontextmanager
async def studio_client(url, name="first"):
    """An HTTP client that is logged in. Its addresses start with /studio."""
    async with aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        await client.post("/studio/login", data={"name": name, "token": TOKEN})
        html = await (await client.get("/studio/wizard")).text()
        client.headers["X-CSRF-Token"] = re.search(r'name="csrf" content="([^"]+)"', html)[1]
        yield client
