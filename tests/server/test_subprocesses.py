import errno
import json
import multiprocessing.context
import threading

import pytest

from callframe.errors import CallframeError
from callframe.server import subprocesses
from callframe.server.monitoring.logs import LogFormat
from callframe.server.subprocesses import run_in_subprocess
from callframe.util.progress import note


class Noting:
    """Becomes the name of the thread that sends it."""

    def __reduce__(self):
        return str, (threading.current_thread().name,)


async def test_the_work_is_not_sent_from_the_event_loop():
    assert (await run_in_subprocess(str, Noting())).startswith("subprocess")


async def test_a_process_that_cannot_start_is_one_line(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(multiprocessing.context.SpawnProcess, "start", refuse)
    with pytest.raises(CallframeError, match=r"cannot start a process .* memory"):
        await run_in_subprocess(str)


async def test_its_notes_join_a_json_log(monkeypatch, capfd):
    monkeypatch.setattr(subprocesses, "log_style", lambda: LogFormat.JSON)
    await run_in_subprocess(note, "Compiling...")
    assert json.loads(capfd.readouterr().err)["message"] == "Compiling..."
