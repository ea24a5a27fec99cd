import asyncio
from types import SimpleNamespace

from callframe.errors import CallframeError
from callframe.server import rehearsing


class Parts:
    is_over, looks = False, 0

    def catch_up(self, _):
        self.looks += 1


def worker():
    agent, voice = SimpleNamespace(settings=None), SimpleNamespace(load=lambda: None)
    services = SimpleNamespace(rehearsal=Parts(), agent=agent, voice=voice)
    return SimpleNamespace(services=services, draining=asyncio.Event())


async def test_one_worker_rehearses_at_a_time_and_each_tries_once(tmp_path, monkeypatch, until, capsys):
    started, failing = [], asyncio.Event()

    async def run(*_, niceness):
        started.append(niceness)
        await failing.wait()
        raise CallframeError("the disk is full")

    monkeypatch.setenv("CALLFRAME_CACHE", str(tmp_path))
    monkeypatch.setattr(rehearsing, "POLL_SECONDS", 0.001)
    monkeypatch.setattr(rehearsing, "run_in_subprocess", run)
    workers = worker(), worker()
    async with rehearsing.rehearsing(workers[0]), rehearsing.rehearsing(workers[1]):
        await until(lambda: all(one.services.rehearsal.looks > 5 for one in workers))
        assert started == [19]
        failing.set()
        await until(lambda: len(started) == 2 and workers[0].services.rehearsal.looks > 50)
    assert started == [19, 19]
    assert "the disk is full" in capsys.readouterr().err
