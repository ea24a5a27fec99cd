"""The wizard's console and a lapsing login, in real browsers."""

import pytest
from playwright.sync_api import expect

from tests.browsers import TOKEN, browsers, log_in

REFUSAL = "status of 403"  # a browser logs it, and here it is meant


@pytest.fixture(scope="module")
def url(start_server, vosk_model):
    with start_server(f"--model={vosk_model}", "--answer=wizard", CALLFRAME_STUDIO_TOKEN=TOKEN) as server:
        yield server.url


def says(caller, text):
    caller.get_by_label("Type a question").fill(text)
    caller.keyboard.press("Enter")
    expect(caller.locator(".said").last).to_contain_text(text)


def test_a_wizard_is_told_what_went_wrong_and_keeps_their_words(url):
    with browsers() as start:
        wizard, caller = log_in(start(f"{url}/studio/wizard"), "first"), start(url)
        words, news = wizard.get_by_label("Words"), wizard.get_by_role("status")
        says(caller, "flights from boston to denver")
        wizard.get_by_role("button", name="Take").click()
        words.fill("flights from dallas")
        says(caller, "to atlanta from boston")
        expect(news).to_contain_text("since you began typing")
        words.press("Enter")
        expect(news).to_contain_text("nothing was sent")
        expect(words).to_have_value("flights from dallas")

        words.fill("zebra quantum")
        words.press("Enter")
        expect(news).to_contain_text("cannot use that paraphrase")
        wizard.get_by_role("button", name="One moment, please.").click()
        expect(caller.locator(".reply").last).to_contain_text("One moment, please.")
        expect(wizard.locator("#suggestion")).to_contain_text("Atlanta")
        words.fill("They are $189, $342, $415 and $508.")
        words.press("Shift+Enter")
        expect(caller.locator(".reply").last).to_contain_text("They are $189, $342, $415 and $508.")
        expect(caller.locator("#turns table")).to_have_count(0)

        words.fill("half a thought")
        csrf = wizard.locator("meta[name=csrf]").get_attribute("content")
        wizard.request.post(f"{url}/studio/logout", form={"csrf": csrf})
        expect(news).to_contain_text("Your login has ended")
        wizard.get_by_label("The token").fill(TOKEN)
        wizard.keyboard.press("Enter")
        wizard.get_by_role("button", name="Take").click()
        expect(words).to_be_visible()
        expect(words).to_have_value("half a thought")


def test_a_form_and_a_script_s_request_outlast_their_login(url):
    with browsers(expected=REFUSAL) as start:
        page = log_in(start(f"{url}/studio/studies/new"), "first")
        page.get_by_label("Name", exact=True).fill("Kept <study>")
        page.context.clear_cookies()
        page.get_by_role("button", name="Make the study").click()
        log_in(page, "first").get_by_role("button", name="Send it").click()
        expect(page.get_by_role("heading", name="Kept <study>")).to_be_visible()

        page.goto(f"{url}/studio/data")
        file = {
            "name": "one.csv",
            "mimeType": "text/csv",
            "buffer": b"text,intents\nany birds,request(flight)\n",
        }
        page.locator("input[type=file]").set_input_files(file)
        page.context.clear_cookies()
        page.locator("#import button").click()
        for token in ("wrong", TOKEN):
            page.get_by_label("The token").fill(token)
            page.keyboard.press("Enter")
            expect(page.get_by_text("not this server's token")).to_have_count(int(token != TOKEN))
        expect(page.locator("#outcome .notice").first).to_contain_text("1")
