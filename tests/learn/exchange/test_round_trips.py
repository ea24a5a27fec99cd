"""Exporting and importing."""

import csv
import json
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path

import numpy as np
import pytest
import soundfile
from alembic import command
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine

from callframe.db.store import migrations, tables
from callframe.db.store.calls.recordings import Recordings, encode_chunk
from callframe.db.store.core import Store
from callframe.db.store.deletion.deleting import delete_calls
from callframe.db.store.imports import undo_import
from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.labels import labelled_utterances, training_labels, undo_labels
from callframe.db.store.labels.utterances import Utterances
from callframe.db.store.tables import utterances
from callframe.db.store.versions.paraphrases import give_paraphrase
from callframe.db.store.versions.training import TrainingResult, Trainings
from callframe.db.store.versions.versions import Versions
from callframe.domain.folder import SHIPPED
from callframe.errors import CallframeError
from callframe.learn.data.stored import read_items
from callframe.learn.exchange import importing
from callframe.learn.exchange.exporting import export_labels
from callframe.learn.exchange.formats import Format, suffix_of
from callframe.learn.exchange.importing import import_labels, read_for_training
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.turn import Turn
from tests.labelling import label_turn

FARE, FLIGHT = "request(fare)", "request(flight)"
BOTH_WAYS = [Format.JSONL, Format.CSV, Format.RASA]
RATE = 8000
SOUND = np.random.default_rng(0).integers(-9000, 9000, (4 * RATE, 2), np.int16)


@pytest.fixture
def new_store(tmp_path):
    numbers = count()
    return lambda: Settings(store=str(tmp_path / f"{next(numbers)}.sqlite"))


def held(where):
    with closing(Store(where.store)) as store:
        found = [utterance for utterance, _ in labelled_utterances(Utterances(store, "flights", "en"), True)]
    return {utterance.id: (utterance.labels, utterance.nbest, utterance.session) for utterance in found}


@pytest.fixture
def source(new_store):
    """Three recorded calls by two callers, each with a verified, a disputed and a wizard's label."""
    where = new_store()
    heard = [Hypothesis("=1+1 to évry", posterior=0.9), Hypothesis("one", posterior=0.1)]
    wizard = {"name": "wizard", "mode": "paraphrase", "paraphrase": "fares"}
    with closing(Store(where.store)) as store:
        for caller in ("+15550100", "+15550199", "+15550100"):
            call_id = store.start_call(line="sip", domain="flights", language="en", caller=caller)
            Recordings(store).add_chunk(call_id, encode_chunk(0, SOUND, RATE))
            turn = Turn("reject", "Sorry?", "words", [FARE], times={"asked": 1, "asked_until": 2.5})
            for change in ({"hypotheses": heard}, {}, {"wizard": wizard}):
                store.add_turn(call_id, replace(turn, **change))
            tags = ("O", "O", "B-toloc.city_name")
            for author, intent in (("first", FARE), ("@second", "other")):
                label_turn(store, call_id, 1, Label(author, "=1+1 to Évry", (FARE, FLIGHT), tags))
                label_turn(
                    store, call_id, 2, Label(author, "[unk] 'quoted', \"twice\"", (intent,), ("O",) * 3)
                )
    return where


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_a_round_trip_loses_nothing_and_doubles_nothing(source, new_store, tmp_path, format):
    path, target, before = tmp_path / f"labels{suffix_of(format)}", new_store(), held(source)
    export_labels(source, format, path, disputed_too=True)
    assert import_labels(target, path, "third") == ["Imported: 9 new, 0 changed, 0 already here."]
    for where in (source, target):
        assert import_labels(where, path, "fourth") == ["Imported: 0 new, 0 changed, 9 already here."]
        assert held(where) == before

    assert (
        export_labels(source, format, path) == "Exported 6 of 6 labelled utterances. Left out as disputed: 3."
    )
    lines = {(line.text.lstrip("'"), line.intents, line.tags) for line in read_for_training(path)}
    assert lines == {
        ("=1+1 to Évry", (FARE, FLIGHT), ("O", "O", "B-toloc.city_name")),
        ("words", (FARE,), None),
    }
    assert {line.paraphrase for line in read_for_training(path)} == {None, "fares"}
    assert path.stat().st_mode & 0o077 == 0


