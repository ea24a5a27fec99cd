"""Trips that the timetable lacks: a copy of one at another time, or one that lists its own stops."""

from dataclasses import replace
from datetime import date
from functools import cached_property
from zlib import crc32

import numpy as np
from google.transit.gtfs_realtime_pb2 import TripDescriptor, TripUpdate

from callframe.realtime.runs import Run, seconds_in
from callframe.transit.network import DAY, Network, Pattern, Trip

EXTRA = (TripDescriptor.ADDED, TripDescriptor.NEW, TripDescriptor.DUPLICATED)


class ExtraTrips:
    def __init__(self, network: Network) -> None:
        self._network = network

    def run(self, update: TripUpdate) -> Run | None:
        """With a pattern of its own. None if the feed does not say enough."""
        is_copy = update.trip.schedule_relationship == TripDescriptor.DUPLICATED
        about = update.trip_properties if is_copy else update.trip
        try:
            day = date.fromisoformat(about.start_date) if about.start_date else None
            found = None if is_copy else self._listed(update, day)
            if not found and day:  # ADDED may mean either
                found = self._copy(update.trip.trip_id, seconds_in(about.start_time), day)
        except (ValueError, OverflowError, OSError):  # a date or a time that is none
            return None
        if not found:
            return None
        pattern, day = found
        key = f"{about.trip_id} {about.start_time} {day}".encode()
        trip = Trip(-1, about.trip_id, int(pattern.services[0]), "")
        return Run(replace(pattern, id=-1 - crc32(key), extra=trip), 0, day, 0)

    def _copy(self, trip_id: str, start: int, day: date) -> tuple[Pattern, date] | None:
        for pattern, run in self._network.runs_of(trip_id):
            shift = start - int(pattern.departs[0, run])
            arrives, departs = (times[:, [run]] + shift for times in (pattern.arrives, pattern.departs))
            return replace(pattern, trips=pattern.trips[[run]], arrives=arrives, departs=departs), day
        return None

    def _listed(self, update: TripUpdate, day: date | None) -> tuple[Pattern, date] | None:
        calendar, like = self._network.calendar, self._by_route.get(update.trip.route_id)
        calls = [
            (self._stops[one.stop_id], one.arrival.time or leaves, leaves)
            for one in update.stop_time_update
            if one.stop_id in self._stops and (leaves := one.departure.time or one.arrival.time)
        ]
        if not like or len(calls) < 2:
            return None
        stops, *moments = zip(*calls, strict=True)
        day = day or calendar.moment(moments[1][0]).date()
        times = np.array(moments, np.int64)[:, :, None] - calendar.start_of(day)
        if times.min() < 0 or times.max() > 2 * DAY:
            return None
        arrives, departs = times.astype(np.int32)
        direction = str(update.trip.direction_id) if update.trip.HasField("direction_id") else ""
        places = np.full(len(stops), -1, np.int32)  # so that updates are matched by their stops
        about = (direction, "", [["", ""]], list(stops), places, [0] * len(stops))
        return Pattern(-1, like.route, *about, like.trips[:1], like.services, arrives, departs), day

    @cached_property
    def _stops(self) -> dict[str, int]:
        return {stop.id: stop.number for stop in self._network.stops}

    @cached_property
    def _by_route(self) -> dict[str, Pattern]:
        return {pattern.route.id: pattern for pattern in self._network.patterns}
