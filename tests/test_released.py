"""What release bc1f670 wrote still opens, and the imports that its docs show still work."""

import inspect
import json
import pkgutil
import shutil
import sqlite3
import tarfile
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from corpora import CORPORA
from typer.testing import CliRunner

from callframe import Service, Settings
from callframe.cli import app
from callframe.db.store import Store, tables

FIXTURES = Path(__file__).with_name("released")
RELEASED = CORPORA / "released" / "bc1f670"
MONDAY = date(2027, 3, 1)
FARE, FLIGHT = "request(fare)", "request(flight)"


@pytest.fixture
def released(tmp_path):
    """A copy that can be written to."""
    if not RELEASED.is_dir():
        pytest.skip("no released files: set CALLFRAME_CORPORA to the folder that holds released/")
    copy = shutil.copytree(RELEASED, tmp_path / "released", copy_function=shutil.copyfile)
    for folder in copy.glob("**/"):
        folder.chmod(0o700)
    return copy


@pytest.fixture
def settings(tmp_path):
    return Settings(store=str(tmp_path / "calls.sqlite"), today=MONDAY)


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def exported(store, folder):
    run("export", folder / "exported.jsonl", "--store", store)
    return list(map(json.loads, (folder / "exported.jsonl").read_text(encoding="utf-8").splitlines()))


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def call(service, *said):
    """Its turns."""
    conversation = service.conversation()
    return [conversation.say(text) for text in said]


def test_every_released_file_is_tested(released):
    assert {path.name for path in released.iterdir()} == {"store.sqlite", "cafe", "trained"}