AWKWARD = [
    *"=+-@'\"[](){}:#|,;\\$`\uff46\0\x85\ud800",
    "](x)",
    "total",
    "null",
    "```",
    "e\u0301",
    "sep=",
    "1.0",
]
WORD = st.lists(st.sampled_from(AWKWARD) | st.characters(), min_size=1, max_size=3).map("".join)


@st.composite
def any_label(draw):
    text = " ".join(draw(st.lists(WORD, min_size=1, max_size=4)))
    tag = st.just("O") | st.tuples(st.sampled_from(["B-", "I-", "B-a."]), WORD).map("".join)
    tags = draw(st.none() | st.tuples(*[tag] * len(text.split())))
    intents = draw(st.lists(st.sampled_from([FARE, "=a(b+c, d)", "no", "a b", "-1"]), min_size=1, max_size=2))
    try:
        return Label(draw(WORD), text, tuple(intents), tags).checked()
    except CallframeError:
        assume(False)


@pytest.fixture(scope="module")
def two_stores(tmp_path_factory):
    return [Settings(store=str(tmp_path_factory.mktemp("store") / "calls.sqlite")) for _ in range(2)]


@settings(max_examples=12)
@given(st.lists(any_label(), min_size=5, max_size=10))
def test_any_label_comes_back_unchanged(two_stores, tmp_path_factory, labels):
    def fill(where, labels):
        with closing(Store(where.store)) as store, store.transaction() as connection:
            connection.execute(utterances.delete())
            for number, label in enumerate(labels):
                row = Utterances(store, "flights", "en").new_row(f"s{number}", label.text, [label])
                connection.execute(utterances.insert(), row)

    source, target = two_stores
    fill(source, labels)
    for format in BOTH_WAYS:
        fill(target, [])
        export_labels(source, format, path := tmp_path_factory.getbasetemp() / f"any{suffix_of(format)}")
        import_labels(target, path, "third")
        assert held(target) == held(source)


def test_no_cell_is_a_formula_and_an_edit_is_the_importers(source, tmp_path):
    export_labels(source, Format.CSV, path := tmp_path / "labels.csv")
    text = path.read_text(encoding="utf-8-sig")
    assert not [
        cell for row in csv.reader(text.splitlines()) for cell in row if cell.startswith(tuple("=+-@"))
    ]
    path.write_text(text.replace(f'"words","{FARE}"', '"words","other"', 1), encoding="utf-8")
    assert import_labels(source, path, "third") == ["Imported: 0 new, 1 changed, 5 already here."]
    assert import_labels(source, path, "fourth") == ["Imported: 0 new, 0 changed, 6 already here."]
    edited = [labels for labels, *_ in held(source).values() if labels[-1].author == "third"]
    assert [[(label.author, *label.intents) for label in labels] for labels in edited] == [
        [("wizard", FARE), ("third", "other")]
    ]


def test_a_label_that_comes_back_to_its_turn_goes_with_the_call(source, tmp_path):
    export_labels(source, Format.JSONL, path := tmp_path / "labels.jsonl")
    with closing(Store(source.store)) as store:
        with store.transaction() as connection:
            connection.execute(utterances.delete())
        import_labels(source, path, "third")
        assert len(held(source)) == 6
        with store.transaction() as connection:
            connection.execute(tables.calls.delete())
    assert held(source) == {}


def paraphrases(where):
    with closing(Store(where.store)) as store:
        items = read_items(Utterances(store, "flights", "en"))
    return {item.line.where: item.line.paraphrase for item in items if item.line.paraphrase}


def paraphrase(where, name, text):
    with closing(Store(where.store)) as store:
        give_paraphrase(Utterances(store, "flights", "en"), name, text, "trainer")


def undo(where, number):
    with closing(Store(where.store)) as store:
        return str(undo_import(Utterances(store, "flights", "en"), number))


