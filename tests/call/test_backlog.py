"""What waits for a store that is away. `test_faults.py` takes real stores away under calls."""

import asyncio
import os
import signal
import sqlite3
import threading
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from callers.typist import typing_to

from callframe.call import backlog
from callframe.call.backlog import WriteBacklog
from callframe.call.limits import Limits
from callframe.call.line import EndReason
from callframe.call.log_writer import CallLogWriter
from callframe.call.options import CallOptions
from callframe.call.screen import CallProblem
from callframe.db.store.calls import spool
from callframe.db.store.calls.recordings import Recordings
from callframe.db.store.calls.spool import spool_files
from callframe.db.store.core import Store
from callframe.db.store.deletion.deleting import delete_calls
from callframe.errors import StoreUnavailable
from callframe.server.call_manager import CallManager
from callframe.server.workers.serving import serve
from callframe.server.workers.supervisor import WorkerContext
from callframe.turn import Turn

NOISE = np.random.default_rng(0).integers(-9999, 9999, (8000, 2), np.int16)
CALLER = "+12025550143"


def away(*_, **__):
    raise StoreUnavailable("the store is away")


@contextmanager
def failing(store, method="transaction", failure=away):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, method, failure)
        yield


@pytest.fixture
def own(services, tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "RETRY_SECONDS", 0.01)
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store, closing(WriteBacklog()) as waiting:
        yield replace(services, store=store, backlog=waiting)


def log_writer_of(services, shown=None, caller=None):
    show = (shown if shown is not None else []).append
    return CallLogWriter(
        services, SimpleNamespace(kind="test", options=CallOptions(caller=caller), show=show)
    )


async def hold_call(services, *texts, caller=None):
    log_writer = log_writer_of(services, caller=caller)
    for text in texts:
        log_writer.add(Turn("ask", "Where to?", text))
    await log_writer.close(EndReason.HUNG_UP)
    return log_writer.id


def transcripts(store, call_id):
    return [turn.record["transcript"] for turn in store.turns(call_id)]


def spooled(store):
    return [call_id for file in spool_files(store) for call_id in file.call_ids()]


async def test_past_the_limit_audio_is_lost_before_words_and_the_caller_is_told(own, until, monkeypatch):
    monkeypatch.setattr(spool, "MAX_FILE_BYTES", 0)
    monkeypatch.setattr(spool, "MAX_MEMORY_BYTES", 130_000)
    log_writer = log_writer_of(own, shown := [])
    with failing(own.store):
        for second in range(4):
            log_writer.add_audio(1000 * second, NOISE, 8000)
            log_writer.add(Turn("ask", str(second), "a\0\ud800"))
        await log_writer.close(EndReason.HUNG_UP)
    await until(lambda: not own.backlog)
    stored = [(turn.record["reply"], turn.record["transcript"]) for turn in own.store.turns(log_writer.id)]
    assert stored == [(number, "a\0\ud800") for number in "0123"]
    assert np.array_equal(Recordings(own.store).read(log_writer.id)[0], NOISE)
    assert (own.store.call(log_writer.id).end_reason, shown) == ("hung_up", [CallProblem.STORE])


async def test_a_turn_whose_commit_went_through_unseen_is_stored_once(own, until):
    add = own.store.add_record
    with failing(own.store, "add_record", lambda *given, **more: away(add(*given, **more))):
        call_id = await hold_call(own, "one")
    await until(lambda: not own.backlog)
    assert (transcripts(own.store, call_id), own.store.call(call_id).turn_count) == (["one"], 1)


async def test_a_write_that_is_never_taken_holds_up_only_its_own_call(own, until, caplog):
    add = own.store.add_record

    def choosy(call_id, record, *given, **more):
        failure = {"stuck": away, "bad": lambda: 1 / 0}.get(record["transcript"])
        return failure() if failure else add(call_id, record, *given, **more)

    with failing(own.store, "add_record", choosy):
        with failing(own.store):
            stuck, other = await hold_call(own, "stuck", "next"), await hold_call(own, "bad", "good")
        await until(lambda: other not in own.backlog)
        own.backlog.close()
    assert (transcripts(own.store, stuck), transcripts(own.store, other)) == ([], ["good"])
    assert "calls left in the spool: 1" in caplog.text


