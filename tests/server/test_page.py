"""The page, in real Chromium."""

import re
import sqlite3
from contextlib import closing
from datetime import datetime

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from callframe.domain.folder import find_folder
from callframe.tables.embedded import embedded_database
from tests.browsers import open_page, type_turn

FLIGHTS = """
    SELECT DISTINCT flight_id, from_airport, to_airport, departure_time, arrival_time FROM flight
    JOIN airport_service a ON a.airport_code = from_airport JOIN city origin ON origin.city_code = a.city_code
    JOIN airport_service b ON b.airport_code = to_airport JOIN city goal ON goal.city_code = b.city_code
    WHERE origin.city_name = 'BOSTON' AND goal.city_name = 'DENVER'
"""


def clock(text):
    return int(datetime.strptime(text, "%I:%M %p").strftime("%H%M"))


def test_a_spoken_question_gets_the_right_rows_and_a_spoken_reply(server, speech, tmp_path):
    wav = tmp_path / "question.wav"
    soundfile.write(wav, speech("Show me flights from Boston to Denver.", 48000, before=1.5, after=1), 48000)
    microphone = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={wav}%noloop"]
    with open_page(server.url, *microphone, permissions=["microphone"]) as page:
        page.get_by_role("button", name="Start call").click()
        expect(page.locator(".said:not(.partial)")).to_contain_text("from boston to denver")
        expect(page.locator("#inspection")).to_contain_text(
            re.compile(r"SELECT.*Until the reply began", re.S)
        )
        expect(page.locator(".branch").first).to_contain_text(re.compile(r"from city to city.*BOSTON"))
        expect(page.locator("#inspection")).not_to_contain_text("undefined")
        page.evaluate("window.loudest = 0")
        while page.evaluate("window.loudest") < 0.05:
            expect(page.locator("#status")).to_have_text("Speaking")
        headings, *rows = (row.locator("th, td").all_text_contents() for row in page.locator("tr").all())
        cells = [dict(zip(headings, row, strict=True)) for row in rows]
        shown = [(row["From"], row["To"], clock(row["Leaves"]), clock(row["Arrives"])) for row in cells]
        with closing(sqlite3.connect(embedded_database(find_folder("flights", "en")))) as database:
            flights = database.execute(FLIGHTS).fetchall()
        assert sorted(shown) == sorted(flight[1:] for flight in flights) != []
        expect(page.locator("figcaption")).to_have_text(re.compile(rf"^{len(flights)} rows"))
        page.get_by_role("button", name="Hang up").click()
        expect(page.locator(".ended")).to_have_text("The call has ended.")


def test_a_phone_with_its_microphone_denied_works_by_keyboard_and_text_stays_text(server):
    denied = ["--use-fake-device-for-media-stream", "--deny-permission-prompts"]
    with open_page(server.url, *denied, viewport={"width": 360, "height": 700}) as page:
        page.get_by_role("button", name="Start call").press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("The microphone is blocked")
        expect(page.get_by_label("Type a question")).to_be_focused()
        page.keyboard.type("<img src=x><b>bold</b>\n")
        expect(page.locator(".said")).to_have_text("You: <img src=x><b>bold</b>")
        page.keyboard.type("flights from Dallas to Atlanta\n")
        expect(page.get_by_role("cell", name="ATL").first).to_be_visible()
        expect(page.get_by_role("log")).to_contain_text("Atlanta")
        assert page.locator("#turns img, #turns b, #inspector img, #inspector b").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="Details").press("Space")
        expect(page.locator("#inspection pre")).to_be_visible()
        page.get_by_role("button", name="Keypad").press("Enter")
        page.get_by_role("group", name="Keypad").get_by_role("button", name="*").press("Enter")
        expect(page.locator(".said").last).to_have_text("You: repeat")
        expect(page.locator(".keys")).to_have_text("You pressed *")
        expect(page.locator(".reply").last).to_be_in_viewport()
        type_turn(page, "the first one")  # a yes or a no is due, which is one key
        page.locator("#keypad").evaluate(
            "pad => [1, 9].forEach(key => pad.querySelector(`[value='${key}']`).click())"
        )
        expect(page.locator(".keys").nth(1)).to_have_text("You pressed 1")


