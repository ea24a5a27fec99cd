"""When a worker takes no more calls, and which worker gets the next."""

import asyncio
import socket
import time
from contextlib import ExitStack

import pytest

from callframe.call.limits import SURE_CALLS, Limits
from callframe.call.line import LineError
from callframe.server.call_manager import CallManager
from callframe.server.monitoring import overload
from callframe.server.monitoring.overload import CpuMeter, OverloadDetector
from callframe.server.monitoring.worker_status import WorkerStatus
from callframe.server.workers.handover import WorkerChannel, accept_all


@pytest.mark.parametrize(("cores", "load"), [(1, 0.5), (2, 0.25)])
def test_a_workers_load_is_its_share_of_its_cores_of_late(cores, load):
    meter = CpuMeter(cores)
    assert [meter.load(0, 0), meter.load(1, 1)] == [0, load / 4]  # one second opinion
    assert [meter.load(1 + second / 2, 1 + second) for second in range(1, 20)][-1] == load
    assert [meter.load(10.5, second) for second in range(21, 30)][-1] == 0


def test_only_lasting_overload_counts_and_it_passes():
    load = OverloadDetector()
    for beat, lag in enumerate([0.001] * 10 + [2.0] + [0.001] * 10):
        load.loop_was_late(lag, beat / 10)
        load.turn_took({"slu": 5000}, beat / 10)  # typed
        assert not load.is_too_much(beat / 10)
    for second in range(3, 8):
        load.turn_took({"asr": 300, "tts": 400, "delay": 900}, second)
    assert load.is_too_much(8)
    assert not load.is_too_much(20)


@pytest.mark.parametrize("sheds", [True, False])
async def test_a_late_loop_refuses_calls_only_past_the_sure_number(services, monkeypatch, until, sheds):
    monkeypatch.setattr("callframe.server.call_manager.BEAT_SECONDS", 0.001)
    monkeypatch.setattr(overload, "LAG_WINDOW_SECONDS", 60)
    call_manager = CallManager(services, Limits(sheds=sheds))
    pulse = asyncio.create_task(call_manager.keep_pulse())
    for _ in range(4 * overload.MIN_SAMPLES):
        time.sleep(overload.MAX_LAG_SECONDS)  # noqa: ASYNC251
        await asyncio.sleep(0)
    with ExitStack() as admissions:
        for _ in range(SURE_CALLS):
            admissions.enter_context(call_manager.admit())
        assert call_manager.refusal == ("overloaded" if sheds else None)
        if sheds:
            with pytest.raises(LineError, match="busy"):
                admissions.enter_context(call_manager.admit())
            await until(lambda: call_manager.refusal is None)
    pulse.cancel()


@pytest.mark.parametrize(
    ("rooms", "stalled", "shares"),
    [((9, 9), None, [3, 3]), ((9, 5), None, [5, 1]), ((0, 1), None, [0, 6]), ((9, 2), 0, [0, 6])],
)
def test_a_burst_of_connections_evens_out_the_room(rooms, stalled, shares, monkeypatch):
    monkeypatch.setattr("callframe.server.workers.handover.monotonic", lambda: 100.0)
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.setblocking(False)
        worker_status = [
            WorkerStatus(room=room, beat=0 if at == stalled else 100) for at, room in enumerate(rooms)
        ]
        channels = [WorkerChannel([listener], each) for each in worker_status]
        for _ in range(6):
            stack.enter_context(socket.create_connection(listener.getsockname()))
        for connection in accept_all(listener):
            max(channels, key=WorkerChannel.priority).hand(listener, connection)
        assert [len(list(accept_all(channel.listeners[listener]))) for channel in channels] == shares