def type_into(path, name, **cells):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | cells if row["callframe_id"] == name else row for row in csv.DictReader(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        (writer := csv.DictWriter(file, rows[0])).writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize("turn", [1, 3])  # a person's label, and a wizard's
def test_a_paraphrase_that_is_typed_into_a_table_is_kept(source, tmp_path, turn):
    name, before = next(name for name in held(source) if name.endswith(f"-{turn}")), paraphrases(source)
    for number, typed in enumerate(["cheap fares", "any fares"]):
        export_labels(source, Format.CSV, path := tmp_path / f"{number}.csv")
        type_into(path, name, paraphrase=typed)
        assert import_labels(source, path, "third") == ["Imported: 0 new, 1 changed, 5 already here."]
        assert paraphrases(source) == before | {name: typed}
    assert import_labels(source, tmp_path / "0.csv", "third") == [
        "Imported: 0 new, 0 changed, 6 already here.",
        "Paraphrases left out, since the store has later ones: 1.",
    ]
    undo(source, 1)
    assert paraphrases(source)[name] == "any fares"
    undo(source, 2)
    assert paraphrases(source) == before


def test_an_old_export_undoes_no_later_paraphrase(source, tmp_path):
    paraphrase(source, name := next(iter(held(source))), "fares")
    export_labels(source, Format.JSONL, path := tmp_path / "labels.jsonl")
    paraphrase(source, name, "flights")
    import_labels(source, path, "third")
    assert paraphrases(source)[name] == "flights"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"text": "come again", "paraphrase": "repeat that"}'),
        ("a.csv", "Text;Paraphrase\ncome again;repeat that"),
        ("a.csv", "text,intents,paraphrase\ncome again,,repeat that"),
    ],
)
def test_a_line_with_only_a_paraphrase_is_learned_from(new_store, tmp_path, name, content):
    (path := tmp_path / name).write_text(content)
    where = new_store()
    assert import_labels(where, path, "first") == ["Imported: 1 new, 0 changed, 0 already here."]
    with closing(Store(where.store)) as store:
        [item] = read_items(Utterances(store, "flights", "en"))
    assert (item.line.text, item.line.intents, item.line.paraphrase) == ("come again", None, "repeat that")


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_an_import_brings_back_no_deleted_caller(source, tmp_path, format):
    export_labels(source, format, path := tmp_path / f"labels{suffix_of(format)}", disputed_too=True)
    with closing(Store(source.store)) as store:
        delete_calls(store, [], date.today(), ["+15550100"])
    assert import_labels(source, path, "third") == [
        "Imported: 0 new, 0 changed, 3 already here.",
        "Skipped, since their calls were deleted: 6.",
    ]
    assert len(held(source)) == 3


def test_an_import_is_taken_back_with_the_versions_that_learned_from_it(source, tmp_path):
    def train():
        with closing(Store(source.store)) as store:
            trainings = Trainings(line := Versions(store, "flights", "en"))
            trainings.ask("first")
            trainings.finish(trainings.claim(), TrainingResult(b"words", {}, {}, [], None, False))
            return [version.state for version in line.all()]

    before, _ = held(source), train()
    edited = {"text": "zanzibar again", "intents": ["other"], "callframe_id": next(iter(before))}
    lines = [{"text": "zanzibar", "intents": [FARE], "paraphrase": "zanzibar fares"}, edited]
    (path := tmp_path / "theirs.jsonl").write_text("\n".join(map(json.dumps, lines)))
    import_labels(source, path, "third")
    train()
    assert undo(source, 1) == "Taken back: 1 removed, 1 restored. Trained versions erased: 1."
    assert (held(source), train()) == (before, ["ready", "erased", "ready"])
    assert b"zanzibar" not in Path(source.store).read_bytes()
    with pytest.raises(CallframeError, match="there is no import 1"):
        undo(source, 1)