async def test_turns_behind_a_write_that_hangs_are_spooled(own, until):
    add, freed, texts = own.store.add_record, threading.Event(), list(map(str, range(20)))
    log_writer = log_writer_of(own)
    with failing(own.store, "add_record", lambda *given, **more: freed.wait() and add(*given, **more)):
        for text in texts:
            log_writer.add(Turn("ask", "Where to?", text))
        await until(lambda: not log_writer._waiting)
        assert spooled(own.store) == [log_writer.id]
        freed.set()
    await log_writer.close(EndReason.HUNG_UP)
    assert transcripts(own.store, log_writer.id) == texts


@pytest.mark.parametrize("first_spool_is_damaged", [False, True])
async def test_what_a_worker_leaves_is_written_once_by_the_others(own, until, first_spool_is_damaged):
    if first_spool_is_damaged:
        spool_files(own.store)[0].path.write_text("Not a database.\n" * 20)
    texts = list(map(str, range(15)))
    with failing(own.store):
        call_id = await hold_call(own, *texts, caller=CALLER)
        own.backlog.close()
    assert spool_files(own.store)[first_spool_is_damaged].path.stat().st_mode & 0o777 == 0o600
    for other in (others := [WriteBacklog() for _ in range(3)]):
        other.adopt(own.store)
    await until(lambda: not any(others))
    call = own.store.call(call_id)
    assert (transcripts(own.store, call_id), call.caller, call.end_reason) == (texts, CALLER, "hung_up")


@pytest.mark.parametrize("spool_is_elsewhere", [False, True])
@pytest.mark.parametrize("store_knew_the_call", [False, True])
async def test_a_spool_undoes_no_deletion(own, until, tmp_path, store_knew_the_call, spool_is_elsewhere):
    with failing(own.store, "add_record" if store_knew_the_call else "transaction"):
        await hold_call(own, "zanzibar", caller=CALLER)
        kept = await hold_call(own, "other words", caller="+12025550199")
        own.backlog.close()
    path = spool_files(own.store)[0].path
    with closing(sqlite3.connect(path)) as file:
        packed = [row for (row,) in file.execute("SELECT packed FROM writes WHERE call_id <> ?", [kept])]
    if spool_is_elsewhere:
        path.rename(tmp_path / "elsewhere")
    delete_calls(own.store, [], date.today(), [CALLER])
    if spool_is_elsewhere:
        (tmp_path / "elsewhere").rename(path)
    else:
        assert packed and not [row for row in packed if row in path.read_bytes()]
    own.backlog.adopt(own.store)
    await until(lambda: not own.backlog)
    assert ([call.id for call in own.store.calls(5)], spooled(own.store)) == ([kept], [])
    assert transcripts(own.store, await hold_call(own, "again", caller=CALLER)) == ["again"]


async def test_a_stopping_server_waits_for_the_store(own, until, caplog):
    caplog.set_level("INFO", "callframe")
    with failing(own.store):
        call_id = await hold_call(own, "one")
        post = WorkerContext(0, {}, lambda _: os.kill(os.getpid(), signal.SIGTERM))
        serving = asyncio.create_task(serve(CallManager(own, Limits()), [], post))
        await until(lambda: "waiting for the store" in caplog.text)
    await serving
    assert transcripts(own.store, call_id) == ["one"]


async def test_a_call_on_a_locked_store_outlives_a_kill(start_server, vosk_model, until, tmp_path):
    texts, path = ["flights from boston to denver", "on friday"], tmp_path / "calls.sqlite"
    options = f"--model={vosk_model}", f"--store={path}", "--workers=1"

    def waiting():
        with closing(sqlite3.connect(f"{path}-spool")) as file:
            return file.execute("SELECT count(*) FROM writes").fetchone()[0]

    with start_server(*options) as server, closing(sqlite3.connect(path)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        async with typing_to(server.url) as caller:
            for text in texts:
                await caller.say(text)
            await until(lambda: Path(f"{path}-spool").exists() and waiting() == 2 + len(texts))
            main = psutil.Process(server.process.pid)
            for process in [main, *main.children(recursive=True)]:
                process.kill()
    with start_server(*options), closing(Store(str(path))) as store:
        await until(lambda: not waiting())
        [call] = store.calls(5)
        assert transcripts(store, call.id) == ["", *texts]
