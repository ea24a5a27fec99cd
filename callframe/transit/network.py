"""A feed's database in memory, since choosing a journey takes hundreds of small look-ups."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from callframe.transit.calendar import Calendar
from callframe.transit.geography import points_at
from callframe.transit.live import LiveTimes
from callframe.turn import Row

DAY = 24 * 3600
NO_PICK_UP, NO_DROP_OFF, ON_REQUEST, ESTIMATED = 1, 2, 4, 8  # the bits of a call's rules


class Agency(NamedTuple):
    id: str
    name: str
    phone: str


class Route(NamedTuple):
    number: int
    id: str
    agency: Agency
    short_name: str
    long_name: str
    type: int
    mode: str
    label: str  # such as "5"
    said: str  # such as "route 5"


class Stop(NamedTuple):
    number: int
    id: str
    code: str
    name: str
    zone: str
    parent: str
    latitude: float | None
    longitude: float | None
    said: str
    place: int  # the number of its first stop
    place_name: str
    heading: str
    description: str


class Trip(NamedTuple):
    number: int
    id: str
    service: int
    block: str


@dataclass(frozen=True, eq=False)
class Pattern:
    """Trips of one route that make the same calls. A trip with a frequency has a run for each departure."""

    id: int
    route: Route
    direction: str
    heading: str
    headsigns: list[list[str]]  # as written and as said, for each call or for all
    stops: list[int]
    sequences: NDArray[np.int32]
    rules: list[int]
    trips: NDArray[np.int32]  # by run
    services: NDArray[np.int32]
    arrives: NDArray[np.int32]  # by position and run, in seconds from the start of the service day
    departs: NDArray[np.int32]
    extra: Trip | None = None  # its only trip, which runs just where live times say so

    def boards(self, position: int) -> bool:
        return position < len(self.stops) - 1 and not self.rules[position] & NO_PICK_UP

    def alights(self, position: int) -> bool:
        return position > 0 and not self.rules[position] & NO_DROP_OFF


class Network:
    """Only `live` ever changes, and it is replaced whole. So calls on any thread can share it."""

    def __init__(self, rows: Callable[[str], Sequence[Row]]) -> None:
        """`rows` runs a query."""

        def table(name: str, order: str = "") -> Sequence[Row]:
            return rows(f"SELECT * FROM {name}{' ORDER BY number' * bool(order)}")

        def listed(kind: Any, name: str) -> list[Any]:
            return [kind(*(row[field] for field in kind._fields)) for row in table(name, "number")]

        self.live = LiveTimes()
        self.calendar = Calendar(table("feed")[0], table("service", "number"), table("service_day"))
        self.agencies: list[Agency] = listed(Agency, "agency")
        self.routes: list[Route] = [
            one._replace(agency=self.agencies[one.agency]) for one in listed(Route, "route")
        ]
        self.stops: list[Stop] = listed(Stop, "stop")
        self.trips: list[Trip] = listed(Trip, "trip")
        self.points = points_at(
            [stop.latitude for stop in self.stops], [stop.longitude for stop in self.stops]
        )
        services = np.array([trip.service for trip in self.trips], np.int32)
        self.patterns = [self._pattern(row, services) for row in table("pattern", "number")]
        self.overnight = max(1, *(int(pattern.arrives[-1].max()) // DAY for pattern in self.patterns))  # days
        self.calls: list[list[tuple[Pattern, int]]] = [[] for _ in self.stops]  # each with its position
        self._patterns_of: dict[str, list[Pattern]] = {}
        for pattern in self.patterns:
            for position, number in enumerate(pattern.stops):
                self.calls[number].append((pattern, position))
            for trip in set(pattern.trips.tolist()):
                self._patterns_of.setdefault(self.trips[trip].id, []).append(pattern)
        self.places: dict[int, list[int]] = {}
        self.by_code: dict[str, list[int]] = {}
        for stop in self.stops:
            self.places.setdefault(stop.place, []).append(stop.number)
            self.by_code.setdefault(stop.code, []).append(stop.number)
        self.walks: list[dict[int, int]] = [{stop.number: 0} for stop in self.stops]
        for row in table("walk"):
            self.walks[row["start"]][row["finish"]] = row["seconds"]
        self.transfers: dict[tuple[int, int], dict[tuple[int | None, int | None], int | None]] = {}
        for row in table("transfer"):
            self.transfers.setdefault((row["start"], row["finish"]), {})[
                row["from_route"], row["to_route"]
            ] = row["seconds"]
            self.walks[row["start"]].setdefault(row["finish"], -1)  # only by that rule
        self.named_stops = {
            row["value"]: (json.loads(row["best"]), json.loads(row["every"])) for row in table("stop_value")
        }
        self.named_routes: dict[str, list[int]] = {
            row["value"]: json.loads(row["routes"]) for row in table("route_value")
        }
        self.fares = table("fare", "number")
        self.fare_rules: dict[tuple[str, str], list[Row]] = {}  # by the zones of origin and destination
        for row in table("fare_rule"):
            self.fare_rules.setdefault((row["origin"], row["destination"]), []).append(row)
        self.leg_fares: dict[tuple[str, str, str], list[Row]] = {}  # by the network and the two areas
        for row in table("leg_fare"):
            self.leg_fares.setdefault((row["network"], row["origin"], row["destination"]), []).append(row)
        self.fare_networks: dict[int, str] = {row["route"]: row["network"] for row in table("route_network")}
        self.areas: dict[int, list[str]] = {}
        for row in table("stop_area"):
            self.areas.setdefault(row["stop"], []).append(row["area"])
        self.ruled_fares = {row["fare"] for rules in self.fare_rules.values() for row in rules}

    def routes_named(self, value: str) -> list[int]:
        return self.named_routes.get(value) or [route.number for route in self.routes if route.label == value]

    def trip_of(self, pattern: Pattern, run: int) -> Trip:
        return pattern.extra or self.trips[pattern.trips[run]]

    def runs_of(self, trip_id: str) -> list[tuple[Pattern, int]]:
        return [
            (pattern, run)
            for pattern in self._patterns_of.get(trip_id, ())
            for run, trip in enumerate(pattern.trips.tolist())
            if self.trips[trip].id == trip_id
        ]

    def _pattern(self, row: Row, services: NDArray[np.int32]) -> Pattern:
        stops, sequences, rules, trips, arrives, departs = (
            np.frombuffer(row[name], "<i4")
            for name in ("stops", "sequences", "rules", "trips", "arrives", "departs")
        )
        about = (
            row["number"],
            self.routes[row["route"]],
            row["direction"],
            row["heading"],
            json.loads(row["headsigns"]),
        )
        times = arrives.reshape(len(stops), -1), departs.reshape(len(stops), -1)
        return Pattern(*about, stops.tolist(), sequences, rules.tolist(), trips, services[trips], *times)
