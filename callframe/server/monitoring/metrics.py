"""What the server counts, and its Prometheus text. No label comes from anything that a caller said."""

import logging
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from callframe.server.monitoring.shared_counters import CounterBlock, SharedCounters, add_up
from callframe.server.monitoring.worker_status import WorkerStatus, shared

if TYPE_CHECKING:
    from prometheus_client import Metric as Family

_BETWEEN = "\x1f"  # the parts of a key
_PARTS_BY_LOGGER = {
    "callframe.agent": "the database",
    "callframe.db.store.bookings.service": "the booking desk",
}


@dataclass(frozen=True)
class Metric:
    """A counter, or with `buckets` a histogram."""

    name: str
    help: str
    labels: tuple[str, ...] = ()
    buckets: tuple[float, ...] = ()


CALLS_ENDED = Metric("calls_ended", "Calls that were taken and are over.", ("line", "ending"))
CALLS_REFUSED = Metric("calls_refused", "Callers who were not taken.", ("line", "reason"))
CALLS_LOST = Metric("calls_lost", "Calls that a worker had when it died.")
WORKER_DEATHS = Metric("worker_deaths", "Workers that crashed, hung or were killed.")
TURNS = Metric("turns", "Turns, by what the line did.", ("act",))
FAILURES = Metric("failures", "Errors in the log, by the part that failed.", ("part",))
REPLY_DELAY = Metric(
    "reply_delay_seconds",
    "From the end of a caller's speech to the first sound of the reply.",
    buckets=(0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10),
)
STAGE = Metric(
    "stage_seconds",
    "A turn's time in each stage.",
    ("stage",),
    (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)
LOOP_LAG = Metric(
    "loop_lag_seconds",
    "How late the event loop, which carries the audio, wakes.",
    buckets=(0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1),
)
_ALL = (CALLS_ENDED, CALLS_REFUSED, CALLS_LOST, WORKER_DEATHS, TURNS, FAILURES, REPLY_DELAY, STAGE, LOOP_LAG)


class Metrics:
    """A whole server's. Make them before it forks."""

    def __init__(self, workers: int = 1) -> None:
        self.of_workers = shared(WorkerStatus, workers)
        self._sheets = shared(CounterBlock, workers + 1)
        self._tally = SharedCounters(self._sheets[-1])  # the supervisor's
        self.own = self.of_workers[0]

    def belong_to(self, worker: int) -> None:
        """From now on, in this process."""
        self._tally = SharedCounters(self._sheets[worker])
        self.own = self.of_workers[worker]

    def count(self, metric: Metric, *labels: str, amount: float = 1) -> None:
        self._tally.add(_BETWEEN.join((metric.name, "sum", *labels)), amount)

    def observe(self, metric: Metric, seconds: float, *labels: str) -> None:
        self.count(metric, *labels, amount=max(seconds, 0))
        self._tally.add(_BETWEEN.join((metric.name, str(bisect_left(metric.buckets, seconds)), *labels)))

    def exposition(self) -> bytes:
        from prometheus_client import generate_latest  # slow to import, and a warm start needs none of it

        return generate_latest(self)

    def collect(self) -> "Iterator[Family]":
        from prometheus_client.core import GaugeMetricFamily

        for name, help_text, values in (
            ("calls_in_progress", "Calls now.", [worker_status.calls for worker_status in self.of_workers]),
            (
                "room",
                "How many more calls would be taken now.",
                [worker_status.room for worker_status in self.of_workers],
            ),
        ):
            gauge = GaugeMetricFamily(f"callframe_{name}", help_text, labels=["worker"])
            for worker, calls in enumerate(values):
                gauge.add_metric([str(worker)], calls)
            yield gauge
        series: dict[str, dict[tuple[str, ...], dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
        for key, value in sorted(add_up(self._sheets).items()):
            name, part, *labels = key.split(_BETWEEN)
            series[name][tuple(labels)][part] = value
        for metric in _ALL:
            yield _family(metric, series[metric.name] or ({} if metric.labels else {(): {}}))


class FailureCounter(logging.Handler):
    def __init__(self, metrics: Metrics) -> None:
        super().__init__(logging.ERROR)
        self._metrics = metrics

    def emit(self, record: logging.LogRecord) -> None:
        part = getattr(record, "part", None) or _PARTS_BY_LOGGER.get(record.name, "other")
        self._metrics.count(FAILURES, part.removeprefix("the ").removeprefix("a "))


def _family(metric: Metric, series: dict[tuple[str, ...], dict[str, float]]) -> "Family":
    from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily

    if not metric.buckets:
        counter = CounterMetricFamily(f"callframe_{metric.name}", metric.help, labels=metric.labels)
        for labels, parts in series.items():
            counter.add_metric(labels, parts.get("sum", 0))
        return counter
    histogram = HistogramMetricFamily(f"callframe_{metric.name}", metric.help, labels=metric.labels)
    bounds: Sequence[str] = [*(str(float(bound)) for bound in metric.buckets), "+Inf"]
    for labels, parts in series.items():
        counts = accumulate(parts.get(str(number), 0) for number in range(len(bounds)))
        histogram.add_metric(labels, list(zip(bounds, counts, strict=True)), parts.get("sum", 0))
    return histogram
