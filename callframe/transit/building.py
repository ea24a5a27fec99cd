"""Reads a feed into the database of `schema.sql`."""

import json
import math
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date
from itertools import product
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np

from callframe.errors import CallframeError
from callframe.transit.fare_files import fare_tables
from callframe.transit.feed import Feed
from callframe.transit.geography import Points, metres, points_at
from callframe.transit.naming import FeedStop, RouteNames, StopNames
from callframe.transit.stop_times import PatternDraft, Trip, number_in, read_patterns
from callframe.transit.words import NameReader

MAX_WALK_METRES = 250
MAX_WALKS = 30  # from one stop, besides those within its own place
METRES_A_SECOND = 1.0  # in a straight line, so slower than a walk
_WEEK = "monday tuesday wednesday thursday friday saturday sunday"
# By route_type, and for the extended types by their hundreds.
_MODES = {
    0: "tram",
    1: "metro",
    2: "train",
    3: "bus",
    4: "ferry",
    5: "tram",
    6: "lift",
    7: "lift",
    12: "metro",
}
_EXTENDED_MODES = {
    1: "train",
    3: "train",
    4: "metro",
    5: "metro",
    6: "metro",
    9: "tram",
    10: "ferry",
    12: "ferry",
}


def build_database(feed: Feed, reader: NameReader, target: Path) -> None:
    with closing(sqlite3.connect(target)) as database, database:
        database.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
        _Builder(feed, reader, database).build()


