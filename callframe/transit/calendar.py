"""Which services run on a day, and when that day starts."""

from collections.abc import Sequence
from datetime import date, datetime, time
from functools import lru_cache
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from callframe.turn import Row

DAYS_KEPT = 64


class Calendar:
    def __init__(self, feed: Row, services: Sequence[Row], changes: Sequence[Row]) -> None:
        self.zone = ZoneInfo(feed["timezone"])
        self.first_day, self.last_day = (date.fromisoformat(feed[end]) for end in ("first_day", "last_day"))
        self._weekdays = np.array([row["weekdays"] for row in services])
        self._first, self._last = (
            np.array([_ordinal(row[end]) for row in services]) for end in ("first_day", "last_day")
        )
        self._earliest = np.where(self._weekdays, self._first, date.max.toordinal())
        self._latest = np.where(self._weekdays, self._last, 0)
        self._changes: dict[int, dict[int, bool]] = {}
        for row in changes:
            day, service = _ordinal(row["day"]), row["service"]
            self._changes.setdefault(day, {})[service] = bool(row["runs"])
            if row["runs"]:
                self._earliest[service] = min(int(self._earliest[service]), day)
                self._latest[service] = max(int(self._latest[service]), day)
        self.running = lru_cache(DAYS_KEPT)(self._running)

    def start_of(self, day: date) -> int:
        """Times count from twelve hours before noon, which is not midnight when the clocks change."""
        return int(datetime.combine(day, time(12), self.zone).timestamp()) - 12 * 3600

    def moment(self, seconds: float) -> datetime:
        return datetime.fromtimestamp(seconds, self.zone)

    def period(self, services: NDArray[np.int32]) -> tuple[date, date]:
        """The days that the feed can speak of, for these services. It may be empty."""
        first = max(int(self._earliest[services].min()), self.first_day.toordinal())
        last = min(max(int(self._latest[services].max()), 1), self.last_day.toordinal())
        return date.fromordinal(first), date.fromordinal(last)

    def _running(self, day: date) -> NDArray[np.bool_]:
        number = day.toordinal()
        running: NDArray[np.bool_] = (
            (self._first <= number) & (number <= self._last) & (self._weekdays >> day.weekday() & 1 > 0)
        )
        for service, runs in self._changes.get(number, {}).items():
            running[service] = runs
        return running & (self.first_day <= day <= self.last_day)


def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()
