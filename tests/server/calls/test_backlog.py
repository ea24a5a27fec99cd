"""What waits for a store that is away. `test_faults.py` takes real stores away under calls."""

import asyncio
import os
import signal
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from callframe.db.recordings import Recordings
from callframe.db.store import Store, StoreAway
from callframe.server.calls import backlog
from callframe.server.calls.backlog import Backlog, Write
from callframe.server.calls.journal import Journal
from callframe.server.limits import Limits
from callframe.server.line import Ending
from callframe.server.operations.serving import serve
from callframe.server.operations.supervisor import Post
from callframe.server.screen import Problem
from callframe.server.switchboard import Switchboard
from callframe.server.terms import Terms
from callframe.turn import Turn

NOISE = np.random.default_rng(0).integers(-9999, 9999, (8000, 2), np.int16)


def away(*_):
    raise StoreAway("the store is away")


@pytest.fixture
def own(services, tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "RETRY_SECONDS", 0.01)
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store, closing(Backlog()) as waiting:
        yield replace(services, store=store, backlog=waiting)


def journal_of(services, shown):
    return Journal(services, SimpleNamespace(kind="test", terms=Terms(), show=shown.append))


async def test_past_the_limit_audio_is_lost_before_words_and_the_caller_is_told(own, until, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_BYTES", 100_000)
    journal = journal_of(own, shown := [])
    with monkeypatch.context() as patch:
        patch.setattr(own.store, "transaction", away)
        for second in range(4):
            journal.add_audio(1000 * second, NOISE, 8000)
            journal.add(Turn("ask", str(second), "a\0\ud800"))
        await journal.close(Ending.HUNG_UP)
    await until(lambda: not own.backlog)
    stored = [(turn.record["reply"], turn.record["transcript"]) for turn in own.store.turns(journal.id)]
    assert stored == [(number, "a\0\ud800") for number in "0123"]
    assert np.array_equal(Recordings(own.store).read(journal.id)[0], NOISE)
    assert (own.store.call(journal.id).end_reason, shown) == ("hung_up", [Problem.STORE])


async def test_a_turn_whose_commit_went_through_unseen_is_stored_once(own, until, monkeypatch):
    add = own.store.add_record
    monkeypatch.setattr(own.store, "add_record", lambda *arguments: away(add(*arguments)))
    (journal := journal_of(own, [])).add(Turn("greet", "Hello."))
    await journal.close(Ending.HUNG_UP)
    await until(lambda: not own.backlog)
    assert len(own.store.turns(journal.id)) == own.store.call(journal.id).turn_count == 1


async def test_a_write_that_is_never_taken_holds_up_only_its_own_call(own, until, caplog):
    written = []
    own.backlog.keep("stuck", Write(away))
    own.backlog.keep("stuck", Write(lambda: written.append("stuck")))
    own.backlog.keep("other", Write(lambda: 1 / 0))
    own.backlog.keep("other", Write(lambda: written.append("other")))
    await until(lambda: "other" not in own.backlog)
    own.backlog.close()
    assert (written, len(own.backlog)) == (["other"], 0)
    assert "calls not stored in full: 1" in caplog.text


async def test_a_stopping_server_waits_for_the_store(own, until, caplog):
    caplog.set_level("INFO", "callframe")
    back, written = [], []
    own.backlog.keep("call", Write(lambda: written.append("turn") if back else away()))
    post = Post(0, {}, lambda _: os.kill(os.getpid(), signal.SIGTERM))
    serving = asyncio.create_task(serve(Switchboard(own, Limits()), [], post))
    await until(lambda: "waiting for the store" in caplog.text)
    back.append(True)
    await serving
    assert written == ["turn"]
