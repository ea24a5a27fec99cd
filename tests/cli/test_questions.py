"""`ask`, `chat` and `batch`, run as a user runs them."""

import json
import subprocess
import sys

import pytest
import soundfile

from callframe import Service, Settings
from callframe.db.store.core import Store


def callframe(*arguments, typed=None, **options):
    command = [sys.executable, "-m", "callframe", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=300, **options)


@pytest.fixture(scope="module")
def question(tmp_path_factory, private_environment):
    """Synthetic speech."""
    path = tmp_path_factory.mktemp("audio") / "question.flac"
    with Service() as service:
        service.speak_to_file("Show me the flights from Boston to Denver.", path)
    return path


def test_help_loads_none_of_the_machinery():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "callframe", "--help"], capture_output=True, text=True
    )
    assert "batch" in result.stdout
    assert not [
        name for name in ("numpy", "sqlalchemy", "pynini", "aiohttp") if f" {name}\n" in result.stderr
    ]


def test_ask_explains_each_stage():
    result = callframe("ask", "nonstop flights from Boston to Denver", "--explain")
    for shown in (
        "boston: city=BOSTON",
        "origin: from <place>",
        "act answer",
        "SELECT",
        "nonstop flights from Boston",
    ):
        assert shown in result.stdout


def test_ask_hears_a_recording_and_speaks_the_reply(question, vosk_model, tmp_path):
    result = callframe("ask", question, "--model", vosk_model, "--speak", tmp_path / "reply.wav")
    assert "14 flights from Boston to Denver" in result.stdout
    assert soundfile.info(tmp_path / "reply.wav").duration > 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "missing.wav"], "missing.wav"),
        (["batch", "missing.jsonl"], "missing.jsonl"),
        (["chat", "--db", "x"], "no database"),
    ],
)
def test_a_failure_is_one_line(arguments, cause):
    result = callframe(*arguments)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_chat_keeps_every_turn_in_the_store(tmp_path):
    result = callframe(
        "chat", "--store", tmp_path / "calls.sqlite", typed="to Denver\n\nBoston\ngoodbye\nunheard\n"
    )
    assert "14 flights from Boston to Denver" in result.stdout
    store = Store(str(tmp_path / "calls.sqlite"))
    (call,) = store.calls(10)
    assert [turn.record["act"] for turn in store.turns(call.id)] == ["greet", "ask", "answer", "goodbye"]


def test_batch_answers_each_line_in_order_and_goes_on_after_bad_ones(question, vosk_model):
    lines = [
        {"id": 1, "text": "flights to Denver", "session": "a"},
        {"id": "two", "text": "flights from Boston", "extra": "ignored"},
        {
            "id": 3,
            "nbest": [["boston tomorrow", -10], ["boston tomorrow", -11]],
            "session": "a",
            "today": "2027-03-01",
        },
        {"id": 4, "audio": question.name, "text": "ignored"},
        {"id": 5, "audio": "missing.wav"},
        {"id": 6, "text": "hello", "today": "someday"},
        {"id": 7},
    ]
    path = question.parent / "lines.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)) + "\n{broken\n")
    results = list(map(json.loads, callframe("batch", path, "--model", vosk_model).stdout.splitlines()))
    assert [result["id"] for result in results] == [1, "two", 3, 4, 5, 6, 7, None]
    assert ["error" in result for result in results] == [False] * 4 + [True] * 4
    assert "destination" not in results[1]["state"]
    assert (results[2]["state"]["origin"], results[2]["state"]["date"]["date"]) == ("BOSTON", "2027-03-02")
    assert len(results[3]["rows"]) == 14


def test_the_python_api_books_only_after_a_yes(tmp_path):
    with Service(Settings(store=str(tmp_path / "calls.sqlite"))) as service:
        abandoned, call = service.conversation(), service.conversation()
        for conversation in (abandoned, call):
            conversation.say("book the earliest flight from Boston to Denver tomorrow")
            assert conversation.say("Smith").act == "confirm"
        abandoned.end()
        assert call.press("1").act == "booked"
        with service.store.transaction("read") as connection:
            assert connection.exec_driver_sql("SELECT call_id FROM bookings").scalars().all() == [call.id]


def test_an_empty_batch_says_so(tmp_path):
    (path := tmp_path / "empty.jsonl").touch()
    result = callframe("batch", path)
    assert (result.returncode, result.stdout) == (0, "")
    assert f"{path} has no lines to answer." in result.stderr
