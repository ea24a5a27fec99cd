"""Counts in shared memory, and the log."""

import json
import logging
import os
import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from callframe.server.monitoring import metrics
from callframe.server.monitoring.logs import MAX_WAITING_LINES, Log, LogFormat, call_id
from callframe.server.monitoring.metrics import FailureCounter, Metrics
from callframe.server.monitoring.shared_counters import MAX_COUNTS
from callframe.util.threads import WorkerThread, log_failure
from tests.operating import Scrape


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(metrics.STAGE.buckets) | st.floats(0, 9))))
def test_a_histogram_is_the_same_whichever_workers_came_and_went(observations):
    metrics = Metrics(3)
    for worker, seconds in observations:
        metrics.belong_to(worker)
        metrics.observe(metrics.STAGE, seconds, "asr")
    seen, values = Scrape(metrics.exposition().decode()), [seconds for _, seconds in observations]
    for bound in metrics.STAGE.buckets:
        assert seen("stage_seconds_bucket", le=str(float(bound))) == sum(value <= bound for value in values)
    assert seen("stage_seconds_count") == len(values)
    assert abs(seen("stage_seconds_sum") - sum(values)) < 1e-6


def test_odd_and_endless_labels_break_nothing():
    metrics = Metrics()
    for act in ['say "hi"\n', "a\tb", "é" * 200, *map(str, range(2 * MAX_COUNTS)), "a\tb"]:
        metrics.count(metrics.TURNS, act)
    seen = Scrape(metrics.exposition().decode())
    assert (seen("turns_total", act='say "hi"\n'), seen("turns_total", act="a\tb")) == (1, 2)
    assert len(seen.each("turns_total")) == MAX_COUNTS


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
