"""Finds the run of the timetable that a GTFS Realtime trip descriptor means."""

from datetime import date, timedelta
from typing import NamedTuple

from google.transit.gtfs_realtime_pb2 import TripDescriptor
from propcache.api import cached_property

from callframe.transit.network import Network, Pattern

MAX_SHIFT_SECONDS = 3600  # between a start that is given and that of a run with a frequency


class Run(NamedTuple):
    pattern: Pattern
    number: int
    day: date  # of service
    shift: int  # seconds, by which a trip with a frequency starts later than this run


class RunFinder:
    def __init__(self, network: Network, now: float) -> None:
        self._network, self._now = network, now

    def find(self, trip: TripDescriptor) -> Run | None:
        """None unless it is one run that the timetable has. With no date, it is that of the nearest day."""
        try:
            start = seconds_in(trip.start_time) if trip.start_time else None
            days = [date.fromisoformat(trip.start_date)] if trip.start_date else self._days_around
        except ValueError:
            return None
        runs = self._with_id(trip.trip_id, start) if trip.trip_id else self._starting(trip, start)
        calendar = self._network.calendar
        running = [
            Run(pattern, number, day, shift)
            for pattern, number, shift in runs
            for day in days
            if calendar.running(day)[pattern.services[number]]
        ]
        nearest = min(running, key=self._seconds_away, default=None)
        is_one = nearest and sum(run.day == nearest.day for run in running) == 1
        return nearest if is_one else None

    def _with_id(self, trip_id: str, start: int | None) -> list[tuple[Pattern, int, int]]:
        runs = self._network.runs_of(trip_id)
        if len(runs) < 2 or start is None:
            return [(*run, 0) for run in runs]
        shifted = ((pattern, run, start - int(pattern.departs[0, run])) for pattern, run in runs)
        nearest = min(shifted, key=lambda one: abs(one[2]))
        return [nearest] if abs(nearest[2]) <= MAX_SHIFT_SECONDS else []

    def _starting(self, trip: TripDescriptor, start: int | None) -> list[tuple[Pattern, int, int]]:
        directions = ("", str(trip.direction_id)) if trip.HasField("direction_id") else ("", "0", "1")
        return [
            (pattern, run, 0)
            for pattern in self._by_route.get(trip.route_id, ())
            if pattern.direction in directions
            for run, leaves in enumerate(pattern.departs[0].tolist())
            if leaves == start
        ]

    def _seconds_away(self, run: Run) -> float:
        since = self._now - self._network.calendar.start_of(run.day)
        first, last = int(run.pattern.departs[0, run.number]), int(run.pattern.arrives[-1, run.number])
        return max(first - since, since - last, 0)

    @cached_property
    def _days_around(self) -> list[date]:
        today = self._network.calendar.moment(self._now).date()
        return [today + timedelta(ahead) for ahead in range(-self._network.overnight, 2)]

    @cached_property
    def _by_route(self) -> dict[str, list[Pattern]]:
        found: dict[str, list[Pattern]] = {}
        for pattern in self._network.patterns:
            found.setdefault(pattern.route.id, []).append(pattern)
        return found


def seconds_in(clock: str) -> int:
    hours, minutes, seconds = map(int, clock.split(":"))
    return 3600 * hours + 60 * minutes + seconds
