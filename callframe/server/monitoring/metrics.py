"""What the server counts, and its Prometheus text. No label comes from anything that a caller said."""

import fcntl
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import prometheus_client as prometheus
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from callframe.errors import CallframeError
from callframe.server.monitoring.worker_status import WorkerStatus, shared

_FOLDER_PREFIX = "callframe-metrics-"
_IN_MEMORY = "/dev/shm"  # a mapped file on a full disk would kill the worker that writes to it
_PARTS_BY_LOGGER = {
    "callframe.agent": "the database",
    "callframe.db.store.bookings.service": "the booking desk",
}


class Metrics:
    """A whole server's. With several workers, make them by `open_metrics`, before it forks."""

    def __init__(self, workers: int = 1, folder: Path | None = None) -> None:
        self.of_workers = shared(WorkerStatus, workers)
        self.own = self.of_workers[0]
        self._folder, self._writer = folder, "supervisor"
        if folder:
            # Files go by a worker's number and not its process id, so replacements make no more of them.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
            prometheus.values.ValueClass = prometheus.values.MultiProcessValue(lambda: self._writer)
        prometheus.disable_created_metrics()
        registry = prometheus.CollectorRegistry()
        self._counts = MultiProcessCollector(None) if folder else registry

        counter = partial(prometheus.Counter, namespace="callframe", registry=registry)
        self.calls_ended = counter("calls_ended", "Calls that were taken and are over.", ("line", "ending"))
        self.calls_refused = counter("calls_refused", "Callers who were not taken.", ("line", "reason"))
        self.calls_lost = counter("calls_lost", "Calls that a worker had when it died.")
        self.worker_deaths = counter("worker_deaths", "Workers that crashed, hung or were killed.")
        self.turns = counter("turns", "Turns, by what the line did.", ("act",))
        self.second_opinions = counter(
            "second_opinions", "Turns on which Vosk was in doubt.", ("why", "outcome")
        )
        self.failures = counter("failures", "Errors in the log, by the part that failed.", ("part",))

        histogram = partial(prometheus.Histogram, namespace="callframe", registry=registry)
        self.reply_delay = histogram(
            "reply_delay_seconds",
            "From the end of a caller's speech to the first sound of the reply.",
            buckets=(0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10),
        )
        self.stage = histogram(
            "stage_seconds",
            "A turn's time in each stage.",
            ("stage",),
            buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
        )
        self.loop_lag = histogram(
            "loop_lag_seconds",
            "How late the event loop, which carries the audio, wakes.",
            buckets=(0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1),
        )

    def belong_to(self, worker: int) -> None:
        """From now on, in this process."""
        self._writer, self.own = str(worker), self.of_workers[worker]
        if self._folder:
            self._folder.mkdir(0o700, exist_ok=True)  # a cleaner of temporary files may have been by
        self.calls_lost.inc(0)  # opens the worker's files, so that no call has to

    def exposition(self) -> bytes:
        return prometheus.generate_latest(self)

    def collect(self) -> Iterator[prometheus.Metric]:
        """The gauges are what the supervisor goes by, so they are right even for a worker that has died."""
        calls = GaugeMetricFamily("callframe_calls_in_progress", "Calls now.", labels=["worker"])
        room = GaugeMetricFamily(
            "callframe_room", "How many more calls would be taken now.", labels=["worker"]
        )
        for worker, status in enumerate(self.of_workers):
            calls.add_metric([str(worker)], status.calls)
            room.add_metric([str(worker)], status.room)
        yield from (calls, room, *self._counts.collect())


class FailureCounter(logging.Handler):
    def __init__(self, metrics: Metrics) -> None:
        super().__init__(logging.ERROR)
        self._metrics = metrics

    def emit(self, record: logging.LogRecord) -> None:
        part = getattr(record, "part", None) or _PARTS_BY_LOGGER.get(record.name, "other")
        self._metrics.failures.labels(part.removeprefix("the ").removeprefix("a ")).inc()


@contextmanager
def open_metrics(workers: int) -> Iterator[Metrics]:
    """Several workers count in prometheus_client's multiprocess mode, which needs a folder of files."""
    with ExitStack() as stack:
        try:
            metrics = Metrics(workers, stack.enter_context(_temporary_folder()) if workers > 1 else None)
        except OSError as error:
            raise CallframeError(f"cannot keep the workers' metrics ({error}): set TMPDIR") from error
        yield metrics


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    """It is locked before it has files, so one that has files and no lock is a killed server's, and goes."""
    in_memory = "TMPDIR" not in os.environ and os.access(_IN_MEMORY, os.W_OK)
    parent = Path(_IN_MEMORY if in_memory else gettempdir())
    for folder in parent.glob(f"{_FOLDER_PREFIX}*/"):
        with suppress(OSError):
            if any(folder.iterdir()):
                with _locked(folder):
                    shutil.rmtree(folder)
    with TemporaryDirectory(prefix=_FOLDER_PREFIX, dir=parent) as name, _locked(Path(name)):
        yield Path(name)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