class _Builder:
    def __init__(self, feed: Feed, reader: NameReader, database: sqlite3.Connection) -> None:
        self._feed, self._reader, self._database = feed, reader, database
        self._agencies: dict[str, int] = {}
        self._routes: dict[str, int] = {}
        self._services: dict[str, int] = {}
        self._stops: dict[str, int] = {}

    def build(self) -> None:
        zone = self._read_agencies()
        self._read_routes()
        days = self._read_services()
        stops, trips = self._read_stops(), self._read_trips()
        points = points_at([stop.latitude for stop in stops], [stop.longitude for stop in stops])
        patterns = read_patterns(self._feed, trips, self._stops, points) if stops else []
        used = {trips[trip].service for pattern in patterns for trip in pattern.trips}
        if not (spans := [day for service in used for day in days.get(service, ())]):
            why = "".join(f" {file}:{line}: {problem}." for file, line, problem in self._feed.notes)
            raise CallframeError(
                f"{self._feed.path} has no trip with two timed stops and a day to run on.{why}"
            )
        self._add("feed", [(zone, *self._period(min(spans), max(spans)))])
        self._add("trip", ((number, trip.id, trip.service, trip.block) for number, trip in enumerate(trips)))
        self._add("pattern", self._pattern_rows(patterns))
        ends = {(sign, int(pattern.calls["stop"][-1])) for pattern in patterns for sign in set(pattern.signs)}
        names = StopNames(self._reader, stops, points, sorted(ends))
        self._add("stop", names.rows())
        self._add(
            "stop_code", ((code, way) for code in names.codes() for way in self._reader.code_ways(code))
        )
        self._add("stop_name", names.spellings())
        self._add("stop_value", ((value, *map(json.dumps, sets)) for value, *sets in names.values()))
        self._add("walk", _walks(points, names.places))
        self._add("transfer", self._read_transfers(stops))
        for table, rows in fare_tables(self._feed, self._agencies, self._routes, stops):
            self._add(table, rows)

    def _add(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        width = len(self._database.execute(f"SELECT * FROM {table} LIMIT 0").description)
        self._database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * width)})", rows)

    def _is_new(self, key: str, known: dict[str, int]) -> bool:
        """Numbers it, if so."""
        if key in known:
            self._feed.pass_over("an earlier row has the same id")
            return False
        known[key] = len(known)
        return True

    def _day(self, cell: str) -> date:
        try:
            return date.fromisoformat(cell)
        except ValueError as error:
            raise self._feed.mistake(f"{cell[:20]!r} is no date of the form YYYYMMDD") from error

    def _read_agencies(self) -> str:
        """It gives the time zone, which all must share."""
        zones = []
        for zone, name, key, phone in self._feed.rows(
            "agency.txt", "agency_timezone", "agency_name agency_id agency_phone"
        ):
            try:
                zones.append(ZoneInfo(zone).key)
            except (ZoneInfoNotFoundError, ValueError, OSError) as error:
                raise self._feed.mistake(
                    f"no time zone {zone[:40]!r}: name one such as America/Denver"
                ) from error
            if self._is_new(key, self._agencies):
                self._add("agency", [(self._agencies[key], key, name, phone)])
        if not zones:
            raise self._feed.mistake("there is no agency, and so no time zone")
        return zones[0]

    def _read_routes(self) -> None:
        names = RouteNames(self._reader)
        for key, agency, short, long, kind in self._feed.rows(
            "routes.txt", "route_id", "agency_id route_short_name route_long_name route_type"
        ):
            if self._is_new(key, self._routes):
                number, code = self._routes[key], int(kind[:4]) if kind.isdecimal() else 3
                mode = _MODES.get(code) or _EXTENDED_MODES.get(code // 100, "bus")
                said = names.add(number, short if short or long else key, long)
                self._add(
                    "route", [(number, key, self._agencies.get(agency, 0), short, long, code, mode, *said)]
                )
        self._add("route_name", names.spellings())
        self._add("route_value", ((value, json.dumps(routes)) for value, routes in names.values()))

    def _read_services(self) -> dict[int, list[date]]:
        """It gives the first and last days of each, among others."""
        days: dict[int, list[date]] = {}
        for key, first, last, *week in self._feed.rows(
            "calendar.txt", f"service_id start_date end_date {_WEEK}"
        ):
            if self._is_new(key, self._services):
                weekdays, ends = (
                    sum((cell == "1") << bit for bit, cell in enumerate(week)),
                    (self._day(first), self._day(last)),
                )
                days[self._services[key]] = list(ends) if weekdays else []
                self._add("service", [(self._services[key], weekdays, *map(str, ends))])
        changes = []
        for key, cell, kind in self._feed.rows("calendar_dates.txt", "service_id date exception_type"):
            if kind not in ("1", "2"):
                raise self._feed.mistake(f"exception_type must be 1 or 2, and not {kind[:20]!r}")
            day = self._day(cell)
            if key not in self._services and self._is_new(key, self._services):
                self._add("service", [(self._services[key], 0, str(day), str(day))])
            changes.append((self._services[key], str(day), kind == "1"))
            days.setdefault(self._services[key], []).extend([day] * (kind == "1"))
        self._add("service_day", changes)
        if not self._services:
            raise CallframeError(
                f"{self._feed.path} has no days of service, in calendar.txt or calendar_dates.txt"
            )
        return days

    def _period(self, first: date, last: date) -> tuple[str, str]:
        """Outside the days that the publisher vouches for, the calendars may be incomplete."""
        for start, end in self._feed.rows("feed_info.txt", "", "feed_start_date feed_end_date"):
            own = max(first, self._day(start) if start else first), min(last, self._day(end) if end else last)
            if own[0] <= own[1]:
                return str(own[0]), str(own[1])
            self._feed.pass_over("no trip runs between its dates")
        return str(first), str(last)

    def _read_stops(self) -> list[FeedStop]:
        """Those where a vehicle can call, each with its station."""
        columns = "stop_name stop_code stop_desc zone_id stop_lat stop_lon parent_station location_type"
        stops, stations = [], {}
        for key, name, code, about, zone, north, east, parent, kind in self._feed.rows(
            "stops.txt", "stop_id", columns
        ):
            at = (number_in(north), number_in(east))
            latitude, longitude = (None, None) if math.isnan(sum(at)) or not any(at) else at
            stop = FeedStop(key, code, name, zone, latitude, longitude, about, parent)
            if kind == "1":
                stations[key] = stop
            elif kind in ("", "0") and self._is_new(key, self._stops):
                stops.append(stop)
        by_id = {stop.id: stop for stop in stops} | stations
        return [stop._replace(station=by_id.get(stop.parent) if stop.parent else None) for stop in stops]

    def _read_trips(self) -> list[Trip]:
        trips, numbers = [], dict[str, int]()
        for key, route, service, *rest in self._feed.rows(
            "trips.txt", "trip_id route_id service_id", "direction_id trip_headsign block_id"
        ):
            if route not in self._routes:
                self._feed.pass_over("its route is not in routes.txt")
            elif service not in self._services:
                self._feed.pass_over("its service is in no calendar")
            elif self._is_new(key, numbers):
                trips.append(Trip(key, self._routes[route], self._services[service], *rest))
        return trips

    def _pattern_rows(self, patterns: list[PatternDraft]) -> Iterator[tuple[object, ...]]:
        rows = self._feed.rows("directions.txt", "", "route_id direction_id direction")
        directions = {(self._routes.get(route), way): name for route, way, name in rows}
        for number, pattern in enumerate(patterns):
            trip, times = pattern.trip, np.concatenate(pattern.times, axis=2)
            order = np.argsort(times[1, 0], kind="stable")
            heading = self._reader.heading_in(trip.headsign)
            heading = self._reader.heading_of(directions.get((trip.route, trip.direction), "")) or heading
            said = {sign: (sign, self._reader.toward(sign)) for sign in set(pattern.signs)}
            signs = [said[sign] for sign in pattern.signs] if len(said) > 1 else list(said.values())
            calls = (pattern.calls[name] for name in ("stop", "sequence", "rules"))
            blobs = map(_blob, (*calls, np.array(pattern.trips)[order], *times[:, :, order]))
            yield number, trip.route, trip.direction, heading, json.dumps(signs), *blobs

    def _read_transfers(self, stops: list[FeedStop]) -> Iterator[tuple[int | None, ...]]:
        """A station's rule is for all its stops. Later rows take the place of earlier ones."""
        within: dict[str, list[int]] = {}
        for number, stop in enumerate(stops):
            for key in filter(None, {stop.id, stop.parent}):
                within.setdefault(key, []).append(number)
        columns = "from_stop_id to_stop_id transfer_type min_transfer_time"
        columns += " from_route_id to_route_id from_trip_id to_trip_id"
        rows = self._feed.rows("transfers.txt", "", columns)
        for start, end, kind, least, one, other, *trips in sorted(
            rows, key=lambda row: sum(key in self._stops for key in row[:2])
        ):
            seconds = {"1": 0, "2": int(least[:6]) if least.isdecimal() else -1, "3": None}.get(kind, -1)
            if (
                seconds != -1
                and not any(trips)
                and all(route in self._routes for route in (one, other) if route)
            ):
                for pair in product(within.get(start, ()), within.get(end, ())):
                    yield *pair, self._routes.get(one), self._routes.get(other), seconds


def _blob(numbers: Any) -> bytes:
    return np.asarray(numbers, "<i4").tobytes()


def _walks(points: Points, places: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """To the stops nearby, and to the others of the same place."""
    from sklearn.neighbors import KDTree

    placed = np.flatnonzero(~np.isnan(points[:, 0]))
    near: dict[int, set[int]] = {}
    if len(placed):
        distances, others = KDTree(points[placed]).query(points[placed], min(MAX_WALKS + 1, len(placed)))
        near = {
            stop: set(placed[found[far <= MAX_WALK_METRES]].tolist())
            for stop, far, found in zip(placed.tolist(), distances, others, strict=True)
        }
    members: dict[int, list[int]] = {}
    for stop, place in enumerate(places):
        members.setdefault(place, []).append(stop)
    for stop, place in enumerate(places):
        ends = sorted((near.get(stop, set()) | set(members[place][: 4 * MAX_WALKS])) - {stop})
        seconds = np.nan_to_num(metres(points[stop], points[ends])) / METRES_A_SECOND
        yield from ((stop, end, round(time)) for end, time in zip(ends, seconds.tolist(), strict=True))
