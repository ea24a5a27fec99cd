"""From a wizard's calls to a better line, in two real browsers. The caller's speech is synthetic."""

import pytest
import soundfile
from playwright.sync_api import expect

from tests.browsers import LISTEN_IN, TOKEN, browsers, follow, log_in

SPOKEN = "I am starving for Thai grub."
MARKUP = "<b>Anything</b> in the north?"


def says(caller, text):
    caller.get_by_label("Type a question").fill(text)
    caller.keyboard.press("Enter")


def takes_a_call(wizard, mode_key):
    expect(wizard.get_by_role("button", name="Take")).to_have_count(1)  # so the page's script has loaded
    wizard.keyboard.press(f"Alt+{mode_key}")
    wizard.keyboard.press("Alt+t")
    expect(wizard.get_by_label("Words")).to_be_focused()


def hangs_up(caller, wizard):
    caller.reload()
    expect(wizard.get_by_role("status")).to_have_text("The call has ended.")
    expect(wizard.get_by_text("Nobody is calling")).to_be_visible()


@pytest.mark.thorough
def test_calls_are_collected_labelled_and_learned_from(start_server, vosk_model, speech, tmp_path):
    soundfile.write(wav := tmp_path / "caller.wav", speech(SPOKEN, 48000, before=5, after=1), 48000)
    microphone = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={wav}%noloop"]
    options = [f"--model={vosk_model}", "--domain=restaurants", "--record", "--answer=wizard"]
    with start_server(*options, CALLFRAME_STUDIO_TOKEN=TOKEN) as server, browsers() as start:
        wizard = log_in(start(f"{server.url}/studio/"), "first")
        wizard.add_init_script(LISTEN_IN)
        follow(wizard, "Wizard")
        caller = start(server.url, *microphone, permissions=["microphone"])
        heard, waiting = caller.locator("#turns"), wizard.get_by_text("The caller is waiting")

        caller.get_by_role("button", name="Start call").click()
        takes_a_call(wizard, "p")
        expect(heard).to_contain_text("This call is being recorded.")
        # To its last word: a paraphrase of only a part would be handed back, as overtaken.
        expect(wizard.locator("#transcript .caller")).to_contain_text("grub")
        expect(waiting).to_be_visible()
        assert wizard.evaluate("window.loudest") > 0.05
        wizard.keyboard.type("a thai restaurant\n")
        expect(heard).to_contain_text("Thai")
        expect(wizard.locator("#rows")).to_contain_text("Thai", ignore_case=True)
        hangs_up(caller, wizard)
        spoken_call, (_, paraphrased) = server.last_call()
        assert (paraphrased["wizard"]["name"], paraphrased["slots"]) == ("first", {"food": "thai"})

        says(caller, "a cheap place")
        takes_a_call(wizard, "r")
        expect(waiting).to_be_visible()
        wizard.keyboard.type(f"{MARKUP}\n")
        expect(heard).to_contain_text(MARKUP)
        says(caller, "yes")
        expect(waiting).to_be_visible()
        wizard.keyboard.press("Alt+2")
        expect(heard).to_contain_text("Sorry, could you say that again?")
        says(caller, "in the north")
        expect(waiting).to_be_visible()
        suggested = wizard.locator("#suggestion span").inner_text()
        wizard.keyboard.press("Alt+1")
        expect(heard).to_contain_text(suggested)
        assert caller.locator("#turns b").count() == wizard.locator("#transcript b").count() == 0
        hangs_up(caller, wizard)

        says(caller, "an italian restaurant")
        takes_a_call(wizard, "w")
        expect(heard).to_contain_text("Italian")
        says(caller, "toodles")
        expect(wizard.locator("#suggestion")).to_contain_text("didn't understand")
        wizard.keyboard.type("start over\n")
        expect(heard).to_contain_text("let's start again")
        says(caller, "peckish for indian nosh")
        expect(waiting).to_be_visible()
        follow(wizard, "Calls")  # the wizard drops out
        expect(heard).to_contain_text("Shall I look up")
        caller.reload()
        failed_call, turns = server.last_call()
        assert turns[3]["act"] == "confirm"

        for call, number, text in ((spoken_call, 2, SPOKEN), (failed_call, 4, "peckish for indian nosh")):
            wizard.goto(f"{server.url}/studio/label?call={call.id}&turn={number}")
            expect(wizard.get_by_label("Transcript")).not_to_be_empty()
            wizard.keyboard.press("t")
            wizard.get_by_label("Transcript").fill(text.lower().rstrip("."))
            wizard.keyboard.press("Enter")
            expect(wizard.locator("#words")).to_contain_text(text.split()[-1].rstrip("."))
            expect(wizard.locator("#words mark")).to_have_count(1)
            wizard.keyboard.press("Enter")
            expect(wizard.get_by_role("status")).to_contain_text("Saved")

        follow(wizard, "Train")
        wizard.get_by_role("button", name="Retrain").click()
        expect(wizard.get_by_text("Version 1 is live")).to_be_visible(timeout=300_000)

        follow(wizard, "Wizard")
        says(caller, "peckish for greek nosh")
        takes_a_call(wizard, "w")
        expect(heard).to_contain_text("Greek")
        hangs_up(caller, wizard)
        _, (_, learned) = server.last_call()
        assert (learned["act"], learned["slots"], learned["wizard"]) == ("answer", {"food": "greek"}, None)

        caller.get_by_role("button", name="Start call").click()
        takes_a_call(wizard, "w")
        expect(heard).to_contain_text("starving for thai grub")
        expect(heard).to_contain_text("Thai")