def test_the_page_s_resampler_keeps_speech_and_drops_what_would_alias(server):
    script = """async ([from, to, hertz]) => {
        const resampler = new (await import("./static/resampler.js")).Resampler(from, to), out = [];
        const tone = new Float32Array(from).map((_, n) => Math.sin((2 * Math.PI * hertz * n) / from));
        for (let at = 0; at < from; at += 128) out.push(...resampler.feed(tone.slice(at, at + 128)));
        return out;
    }"""
    with open_page(server.url) as page:
        for source, target, hertz, gain in [
            (44100, 16000, 3000, 1),
            (16000, 48000, 5000, 1),
            (48000, 16000, 11000, 0),
        ]:
            output = np.array(page.evaluate(script, [source, target, hertz]))
            assert target - 50 < len(output) <= target
            exact = gain * np.sin(2 * np.pi * hertz * np.arange(len(output)) / target)
            assert np.abs(output - exact)[100:].max() < 0.02


def test_on_a_small_phone_no_cell_or_status_is_cut_and_details_leave_the_reply(server, tmp_path):
    soundfile.write(wav := tmp_path / "silence.wav", np.zeros(48000), 48000)
    microphone = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={wav}"]
    phone = {"viewport": {"width": 320, "height": 640}, "permissions": ["microphone"]}
    cut_off = """cells => cells.filter(cell =>
        cell.getBoundingClientRect().right > innerWidth || cell.scrollWidth > cell.clientWidth + 1).length"""
    with open_page(server.url, *microphone, **phone) as page:
        page.get_by_role("button", name="Start call").click()
        reply = type_turn(page, "flights from Dallas to Atlanta under 900 dollars")
        expect(page.get_by_role("cell", name="$").first).to_be_attached()
        assert page.locator("td, #status, #dock").evaluate_all(cut_off) == 0
        page.get_by_role("button", name="Details").click()
        expect(page.get_by_role("heading", name="Inside the turn")).to_be_in_viewport()
        expect(reply).to_be_in_viewport(ratio=0.8)
        page.set_viewport_size({"width": 1280, "height": 800})
        expect(page.locator(".stacked")).to_have_count(0)


class Wire:
    """Stands between the page and the server, to fail as a network or a server does."""

    is_down = False
    passes = staticmethod(lambda message: True)

    def lay(self, page):
        page.clock.install()
        page.route_web_socket("**/call", self._connect)

    def _connect(self, socket):
        self.socket = socket
        if self.is_down:
            socket.close()
        else:
            self.server = socket.connect_to_server()
            self.server.on_message(lambda message: self.passes(message) and socket.send(message))


def test_a_call_stays_on_the_page_until_another_connects_and_typing_is_not_lost(server):
    with open_page(server.url, before=(wire := Wire()).lay) as page:
        type_turn(page, "flights from Dallas to Atlanta")
        wire.is_down = True
        wire.server.close()
        wire.socket.close()
        expect(page.get_by_role("alert")).to_have_text("The server cannot be reached.")
        (box := page.get_by_label("Type a question")).fill("flights from Denver to Boston")
        box.press("Enter")
        expect(box).to_have_value("flights from Denver to Boston")
        expect(page.locator(".said")).to_have_text("You: flights from Dallas to Atlanta")
        expect(page.locator("#turns button")).to_have_count(0)
        wire.is_down = False
        box.press("Enter")
        expect(page.locator(".said")).to_have_text("You: flights from Denver to Boston")
        expect(page.get_by_role("alert")).to_have_text("")


@pytest.mark.parametrize(
    "passes", [lambda _: False, lambda message: message == '{"type": "pong"}'], ids=["all", "call"]
)
def test_a_server_or_a_call_that_hangs_is_reported_until_it_is_back(server, passes):
    with open_page(server.url, before=(wire := Wire()).lay) as page:
        type_turn(page, "help")
        expect(page.locator("#status")).to_have_text("Speaking")
        wire.passes = passes
        page.get_by_label("Type a question").fill("flights from Dallas to Atlanta")
        page.keyboard.press("Enter")
        for _ in range(8):
            page.clock.run_for(2000)
        expect(page.get_by_role("alert")).to_contain_text("The server is not answering")
        expect(page.locator("#status")).to_have_text("No answer")
        wire.passes = lambda _: True
        type_turn(page, "help")
        expect(page.get_by_role("alert")).to_have_text("")
