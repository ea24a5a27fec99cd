"""Metrics, and the log."""

import json
import logging
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from subprocess import PIPE, Popen

import pytest

from callframe.server.monitoring.logs import MAX_WAITING_LINES, Log, LogFormat, call_id
from callframe.server.monitoring.metrics import FailureCounter, Metrics
from callframe.util.threads import WorkerThread, log_failure
from tests.operating import Scrape

STAGE_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
# Each line that it reads has a new worker observe a time and be killed. Then it prints the metrics.
SERVER = """
import os, signal, sys
from callframe.server.monitoring.metrics import open_metrics

with open_metrics(3) as metrics:
    print("open", flush=True)
    for worker, seconds in map(str.split, sys.stdin):
        if not os.fork():
            metrics.belong_to(int(worker))
            metrics.stage.labels("asr").observe(float(seconds))
            os.kill(os.getpid(), signal.SIGKILL)
        os.wait()
    print(metrics.exposition().decode())
"""


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start():
            options = {"stdin": PIPE, "stdout": PIPE, "env": os.environ | {"TMPDIR": str(tmp_path)}}
            server = stack.enter_context(Popen([sys.executable, "-c", SERVER], text=True, **options))
            assert server.stdout.readline() == "open\n"
            return server

        yield start


def test_a_histogram_is_the_same_whichever_workers_came_and_went(start):
    times = [0, *STAGE_BUCKETS, *(bound * 1.01 for bound in STAGE_BUCKETS)]
    seen = Scrape(start().communicate("".join(f"{at % 3} {time}\n" for at, time in enumerate(times)))[0])
    for bound in STAGE_BUCKETS:
        assert seen("stage_seconds_bucket", le=str(float(bound))) == sum(time <= bound for time in times)
    assert seen("stage_seconds_count") == len(times)
    assert seen("stage_seconds_sum") == pytest.approx(sum(times))
    assert seen.each("worker_deaths_total") == [0]


def test_a_server_s_files_go_when_it_stops_or_after_it_is_killed_when_another_starts(start, tmp_path):
    running = start()
    (in_use,) = tmp_path.iterdir()
    killed = start()
    killed.kill()
    killed.wait()
    assert len(list(tmp_path.iterdir())) == 2
    start().communicate()
    assert list(tmp_path.iterdir()) == [in_use]
    running.communicate()
    assert not list(tmp_path.iterdir())


def test_a_worker_still_starts_and_counts_after_the_files_were_deleted(start, tmp_path):
    server = start()
    shutil.rmtree(*tmp_path.iterdir())
    assert Scrape(server.communicate("0 1\n")[0])("stage_seconds_count") == 1


def test_odd_labels_break_nothing():
    metrics = Metrics()
    for act in ['say "hi"\n', "a\tb", "é" * 200, "a\tb"]:
        metrics.turns.labels(act).inc()
    seen = Scrape(metrics.exposition().decode())
    assert [seen("turns_total", act=act) for act in ('say "hi"\n', "a\tb", "é" * 200)] == [1, 2, 1]
    assert not seen.each("turns_created")


async def test_a_failure_in_a_call_s_thread_has_its_id_and_part_but_no_words(capfd, monkeypatch):
    metrics, worker, words = Metrics(), WorkerThread("test"), "my name"
    monkeypatch.setattr(logging.getLogger(), "handlers", [Log(LogFormat.JSON), FailureCounter(metrics)])

    def fail():
        log_failure("the voice", ValueError(words))
        logging.getLogger("library").warning("cannot say %s", words)
        logging.getLogger("library").error(f"cannot say {words}", exc_info=KeyError(words))

    call_id.set("abc")
    await worker.run(fail)
    worker.close()
    lines = [json.loads(line) for line in capfd.readouterr().err.splitlines()]
    assert [(line["call"], line["level"], line["message"]) for line in lines] == [
        ("abc", "error", "the voice failed: ValueError"),
        ("abc", "warning", "library: cannot say %s"),
        ("abc", "error", "library: KeyError"),
    ]
    seen = Scrape(metrics.exposition().decode())
    assert (seen("failures_total", part="voice"), seen("failures_total")) == (1, 2)


def test_a_log_that_nobody_reads_holds_nothing_up():
    script = f"""from callframe.server.monitoring import logs
logs.FLUSH_SECONDS = 0
with logs.start_log(logs.LogFormat.TEXT).in_background(0):
    for _ in range({2 * MAX_WAITING_LINES}):
        logs.log_event("something happened")"""
    reading, writing = os.pipe()
    with os.fdopen(reading) as log, os.fdopen(writing, "w") as errors:
        subprocess.run([sys.executable, "-c", script], stderr=errors, check=True, timeout=60)
        assert log.readline().endswith(" info something happened worker=0\n")
