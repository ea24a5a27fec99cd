"""What a GTFS feed says, by brute force from its raw files. It shares no code with callframe."""

import csv
import io
import math
import sys
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

Row = dict[str, str]
Stops = Collection[str]

# The GTFS reference leaves open how a stop with no time gets one.
INTERPOLATIONS = ("stops", "shape", "crow")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY = timedelta(days=1)


class Call(NamedTuple):
    sequence: int
    stop: str
    arrives: float | None
    leaves: float | None
    picks_up: bool
    drops_off: bool
    along: float | None


class Ride(NamedTuple):
    """Times are POSIX seconds."""

    leaves: float
    arrives: float
    start: str
    end: str
    trip: str
    day: date  # of service


class Feed:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.zone = ZoneInfo(next(self.rows("agency"))["agency_timezone"])
        self.stops = {row["stop_id"]: row for row in self.rows("stops")}
        self.routes = {row["route_id"]: row for row in self.rows("routes")}
        self.trips = {row["trip_id"]: row for row in self.rows("trips")}
        self.calendar, self.exceptions = list(self.rows("calendar")), list(self.rows("calendar_dates"))
        self.fares, self.fare_rules = list(self.rows("fare_attributes")), list(self.rows("fare_rules"))
        self.info = next(self.rows("feed_info"), defaultdict(str))
        self.transfers = {(row["from_stop_id"], row["to_stop_id"]): row for row in self.rows("transfers")}
        self.starts: dict[str, list[int]] = defaultdict(list)
        for row in self.rows("frequencies"):
            span = _seconds(row["start_time"]), _seconds(row["end_time"]), int(row["headway_secs"])
            self.starts[row["trip_id"]] += range(*span)
        self.calls: dict[str, list[Call]] = defaultdict(list)
        self.trips_at: dict[str, list[str]] = defaultdict(list)
        for row in self.rows("stop_times"):
            trip, stop = sys.intern(row["trip_id"]), sys.intern(row["stop_id"])
            arrives, leaves, along = row["arrival_time"], row["departure_time"], row["shape_dist_traveled"]
            times = _seconds(arrives or leaves), _seconds(leaves or arrives)
            allowed = row["pickup_type"] != "1", row["drop_off_type"] != "1"
            call = Call(int(row["stop_sequence"]), stop, *times, *allowed, float(along) if along else None)
            self.calls[trip].append(call)
            self.trips_at[stop].append(trip)
        self.services, self.timed = cache(self._services), cache(self._timed)

    def rows(self, name: str) -> Iterator[Row]:
        root = self.path if self.path.is_dir() else zipfile.Path(self.path)
        folders = [root, *(one for one in root.iterdir() if one.is_dir())]
        for file in [one / f"{name}.txt" for one in folders if (one / f"{name}.txt").exists()][:1]:
            with io.TextIOWrapper(file.open("rb"), "utf-8-sig", newline="") as text:
                lines = csv.reader(text)
                headers = [header.strip() for header in next(lines, [])]
                for cells in filter(any, lines):
                    yield defaultdict(str, zip(headers, map(str.strip, cells), strict=False))

    def spans(self) -> tuple[tuple[date, date], tuple[date, date]]:
        """The days that both the calendars and feed_info cover, and those that either does."""
        days = [row[key] for row in self.calendar for key in ("start_date", "end_date")]
        days += [row["date"] for row in self.exceptions if row["exception_type"] == "1"]
        firsts = sorted(map(date.fromisoformat, (min(days), self.info["feed_start_date"] or min(days))))
        lasts = sorted(map(date.fromisoformat, (max(days), self.info["feed_end_date"] or max(days))))
        return (firsts[1], lasts[0]), (firsts[0], lasts[1])

    def day_start(self, day: date) -> float:
        return datetime.combine(day, time(12), self.zone).timestamp() - 12 * 3600

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, self.zone).replace(tzinfo=None)

    def moment(self, local: datetime) -> float:
        return local.replace(tzinfo=self.zone).timestamp()

    def metres(self, one: str, other: str) -> float:
        (north, east), (other_north, other_east) = (
            (float(self.stops[stop]["stop_lat"]), float(self.stops[stop]["stop_lon"]))
            for stop in (one, other)
        )
        return 111_200 * math.hypot(north - other_north, (east - other_east) * math.cos(math.radians(north)))

    def runs(self, stops: Stops, day: date, interpolation: str) -> Iterator[tuple[str, float, list[Call]]]:
        """Each vehicle that calls at one of the stops, with the moment from which its times count."""
        for trip in sorted({trip for stop in stops for trip in self.trips_at[stop]}):
            if self.trips[trip]["service_id"] in self.services(day):
                calls = self.timed(trip, interpolation)
                for start in self.starts.get(trip) or [calls[0].leaves]:
                    yield trip, self.day_start(day) + start - calls[0].leaves, calls

    def rides(self, starts: Stops, ends: Stops | None, day: date, interpolation: str) -> list[Ride]:
        """Without `ends`, each ride is to the next stop. Nobody rides round a loop past where they got on."""
        found = []
        for trip, zero, calls in self.runs(starts, day, interpolation):
            on = None
            for call in calls:
                if on and (ends is None or (call.stop in ends and call.drops_off)):
                    found.append(Ride(zero + on.leaves, zero + call.arrives, on.stop, call.stop, trip, day))
                    on = None
                if call.stop in starts and call.picks_up:
                    on = call
        return sorted(found)

    def changes(
        self, starts: Stops, ends: Stops, day: date, interpolation: str, walk: float, slack: float
    ) -> set[tuple[float, float]]:
        """When each journey with one change leaves and arrives. `walk` is in metres, and `slack` seconds."""
        reached, onward = defaultdict(list), defaultdict(list)
        for trip, zero, calls in self.runs(starts, day, interpolation):
            on = None
            for call in calls:
                if on and call.drops_off:
                    reached[call.stop].append((zero + on.leaves, zero + call.arrives, (trip, zero)))
                on = call if call.stop in starts and call.picks_up else on
        for trip, zero, calls in self.runs(ends, day, interpolation):
            off = None
            for call in reversed(calls):
                if off and call.picks_up:
                    onward[call.stop].append((zero + call.leaves, zero + off.arrives, (trip, zero)))
                off = call if call.stop in ends and call.drops_off else off
        found = set()
        for here, firsts in reached.items():
            for there, seconds in onward.items():
                if (wait := self._change_time(here, there, walk, slack)) is not None:
                    for leaves, alights, run in firsts:
                        caught = [end for at, end, other in seconds if at >= alights + wait and other != run]
                        found |= {(leaves, arrives) for arrives in sorted(caught)[:4]}
        return found

    def prices(self, ride: Ride) -> set[float]:
        route = self.routes[self.trips[ride.trip]["route_id"]]
        own = {"route_id": route["route_id"]}
        own |= {"origin_id": self.stops[ride.start]["zone_id"]}
        own |= {"destination_id": self.stops[ride.end]["zone_id"]}
        stops = [call.stop for call in self.timed(ride.trip, "stops")]
        stops = stops[stops.index(ride.start) :]
        passed = {self.stops[stop]["zone_id"] for stop in stops[: stops.index(ride.end) + 1]} - {""}
        found = set()
        for fare in self.fares:
            rules = [rule for rule in self.fare_rules if rule["fare_id"] == fare["fare_id"]]
            fitting = [rule for rule in rules if all(rule[key] in ("", own[key]) for key in own)]
            zones = {rule["contains_id"] for rule in fitting} - {""}
            is_agencys = not route["agency_id"] or fare["agency_id"] in ("", route["agency_id"])
            if is_agencys and (fitting or not rules) and zones in (set(), passed):
                found.add(float(fare["price"]))
        return found

    def _change_time(self, here: str, there: str, walk: float, slack: float) -> float | None:
        if rule := self.transfers.get((here, there)):
            needed = float(rule["min_transfer_time"] or 0)
            return None if rule["transfer_type"] == "3" else max(needed, slack)
        station = self.stops[here]["parent_station"]
        if here == there or (station and station == self.stops[there]["parent_station"]):
            return slack
        return slack if walk and self.metres(here, there) <= walk else None

    def _services(self, day: date) -> set[str]:
        text, weekday = f"{day:%Y%m%d}", WEEKDAYS[day.weekday()]
        running = {
            row["service_id"]
            for row in self.calendar
            if row["start_date"] <= text <= row["end_date"] and row[weekday] == "1"
        }
        for row in self.exceptions:
            if row["date"] == text:
                (running.add if row["exception_type"] == "1" else running.discard)(row["service_id"])
        return running

    def _timed(self, trip: str, interpolation: str) -> list[Call]:
        calls = sorted(self.calls[trip], key=lambda call: call.sequence)
        known = [index for index, call in enumerate(calls) if call.leaves is not None]
        if len(known) == len(calls):
            return calls
        along = list(range(len(calls)))
        if interpolation == "crow":
            along = [0, *accumulate(self.metres(one.stop, other.stop) for one, other in pairwise(calls))]
        elif interpolation == "shape" and all(call.along is not None for call in calls):
            along = [call.along for call in calls]
        for before, after in pairwise(known):
            for index in range(before + 1, after):
                share = (along[index] - along[before]) / (along[after] - along[before] or 1)
                at = calls[before].leaves + share * (calls[after].arrives - calls[before].leaves)
                calls[index] = calls[index]._replace(arrives=at, leaves=at)
        return calls[known[0] : known[-1] + 1]


@cache
def _seconds(clock: str) -> int | None:
    if not clock:
        return None
    hours, minutes, seconds = map(int, clock.split(":"))
    return 3600 * hours + 60 * minutes + seconds