def test_what_an_earlier_release_imported_can_be_taken_back(new_store):
    engine = create_engine(f"sqlite:///{(where := new_store()).store}")
    with engine.begin() as connection:
        (config := migrations._config()).attributes["connection"] = connection
        command.upgrade(config, "0007")
        row = Utterances(None, "flights", "en").new_row("s1", "words", [Label("first", "words", (FARE,))])
        connection.execute(utterances.insert(), row)
    engine.dispose()
    assert list(held(where)) == ["s1"]
    assert (undo(where, 1), held(where)) == ("Taken back: 1 removed, 0 restored.", {})


def test_card_numbers_are_masked(new_store, tmp_path):
    card = "4111 1111 1111 1111"
    lines = [
        {"text": f"pay with {card}", "intents": ["other"], "tags": ["O"] * 6, "nbest": [["4111 1111", -1]]},
        {"text": "pay now", "paraphrase": card},
        {"text": "pay", "intents": ["other"], "nbest": [[card, -1]]},
        {"text": "paying", "intents": ["other"], "all_labels": [{"text": card, "intents": ["other"]}]},
        {"text": "flight 1168", "intents": [FLIGHT]},
    ]
    (path := tmp_path / "cards.jsonl").write_text("\n".join(map(json.dumps, lines)))
    where = new_store()
    assert import_labels(where, path, "first")[1] == "With a card number, which was masked: 4."
    assert import_labels(where, path, "first") == ["Imported: 0 new, 0 changed, 5 already here."]
    export_labels(where, Format.JSONL, path)
    texts = {json.loads(line)["text"] for line in path.read_text().splitlines()}
    assert texts == {"pay with ****", "pay now", "pay", "paying", "flight 1168"}
    assert not re.search(rb"1111 1111|4111 1111|one one one", Path(where.store).read_bytes())


def test_an_import_needs_no_database_to_mask_cards(new_store, tmp_path):
    folder = shutil.copytree(SHIPPED / "restaurants", tmp_path / "own", ignore=shutil.ignore_patterns("data"))
    (path := tmp_path / "a.csv").write_text("text,intents\n4111 1111 1111 1111,other")
    said = import_labels(replace(new_store(), domain=str(folder)), path, "first")
    assert said[1] == "With a card number, which was masked: 1."