def test_the_store_migrates_with_every_row(released):
    new = released / "store.sqlite"
    old = shutil.copyfile(new, released / "old.sqlite")
    Store(str(new)).close()
    assert run_sql(new, f"SELECT * FROM {tables.VERSION_TABLE}") == [(tables.REVISION,)]
    assert run_sql(new, "PRAGMA foreign_key_check") == []
    for (name,) in run_sql(old, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        columns = [column for (column,) in run_sql(old, f"SELECT name FROM pragma_table_info('{name}')")]
        # Failed lookups were counted for one day only.
        if kept := ", ".join(one for one in columns if not one.startswith(("wrong_names", "version_num"))):
            query = f"SELECT {kept} FROM {name} ORDER BY {kept}"
            assert run_sql(new, query) == run_sql(old, query)


def test_the_stores_calls_are_read_as_the_docs_show(released):
    store = Store(str(released / "store.sqlite"))
    calls = [store.turns(call.id) for call in store.calls(10)]
    store.close()
    assert [[turn.record["act"] for turn in turns] for turns in calls] == [
        ["answer"],
        ["ask", "confirm", "booked"],
    ]
    assert calls[1][1].record["transcript"] == "Okafor"


def test_a_caller_finds_and_cancels_the_stores_booking(released, settings):
    with Service(replace(settings, store=str(released / "store.sqlite"))) as service:
        *_, found = call(service, "check my booking", "339638", "Okafor")
        *_, cancelled = call(service, "cancel my booking", "339638", "Okafor", "yes")
    assert "flight 258 from Dallas to Seattle" in found.reply
    assert cancelled.act == "cancelled"
    assert run_sql(released / "store.sqlite", "SELECT quantity FROM sold") == [(0,)]


def test_the_stores_label_is_exported(released, tmp_path):
    (line,) = exported(released / "store.sqlite", tmp_path)
    assert (line["text"], line["intents"]) == ("what is the damage from Boston to Denver", [FARE])


def test_the_table_domain_answers(released, settings):
    with Service(replace(settings, domain=str(released / "cafe"))) as service:

        def dishes(*said):
            return {row["dish"] for row in call(service, *said)[-1].rows}

        assert dishes("which dishes are vegan") == {"Leek Soup", "Bean Stew"}
        assert dishes("what mains do you have", "only the vegan ones") == {"Bean Stew"}
        assert dishes("anything under ten dollars") == {"Leek Soup", "Plum Tart"}
        assert dishes("which dish has the lowest price") == {"Leek Soup"}
        assert "13 dollars" in call(service, "how much is the fish pie")[-1].reply


def test_the_table_domain_passes_its_own_dialog_tests(released, vosk_model):
    assert "Calls replayed: 4." in run("check", "--domain", released / "cafe", "--model", vosk_model)


def test_the_trained_folder_changes_what_is_understood(released, settings, ask):
    damage = "what is the damage from Boston to Denver"
    with Service(replace(settings, trained=released / "trained")) as service:
        fares, parting = call(service, damage, "toodles")
    assert (fares.act, fares.intents, parting.act) == ("answer", [FARE], "goodbye")
    assert ask(damage).intents != [FARE]
    assert ask("toodles").act != "goodbye"


def test_a_folder_made_like_flights_books(settings, tmp_path):
    with tarfile.open(FIXTURES / "skyhop.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # it came in Python 3.11.4
        archive.extractall(tmp_path)
    booking = "book Skyhop flight 11 from Boston to Denver on Friday for two people", "Lindqvist", "yes"
    with Service(replace(settings, domain=str(tmp_path / "skyhop"))) as service:
        (listed,) = call(service, "flights from Boston to Denver on Friday")
        assert {row["flight_number"] for row in listed.rows} == {11, 21}

        turns = call(service, *booking)
        assert [turn.act for turn in turns] == ["ask", "confirm", "booked"]
        assert "378 dollars" in turns[1].reply
        code = turns[2].state["code"]
        assert "flight 11" in call(service, "check my booking", code, "Lindqvist")[-1].reply

        assert call(service, *booking)[-1].act != "booked"  # it has two seats
        assert call(service, "cancel my booking", code, "Lindqvist", "yes")[-1].act == "cancelled"
        assert call(service, *booking)[-1].act == "booked"


@pytest.mark.parametrize("name", ["labels.jsonl", "labels.csv", "labels.yml"])
def test_an_export_imports_whole(name, settings, tmp_path):
    run("import", FIXTURES / name, "--store", settings.store, "--author", "importer")
    written = map(json.loads, (FIXTURES / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    expected = {line["text"]: line for line in written}
    assert {line["text"]: line for line in exported(settings.store, tmp_path)} == expected


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("callframe:Service", ["settings"]),
        ("callframe:CallframeError", None),
        ("callframe.db.store:Store", ["location"]),
        ("callframe.db.store:StoreError", None),
        ("callframe.turn:Turn", ["act", "reply"]),
        ("callframe.slu.clauses:shipped_clausifier", ["lexicon"]),
        ("callframe.slu.clauses:domain_clausifier", ["lexicon", "markups"]),
        ("callframe.slu.clauses:train_clausifier", ["labelled"]),
        ("callframe.slu.clauses:read_markup", ["text"]),
        ("callframe.slu.clauses:Clausifier.split", ["self", "tokens"]),
        ("callframe.slu.clauses:Clause", ["tokens", "removed", "conjunction"]),
        ("callframe.slu.dates:resolve_dates", ["mentions", "today", "anchor", "either"]),
        ("callframe.slu.times:resolve_times", ["mentions", "periods", "either"]),
        ("callframe.slu.times:read_periods", ["folder"]),
        ("callframe.slu.check_digits:passes_check", ["number", "scheme"]),
        ("callframe.slu.values:ImpossibleValue", None),
        ("callframe.slu.intents.training:train_intents", ["lexicon", "labelled", "learner"]),
        ("callframe.learn.picking:pick", ["lexicon", "labelled", "pool", "count"]),
        ("callframe.learn.semi_supervised:confident_samples", ["lexicon", "labelled", "pool"]),
        ("callframe.learn.suspects:suspects", ["lexicon", "labelled"]),
        ("callframe.learn.clusters:cluster_rejected", ["lexicon", "texts"]),
    ],
)
def test_a_documented_name_imports(name, parameters):
    """With the parameters that it began with, or else it is an exception."""
    found = pkgutil.resolve_name(name)
    if parameters is None:
        assert issubclass(found, Exception)
    else:
        assert list(inspect.signature(found).parameters)[: len(parameters)] == parameters


def test_the_recogniser_is_used_as_the_docs_show(settings, vosk_model, tmp_path):
    from callframe.asr.recogniser import Recogniser
    from callframe.audio.files import read_audio

    settings, path = replace(settings, model=vosk_model), tmp_path / "question.wav"
    with Service(settings) as service:
        service.speak_to_file("Show me the flights from Boston to Denver.", path)
        samples, rate = read_audio(path)
        with closing(Recogniser(settings, service.agent.lexicon, service.speak)) as recogniser:
            whole = recogniser.transcribe(samples, rate)
            with closing(recogniser.listen(rate)) as listener:
                listener.feed(samples)
                streamed = listener.finish()
    assert "boston" in whole[0].text
    assert "boston" in streamed[0].text
