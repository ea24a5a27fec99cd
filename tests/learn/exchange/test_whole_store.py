"""Random stores: a deleted call leaves no byte, and an export loses nothing."""

import random
import re
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import select

from callframe.db.store import tables
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.store.deletion import deleting
from callframe.db.store.deletion.deleting import delete_calls
from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.reviews import LabelReviews
from callframe.db.store.labels.utterances import Utterances, summary, utterance_id
from callframe.db.store.versions.paraphrases import give_paraphrase
from callframe.db.store.versions.training import TrainingResult, Trainings
from callframe.db.store.versions.versions import Versions
from callframe.dialog.context.state import Context
from callframe.learn.data.stored import read_items
from callframe.learn.exchange.exporting import export_labels
from callframe.learn.exchange.formats import Format, suffix_of
from callframe.learn.exchange.importing import import_labels
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.turn import Turn
from tests.labelling import label_turn

TODAY = date(2027, 3, 1)
SEEDS = range(4)
CALLS = 6
FORMATS = [Format.JSONL, Format.CSV, Format.RASA]
INTENTS = ["request(fare)", "request(flight)", "other"]
TRIMMINGS = ["", "", "=1+1", "'quoted'", '"twice",', "[unk]", "évry;", "- #"]
BOOKING = "book the earliest flight from boston to denver on friday"


@dataclass
class Call:
    id: str
    caller: str
    word: str  # that nobody else says
    name: str | None = None  # of the booking that it made or cancelled


def rare_word(rng):
    return "zq" + "".join(rng.choice("bdkmvz") + rng.choice("aiou") for _ in range(3))


def hold_calls(store, agent, rng):
    """Some book, some cancel an earlier call's booking, and a wizard paraphrases some turns."""
    calls, live = [], []
    for number in range(CALLS):
        caller = f"+1202555{rng.randrange(10**4):04}"
        call_id = store.start_call(line="sip", domain="flights", language="en", caller=caller)
        calls.append(call := Call(call_id, caller, rare_word(rng)))
        texts = []
        if live and number % 3 == 1:
            code, call.name = live.pop()
            texts = ["cancel my booking", " ".join(code), f"my name is {call.name}", "yes"]
        elif number % 3 == 0:
            call.name = rare_word(rng)
            texts = [BOOKING, f"my name is {call.name}", "yes"]
        context = Context()
        for text in [*texts, f"where is my parrot {call.word}"]:
            step = agent.respond(context, [Hypothesis(text)])
            context, turn = agent.settle(step, partial(BookingService(store).run, call_id))
            store.add_turn(call_id, turn)
        with store.transaction("read") as connection:
            made = connection.scalars(select(tables.bookings.c.code).filter_by(call_id=call_id))
            live += [(code, call.name) for code in made]
        for intents in ([], INTENTS[:1]):
            wizard = {"name": "wizard", "mode": "paraphrase", "paraphrase": f"fares {call.word}"}
            store.add_turn(call_id, Turn("ask", "So?", f"{call.word} again", intents, wizard=wizard))
        store.end_call(call_id, "hung_up")
    with store.transaction("read") as connection:
        assert list(connection.scalars(select(tables.bookings.c.status))) == ["cancelled"] * (CALLS // 3)
    return calls


def work_on(store, calls, rng):
    """Labels, disputes, paraphrases, a cluster and a trained version."""
    own, words = Utterances(store, "flights", "en"), {call.id: call.word for call in calls}
    heard = own.store.rows(own.heard_turns(summary.call_id, summary.number, summary.words))
    parrots = [(call_id, number) for call_id, number, text in heard if "parrot" in text]
    LabelReviews(own).keep_clusters([(", ".join(["parrot", *words.values()]), parrots)])
    for call_id, number, text in reversed(heard):
        own.add_turns([(call_id, number)])
        for author in rng.sample(["first", "second", "third"], rng.randrange(3)):
            checked = f"{rng.choice(TRIMMINGS)} {text}".split()
            tags = rng.choice([None, tuple(rng.choice(["O", "B-city_name"]) for _ in checked)])
            label_turn(store, call_id, number, Label(author, " ".join(checked), (rng.choice(INTENTS),), tags))
        if rng.random() < 0.4:
            meant = f"{rng.choice(TRIMMINGS)} flights {words[call_id]}".strip()
            give_paraphrase(own, utterance_id((call_id, number)), meant, "trainer")
    learned, trainings = (
        rng.sample(sorted(words, key=words.get), 3),
        Trainings(Versions(store, "flights", "en")),
    )
    archive = " ".join(map(words.get, learned))
    trainings.ask("first")
    trainings.finish(
        trainings.claim(), TrainingResult(archive.encode(), {}, {"fixed": archive}, learned, None, True)
    )


@pytest.fixture(params=SEEDS)
def filled(request, flights, tmp_path, monkeypatch):
    monkeypatch.setattr(deleting, "PAUSE_SECONDS", 0)
    rng, where = random.Random(request.param), Settings(store=str(tmp_path / "store" / "calls.sqlite"))
    with closing(Store(where.store)) as store:
        work_on(store, calls := hold_calls(store, flights, rng), rng)
        yield where, store, calls, rng


def test_a_deleted_call_leaves_no_byte_that_the_page_does_not_own_up_to(filled, tmp_path):
    where, store, calls, rng = filled
    export_labels(where, format := rng.choice(FORMATS), path := tmp_path / f"old{suffix_of(format)}", True)
    import_labels(replace(where, domain="restaurants"), path, "third")  # copies that are no turns
    rng.shuffle(calls)
    while calls:
        gone = calls.pop()
        by_id = rng.random() < 0.5
        deleted = delete_calls(store, [gone.id] * by_id, TODAY, [gone.caller] * (not by_id))
        import_labels(where, path, "third")
        content = b"".join(file.read_bytes() for file in Path(where.store).parent.iterdir()).lower()
        found = {match.decode() for match in re.findall(rb"zq(?:[bdkmvz][aiou]){3}|\+1202555\d{4}", content)}
        assert found == {mark for call in calls for mark in (call.word, call.caller, call.name) if mark}
        assert set(deleted.sharing) == {call.id for call in calls if call.name and call.name == gone.name}
        assert (deleted.calls, deleted.copies) == (1, None)


def material(where):
    """All that training reads of a sentence, and all that people gave."""
    with closing(Store(where.store)) as store:
        own = Utterances(store, "flights", "en")
        lines = {
            item.line.where: (
                item.line.text,
                item.line.intents,
                item.line.tags,
                item.line.paraphrase,
                item.key,
            )
            for item in read_items(own)
        }
        return lines, {found.id: found.labels for found in own.find() if found.labels}


def test_everything_comes_back_from_an_export(filled, tmp_path):
    where, *_ = filled
    before = material(where)
    assert {bool(intents) for _, intents, _, paraphrase, _ in before[0].values() if paraphrase} == {
        True,
        False,
    }
    export_labels(where, Format.JSONL, first := tmp_path / "first.jsonl", True)
    source = where
    for format in FORMATS:  # each store is filled from the last
        export_labels(source, format, path := tmp_path / f"labels{suffix_of(format)}", True)
        import_labels(source := Settings(store=str(tmp_path / f"{format}.sqlite")), path, "third")
        assert material(source) == before
        for either in (where, source):
            assert re.fullmatch(r"Imported: 0 new, 0 changed, .*", *import_labels(either, path, "fourth"))
    export_labels(source, Format.JSONL, last := tmp_path / "last.jsonl", True)
    assert sorted(last.read_text().splitlines()) == sorted(first.read_text().splitlines())