def test_a_file_from_elsewhere(new_store, tmp_path):
    lines = [{"text": "to Denver", "intent": "Airfare", "id": 7}] * 2 + [{"text": "a joke", "intents": []}]
    (path := tmp_path / "theirs.jsonl").write_text("\n".join(map(json.dumps, lines)))
    said = import_labels(where := new_store(), path, "first")
    assert said == ["Imported: 3 new, 0 changed, 0 already here.", "Left out: 'id'."]
    assert import_labels(where, path, "second")[0].endswith("3 already here.")
    with closing(Store(where.store)) as store:
        found = training_labels(Utterances(store, "flights", "en"))
        assert undo_labels(Utterances(store, "flights", "en"), "first", [found[0].id]) == 1
    assert sorted((label.text, *label.intents, label.key, label.call_id) for label in found) == [
        ("a joke", "other", "a joke", None),
        *[("to Denver", FARE, "to denver", None)] * 2,
    ]


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        ({"tags": ["O"]}, "there are 1 tags for 2 words"),
        ({"intents": None, "tags": ["O", "O"]}, "there are no `intents`"),
        ({"author": ["a"]}, "author: Input should be a valid string"),
        ({"author": "a" * 101}, "the author's name is over the limit"),
        ({"labelled_at": "soon"}, "labelled_at: expected a date as YYYY-MM-DD"),
        ({"labelled_at": 464.4375}, "labelled_at: expected a date as YYYY-MM-DD"),
        ({"labelled_at": "01/03/2027 10:30"}, "labelled_at: the day or the month may come first"),
        ({"all_labels": [{"text": "a", "intents": []}]}, "a label needs words, an intent and an author"),
        ({"text": "other words"}, "an earlier line has this `callframe_id`"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(new_store, tmp_path, bad, problem):
    good = {"text": "to Denver", "intents": [FARE], "callframe_id": "a"}
    (path := tmp_path / "bad.jsonl").write_text(f"{json.dumps(good)}\n\n{json.dumps(good | bad)}")
    with pytest.raises(CallframeError, match=f"bad.jsonl:3: {problem}"):
        import_labels(where := new_store(), path, "first")
    assert held(where) == {}


def test_limits(new_store, tmp_path, monkeypatch):
    (path := tmp_path / "many.csv").write_text("text,intents\n" + "".join(f"a,i{n}\n" for n in range(501)))
    with pytest.raises(CallframeError, match=r"many\.csv:502: .* limit of 500 intents"):
        import_labels(new_store(), path, "first")
    monkeypatch.setattr(importing, "MAX_SENTENCES", 9)
    with pytest.raises(CallframeError, match=r"many\.csv:11: .* limit of 9 sentences"):
        import_labels(new_store(), path, "first")


def test_a_kaldi_folder(source, tmp_path):
    folder = tmp_path / "data"
    assert export_labels(source, Format.KALDI, folder).startswith("Exported 3 of 6")
    files = {path.name: path.read_text().splitlines() for path in folder.iterdir() if path.is_file()}
    assert all(lines == sorted(lines) for lines in files.values())
    paths, texts, speakers, said = (
        dict(line.split(" ", 1) for line in files[name]) for name in ("wav.scp", "text", "utt2spk", "spk2utt")
    )
    assert list(paths) == list(texts) == list(speakers) and set(texts.values()) == {"=1+1 to Évry"}
    assert list(speakers.values()) == ["speaker0000001", "speaker0000001", "speaker0000002"]
    assert [(name, speaker) for speaker in said for name in said[speaker].split()] == list(speakers.items())
    for path in paths.values():
        samples, rate = soundfile.read(path, dtype="int16")
        assert rate == RATE and np.array_equal(samples, SOUND[RATE : 5 * RATE // 2, 0])
    with pytest.raises(CallframeError, match=r"cannot write .*not empty"):
        export_labels(source, Format.KALDI, folder)

    export_labels(source, Format.KALDI, packed := tmp_path / "data.zip")
    with zipfile.ZipFile(packed) as archive:
        listed = archive.read("wav.scp").decode().split()[1::2]
        assert set(archive.namelist()) == {*listed, *files} and len(listed) == 3


def test_the_commands(new_store, tmp_path):
    def callframe(*arguments):
        command = [sys.executable, "-m", "callframe", *arguments, "--store", store]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)

    store = new_store().store
    (tmp_path / "in.csv").write_text("Text;Intent\nto Denver;airfare\n")
    assert "give --format" in callframe("export", "out").stderr
    assert callframe("import", "in.csv", "--author=first").stdout.startswith("Imported: 1 new")
    assert callframe("export", "out.jsonl").returncode == 0
    record = json.loads((tmp_path / "out.jsonl").read_text())
    assert (record["text"], record["intents"], record["author"]) == ("to Denver", [FARE], "first")
    assert re.fullmatch(r"1\. in.csv by first, .*: 1 new, 0 changed\n", callframe("import", "--list").stdout)
    assert callframe("import", "--undo=1").stdout == "Taken back: 1 removed, 0 restored.\n"


@pytest.mark.parametrize(
    ("written", "stamp"),
    [
        ("2027-03-14T18:30:05+01:00", "2027-03-14T17:30:05Z"),
        ("1805045405", "2027-03-14T17:30:05Z"),
        ("14/03/2027 17:30", "2027-03-14T17:30:00Z"),
        ("3/14/2027 5:30 PM", "2027-03-14T17:30:00Z"),
        ("14 Mar 2027", "2027-03-14T00:00:00Z"),
        ("46460", "2027-03-14T00:00:00Z"),
    ],
)
def test_a_label_keeps_its_time_as_a_spreadsheet_saved_it(new_store, tmp_path, written, stamp):
    (path := tmp_path / "saved.csv").write_text(f"text,intents,labelled_at\nto Denver,airfare,{written}\n")
    import_labels(where := new_store(), path, "first")
    export_labels(where, Format.JSONL, again := tmp_path / "again.jsonl")
    assert json.loads(again.read_text())["labelled_at"] == stamp
