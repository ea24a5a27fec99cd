"""Tells when a worker is falling behind, so that a slow or shared machine takes no more than it can carry."""

from collections import deque
from collections.abc import Mapping
from statistics import median

MAX_LAG_SECONDS, LAG_WINDOW_SECONDS = 0.04, 3  # two packets of audio
MAX_WORK_SECONDS, WORK_WINDOW_SECONDS = 0.6, 10  # with the pause that ends a turn, a second's delay
LOAD_WINDOW_SECONDS = 8
MIN_SAMPLES = 5
STAGES = ("asr", "slu", "dialog", "tts")


class _SlidingWindow:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._samples: deque[tuple[float, float]] = deque()

    def add(self, value: float, now: float) -> None:
        self._samples.append((now, value))
        self._expire(now)

    def median(self, now: float) -> float:
        """One stall does not move it."""
        self._expire(now)
        return median(value for _, value in self._samples) if len(self._samples) >= MIN_SAMPLES else 0

    def _expire(self, now: float) -> None:
        while self._samples and self._samples[0][0] < now - self._seconds:
            self._samples.popleft()


class OverloadDetector:
    def __init__(self) -> None:
        self._lags, self._work = _SlidingWindow(LAG_WINDOW_SECONDS), _SlidingWindow(WORK_WINDOW_SECONDS)

    def loop_was_late(self, seconds: float, now: float) -> None:
        self._lags.add(seconds, now)

    def turn_took(self, timings: Mapping[str, float], now: float) -> None:
        """In milliseconds. A turn that was not spoken says little of the load."""
        if "asr" in timings:
            self._work.add(sum(timings.get(stage, 0) for stage in STAGES) / 1000, now)

    def is_too_much(self, now: float) -> bool:
        return self._lags.median(now) > MAX_LAG_SECONDS or self._work.median(now) > MAX_WORK_SECONDS


class CpuMeter:
    """Tells how much of its cores a worker uses. It has none to spare well before it falls behind."""

    def __init__(self, cores: float) -> None:
        self._whole = cores * LOAD_WINDOW_SECONDS
        self._readings: deque[tuple[float, float]] = deque()

    def load(self, cpu_seconds: float, now: float) -> float:
        """Given what the process has used so far."""
        self._readings.append((now, cpu_seconds))
        while self._readings[0][0] < now - LOAD_WINDOW_SECONDS:
            self._readings.popleft()
        return (cpu_seconds - self._readings[0][1]) / self._whole
