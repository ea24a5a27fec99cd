"""The supervisor, with workers that take no calls."""

import subprocess
import sys

SCRIPT = """
import os, signal, sys, time
from callframe.errors import CallframeError
from callframe.server.workers import supervisor
from callframe.server.monitoring.metrics import open_metrics

def work(worker):
{}

def announce(notices):
    print(notices, flush=True)
    metrics.of_workers[0].room = 1

with open_metrics(2) as metrics:
    supervisor.Supervisor(metrics, [], work, announce).run()
"""


def supervise(body):
    command = [sys.executable, "-c", SCRIPT.format(body)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_worker_that_cannot_start_stops_them_all_with_its_reason():
    result = supervise("""
    if worker.number:
        raise CallframeError("no such port")
    time.sleep(100)""")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.endswith("CallframeError: no such port\n")


def test_a_worker_that_hangs_is_killed_and_replaced():
    result = supervise("""
    metrics.own.arrivals += 1
    worker.announce(["ready"])
    if worker.number and metrics.own.arrivals == 2:
        os.kill(os.getppid(), signal.SIGTERM)
    elif worker.number:
        while not metrics.of_workers[0].room:
            time.sleep(0.01)
        metrics.own.beat -= supervisor.HUNG_SECONDS
    time.sleep(100)""")
    assert (result.returncode, result.stdout) == (0, "[['ready'], ['ready']]\n")
    assert result.stderr.startswith("worker 1 hangs, and is being killed\n")
