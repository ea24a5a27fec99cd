"""A journey, and each ride in it, as wording and a turn's rows see them."""

from datetime import date, datetime
from typing import NamedTuple

from callframe.transit.geography import metres
from callframe.transit.live import NO_CALL, LiveRun
from callframe.transit.network import ESTIMATED, ON_REQUEST, Network, Pattern, Route, Stop, Trip
from callframe.turn import Row


class Leg(NamedTuple):
    departs: int  # in seconds since the epoch
    arrives: int
    network: Network
    pattern: Pattern
    run: int
    day: date  # of service
    start: int  # positions in the pattern
    end: int
    live: LiveRun | None

    @property
    def is_live(self) -> bool:
        """Its departure is a prediction."""
        return self.live is not None and self.live.known[self.start]

    @property
    def skipped(self) -> Stop | None:
        """The end at which it will not stop, though it runs."""
        if not self.live or self.live.is_cancelled:
            return None
        ends = ((self.origin, self.start), (self.destination, self.end))
        return next((stop for stop, at in ends if self.live.departs[at] == NO_CALL), None)

    @property
    def route(self) -> Route:
        return self.pattern.route

    @property
    def trip(self) -> Trip:
        return self.network.trip_of(self.pattern, self.run)

    @property
    def origin(self) -> Stop:
        return self.network.stops[self.pattern.stops[self.start]]

    @property
    def destination(self) -> Stop:
        return self.network.stops[self.pattern.stops[self.end]]

    @property
    def leaves_at(self) -> datetime:
        return self.network.calendar.moment(self.departs)

    @property
    def arrives_at(self) -> datetime:
        return self.network.calendar.moment(self.arrives)

    @property
    def delay(self) -> int:
        """In whole minutes, as the clock shows the two times."""
        times = self.pattern.arrives if self.start == self.end else self.pattern.departs
        due = self.network.calendar.start_of(self.day) + int(times[self.start, self.run])
        return self.departs // 60 - due // 60

    @property
    def toward(self) -> str:
        """Its headsign or its last stop. A loop first goes to its far end."""
        stops, points = self.pattern.stops, self.network.points
        first, last = (self.network.stops[stops[at]] for at in (0, -1))
        if first.place == last.place and self.start < (
            far := int(metres(points[stops[0]], points[stops]).argmax())
        ):
            last = self.network.stops[stops[far]]
        return self._headsign[1] or ("" if last.place == self.origin.place else last.place_name)

    @property
    def on_request(self) -> bool:
        """The agency must be phoned first."""
        return bool(self.pattern.rules[self.start] & ON_REQUEST)

    @property
    def leaves_about(self) -> bool:
        """The feed gives no exact time."""
        return bool(self.pattern.rules[self.start] & ESTIMATED) and not self.is_live

    @property
    def arrives_about(self) -> bool:
        if self.live and self.live.known[self.end]:
            return False
        return bool(self.pattern.rules[self.end] & ESTIMATED) or self.is_live

    @property
    def _headsign(self) -> list[str]:
        return self.pattern.headsigns[self.start % len(self.pattern.headsigns)]

    def row(self, with_arrival: bool) -> Row:
        """Under the names of GTFS, but with times as the clock shows them."""
        row = {"trip_id": self.trip.id, **route_row(self.route), "trip_headsign": self._headsign[0]}
        row |= {"stop_id": self.origin.id, "stop_name": self.origin.name, "service_date": str(self.day)}
        row |= {"date": str(self.leaves_at.date()), "departure_time": f"{self.leaves_at:%H:%M:%S}"}
        if self.network.live.is_expected:
            row |= {"live": self.is_live, "delay_minutes": self.delay if self.is_live else None}
        if with_arrival:
            row |= {"to_stop_id": self.destination.id, "to_stop_name": self.destination.name}
            row |= {
                "arrival_time": f"{self.arrives_at:%H:%M:%S}",
                "minutes": self.arrives // 60 - self.departs // 60,
            }
        return row


class Journey(NamedTuple):
    order: tuple[
        int, int, int, int
    ]  # its departure, its arrival, and what tells it from another at those times
    legs: tuple[Leg, ...]

    @property
    def departs(self) -> int:
        return self.order[0]

    @property
    def arrives(self) -> int:
        return self.order[1]

    @property
    def minutes(self) -> int:
        return self.arrives // 60 - self.departs // 60

    @property
    def stays_aboard(self) -> bool:
        """The same vehicle goes on as the second ride."""
        first, last = self.legs[0], self.legs[-1]
        is_at_ends = first.end == len(first.pattern.stops) - 1 and last.start == 0 and first.day == last.day
        return is_at_ends and first is not last and first.trip.block == last.trip.block != ""


def route_row(route: Route) -> Row:
    return {"route_id": route.id, "route_short_name": route.short_name, "route_long_name": route.long_name}
