"""The Train page's paraphrase boxes, in a real browser."""

from contextlib import closing

from playwright.sync_api import expect

from callframe.db.store.core import Store
from callframe.db.store.labels.consensus import Label
from callframe.db.store.versions.training import TrainingResult, Trainings
from callframe.db.store.versions.versions import Versions
from callframe.turn import Turn
from tests.browsers import TOKEN, browsers, log_in
from tests.labelling import label_turn

SAID = ("flights from motown", "flights to the big easy", "flights to vegas baby")


def store_report(store):
    unlearned = []
    for text in SAID:
        call = store.start_call(line="browser", domain="flights", language="en")
        store.add_turn(call, Turn("reject", "Sorry.", text))
        label_turn(store, call, 1, Label("first", text, ("request(flight)",), None))
        read = {"label": "request(flight)", "read_as": [], "leftovers": [], "unknown": [text.split()[-1]]}
        unlearned.append(read | {"id": f"{call}-1", "place": None, "text": text})
    counts = dict.fromkeys(("turns", "calls", "fixed", "broken"), 0)
    figures = dict.fromkeys(("baseline", "rules", "guessed", "paraphrases"), 0) | {"unlearned": len(SAID)}
    figures |= {"measures": {}, "held_out": counts, "all": counts, "dialogs": {"count": 0}, "objections": []}
    lists = ("dialogs", "held_out_broken", "held_out_fixed", "fixed", "paraphrases")
    findings = {name: [] for name in lists} | {"unlearned": unlearned}
    trainings = Trainings(Versions(store, "flights", "en"))
    trainings.ask("first")
    trainings.finish(trainings.claim(), TrainingResult(b"", figures, findings, (), None, False))


def test_no_button_loses_a_paraphrase_that_is_not_saved(start_server, vosk_model, tmp_path):
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        store_report(store)
    options = (f"--model={vosk_model}", f"--store={store.name}")
    with start_server(*options, CALLFRAME_STUDIO_TOKEN=TOKEN) as server, browsers() as start:
        page = log_in(start(f"{server.url}/studio/"), "first")
        page.goto(f"{server.url}/studio/train")
        expect(page.get_by_text("unknown: motown")).to_be_visible()
        boxes, typed = (
            page.get_by_label("A paraphrase of"),
            ["flights from Detroit", "flights to New Or", "x"],
        )
        for box, text in zip(boxes.all(), typed, strict=True):
            box.fill(text)
        page.get_by_role("button", name="Save").first.click()
        expect(page.locator("#paraphrases tbody tr")).to_contain_text(["flights from Detroit"])
        for box, text in zip(boxes.all(), typed, strict=True):
            expect(box).to_have_value(text)

        page.get_by_role("button", name="Remove").click()
        expect(page.locator("#paraphrases")).to_have_count(0)
        for box, text in zip(boxes.all(), ["", *typed[1:]], strict=True):
            expect(box).to_have_value(text)
