"""`serve --config`."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from callframe.cli import app
from callframe.cli.config import read_config
from callframe.cli.serve import serve
from callframe.errors import CallframeError


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives what the server would be run with."""
    given = {}
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(
        "callframe.server.run.run_server",
        lambda settings, lines, limits, **rest: (
            rest["loaded"](),
            given.update(rest, settings=settings, lines=lines, limits=limits),
        ),
    )

    def run(text, *options):
        (path := tmp_path / "callframe.toml").write_text(text)
        CliRunner().invoke(app, ["serve", "--port=0", *options, f"--config={path}"], catch_exceptions=False)
        return given

    return run


def test_an_option_beats_the_environment_which_beats_the_file(start):
    os.environ |= {"CALLFRAME_GREETING": "variable", "CALLFRAME_NOTICE": "variable"}
    text = """greeting = "file"\nnotice = "file"\nlanguage = "fr"\ntoday = 2027-03-01\nrecord = true
        model = "a folder"\nend-silence = 1\nanswer = "ghost"\nallow-host = ["a.example"]\nworkers = 3"""
    given = start(text, "--greeting=option")
    settings = given["settings"]
    assert (settings.greeting, settings.notice, settings.language) == ("option", "variable", "fr")
    assert (settings.today, settings.record, settings.answer) == (date(2027, 3, 1), True, "ghost")
    assert (settings.model, given["end_silence"], given["lines"].workers) == (Path("a folder"), 1, 3)


def test_a_number_of_calls_is_exact_and_for_all_workers_together(start):
    limits = start("workers = 3\nmax-calls = 8")["limits"]
    assert ([limits.share(worker, 3).max_calls for worker in range(3)], limits.sheds) == ([3, 3, 2], False)
    assert start("workers = 3")["limits"].sheds
    assert start("workers = 0")["lines"].workers == len(os.sched_getaffinity(0))


def test_a_secret_comes_from_a_file_unless_the_environment_has_it(start, tmp_path):
    (tmp_path / "short").write_text("too short")
    with pytest.raises(CallframeError, match="CALLFRAME_METRICS_TOKEN needs at least 16"):
        start(f"metrics-token-file = '{tmp_path / 'short'}'")
    os.environ["CALLFRAME_SECRET"] = "one that is long enough"
    del os.environ["CALLFRAME_METRICS_TOKEN_FILE"]
    assert start(f"secret-file = '{tmp_path / 'short'}'")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("max_calls = 3", "'max_calls' is not an option; did you mean max-calls?"),
        ("colour = 3", "'colour' is not an option"),
        ("config = 'other.toml'", "'config' is not an option"),
        ("[serve]\nport = 1", "'serve' is a table"),
        ("port = '80'", "'port' takes a whole number"),
        ("port = true", "'port' takes a whole number"),
        ("port = 70000", "'port' is at most 65535"),
        ("end-silence = nan", "'end-silence' is at least 0"),
        ("reload = 'no'", "'reload' takes true or false"),
        ("allow-peer = '127.0.0.1'", "'allow-peer' takes a list"),
        ("allow-peer = [1]", "'allow-peer' takes a list"),
        ("today = 2027-03-01T10:00:00", "'today' takes a date"),
        ("answer = 'me'", "'answer' takes one of system, wizard, ghost"),
        ("secret-file = ''", "'secret-file' is empty"),
        ("secret = 'hunter2'", "name that as secret-file"),
        ("store = 'postgresql://me:hunter2@127.0.0.1:9/calls'", "'store' may not hold a password"),
        ("db = 'postgresql://127.0.0.1:9/calls?password=hunter2'", "'db' may not hold a password"),
        ("port = 1\nport = 2", "line 2"),
        ("a = " + "[\n" * 5000, "is not TOML"),
        ("#" * 200_000, "over the limit"),
        ("workers = 4\nmax-calls = 3", "give at least 4"),
        ("tls-key = 'key.pem'", "--tls-key needs --tls-certificate"),
        ("tls-certificate = 'absent.pem'", "cannot read absent.pem"),
        (f"tls-certificate = '{__file__}'", "found no PEM certificate"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_one_line_that_names_it(start, text, complaint):
    with pytest.raises(CallframeError) as caught:
        start(text)
    assert complaint in str(caught.value)
    assert not any(part in str(caught.value) for part in ("hunter2", "\n"))


KEYS = st.sampled_from(
    ["port", "today", "allow-host", "answer", "store", "reload", "settings", "return", "a.b"]
)
VALUES = st.sampled_from(["1", "1.5", "inf", "true", "'a'", "[]", "[[]]", "{}", "10:00:00", "9" * 5000])


@given(st.lists(st.tuples(KEYS | st.text(max_size=4), VALUES | st.text(max_size=6)), max_size=3))
def test_no_file_crashes_it(tmp_path_factory, pairs):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_text("\n".join(f"{key} = {value}" for key, value in pairs))
    with suppress(CallframeError):
        assert isinstance(read_config(path, serve), dict)
