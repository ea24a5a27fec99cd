"""A feed as a whole line: made, checked, renewed, and beside an FAQ and a transfer."""

from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from callframe.agent import Agent
from callframe.asr.language_model.stand_ins import stand_ins
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.cli import app
from callframe.domain.watch import stamp
from callframe.errors import CallframeError
from callframe.settings import Settings
from tests.transit.conftest import FILES, call_on, write_feed

ASKED = "when is the next bus from Union Station to the hospital"


def run(*arguments):
    result = CliRunner().invoke(app, [str(one) for one in arguments], catch_exceptions=False)
    return result.stdout


def leaves(root):
    with closing(Agent(Settings(domain=str(root)))) as agent:
        return call_on(agent, ASKED).rows[0]["departure_time"]


def test_a_new_feed_is_seen_and_a_bad_one_replaces_nothing(tmp_path):
    feed, root = write_feed(tmp_path / "feed.zip"), tmp_path / "line"
    assert "Routes: 4. Stops: 11. Trips: 12." in run("new", root, "--from", feed)
    with closing(Agent(Settings(domain=str(root)))) as in_a_call:
        before = stamp(root)
        write_feed(feed, stop_times=FILES["stop_times.txt"].replace(",9:00:00", ",9:02:00"))
        assert stamp(root) != before
        assert leaves(root) == "09:02:00"
        assert call_on(in_a_call, ASKED).rows[0]["departure_time"] == "09:00:00"
    assert "Copied the feed." in run("new", root, "--refresh")
    with pytest.raises(CallframeError, match="it has no stops"):
        run("new", root, "--refresh", "--from", write_feed(tmp_path / "bad.zip", stops=None))
    feed.unlink()
    assert leaves(root) == "09:02:00"


def test_beside_an_faq_and_a_transfer(tmp_path):
    (tmp_path / "gtfs").mkdir()
    for name, text in FILES.items():
        (tmp_path / "gtfs" / name).write_text(text, encoding="utf-8")
    faq = "question,answer\nCan I bring my bike on the bus?,Every bus has a rack.\n"
    faq += "I lost something,Ask at the depot.\n"
    (tmp_path / "faq.csv").write_text(faq, encoding="utf-8")
    run("new", tmp_path / "line", "--from", tmp_path / "gtfs", "--from", tmp_path / "faq.csv")
    with Path(tmp_path / "line" / "line.yaml").open("a", encoding="utf-8") as line:
        line.write('transfer: {complaints: "sip:desk@127.0.0.1"}\n')
    with closing(Agent(Settings(domain=str(tmp_path / "line")))) as agent:
        assert call_on(agent, ASKED, "can I bring my bike on the bus").reply == "Every bus has a rack."
        turn = call_on(agent, "next bus from the marina", "I lost something", "the one after that")
        assert turn.rows[0]["departure_time"] == "10:40:00"
        assert call_on(agent, "when is the next bus", "stop number 302").rows[0]["stop_id"] == "pine"
        assert call_on(agent, ASKED, "put me through to complaints").department == "complaints"


def test_a_name_that_the_speech_model_lacks_gets_a_stand_in(millford):
    words = ["mill", "ford", "fort", "ma", "marine", "wall", "mart", "oak"]
    found = stand_ins(millford.lexicon, AsrVocabulary(dict.fromkeys(words, 1), {}))
    assert (found["millford"], found["walmart"]) == (("mill", "ford"), ("wall", "mart"))
    assert "hospital" not in found
