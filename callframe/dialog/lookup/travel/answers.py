"""What a transit line finds for each kind of question. Wording reads the public attributes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from propcache.api import cached_property

from callframe.db.query.builder import Inexpressible, Query
from callframe.dialog.lookup.answers import Answer, DataSource
from callframe.dialog.lookup.travel.ends import End
from callframe.dialog.lookup.travel.news import News
from callframe.dialog.lookup.travel.request import TravelRequest
from callframe.dialog.lookup.travel.slots import ARRIVE, DAY, DESTINATION, LEAVE, ORIGIN
from callframe.dialog.lookup.travel.when import HOUR, When, days_in, with_one_time
from callframe.dialog.spec import TaskSpec
from callframe.slu.semantics.frames import SlotValue
from callframe.transit.fares import Price, flat_price, has_fare, price_of_journey, price_of_ride
from callframe.transit.journeys import NEVER, Span
from callframe.transit.legs import Journey, Leg, route_row
from callframe.transit.network import Agency, Network, Route
from callframe.turn import Row

MAX_DAYS = 2  # of those named at once, each of which gets an answer
MAX_SERVICES = 3
MAX_ROUTES = 12  # that are listed without asking for a stop


@dataclass(frozen=True)
class TravelAnswer(Answer):
    """A departure, or a journey with a row for each leg."""

    _request: TravelRequest = None  # type: ignore[assignment]
    doubt = None

    @property
    def origin(self) -> End:
        return self._request.origin

    @property
    def destination(self) -> End:
        return self._request.destination

    @property
    def routes(self) -> list[Route]:
        return self._request.routes

    @property
    def when(self) -> When:
        return self._request.when

    @property
    def now(self) -> datetime:
        return self._request.now

    @property
    def agency(self) -> Agency:
        """Of the route in question."""
        routes = [self.journey.legs[0].route] if self.journey else self.routes
        return routes[0].agency if routes else self._request.network.agencies[0]

    @property
    def mode(self) -> str:
        """The kind of vehicle that the answer is about."""
        routes = (
            [ride.pattern.route for ride in self._request.finder.rides]
            or self.routes
            or self._request.network.routes
        )
        modes = [route.mode for route in routes]
        return max(dict.fromkeys(modes), key=modes.count)

    @property
    def unclear(self) -> End | None:
        """An end whose name fits several places, or none."""
        return next((end for end in (self.origin, self.destination) if end.fills and not end.stops), None)

    @property
    def unknown_route(self) -> SlotValue | None:
        return next(iter(self._request.unknown_routes), None)

    @property
    def lacks(self) -> str | None:
        """The slot to ask for."""
        if not self.origin.fills:
            return ORIGIN
        return DESTINATION if self.has(ARRIVE) and not self.destination.fills else None

    @property
    def is_ready(self) -> bool:
        return not (self.unclear or self.unknown_route or self.lacks or self.is_same_place)

    @property
    def is_same_place(self) -> bool:
        return bool(self.origin.sides & self.destination.sides)

    @property
    def is_connected(self) -> bool:
        return self._request.is_connected

    @property
    def period(self) -> tuple[date, date]:
        return self._request.period

    @property
    def feed_period(self) -> tuple[date, date]:
        return self._request.network.calendar.first_day, self._request.network.calendar.last_day

    @property
    def ran_earlier(self) -> bool:
        """Some journey of the day has left."""
        return any(map(self.has_left, self._request.journeys(When(self.when.day, True, of_service=True))[:1]))

    @property
    def is_outside(self) -> bool:
        """The feed does not say what runs then."""
        request = self._request
        runs_out = (
            self.when.is_open and not request.following and not request.covers(self.when.day + timedelta(7))
        )
        return not request.covers(self.when.day) or (runs_out and request.is_connected)

    @cached_property
    def journey(self) -> Journey | None:
        return self._request.journey if self.is_ready and self.origin.stops else None

    @property
    def instead(self) -> Journey | None:
        """The next to go, where the one asked for has left or there is none."""
        return self._request.following

    @cached_property
    def news(self) -> News:
        return News(self._request, self.journey)

    def has_left(self, journey: Journey) -> bool:
        return journey.departs < self._request.moment

    def minutes_until(self, journey: Journey) -> int:
        return (journey.departs - self._request.moment) // 60

    @cached_property
    def rows(self) -> Sequence[Row]:
        return self._found_rows() if self.is_ready else []

    @property
    def result(self) -> Sequence[Row]:
        return self.rows

    def _found_rows(self) -> list[Row]:
        return [leg.row(bool(self.destination.stops)) for leg in self.journey.legs] if self.journey else []


class DurationAnswer(TravelAnswer):
    @property
    def lacks(self) -> str | None:
        return next((end.slot for end in (self.origin, self.destination) if not end.fills), None)


class RoutesAnswer(TravelAnswer):
    @property
    def lacks(self) -> str | None:
        return (
            None
            if self.origin.fills or self.destination.fills or len(self._request.network.routes) <= MAX_ROUTES
            else ORIGIN
        )

    @cached_property
    def serving(self) -> list[Route]:
        """Those with a trip on the day that was named, or else on any day from now on."""
        request, network = self._request, self._request.network
        if self.origin.stops and self.when.is_named:
            patterns = {one.legs[0].pattern for one in request.journeys(_whole_day(self), direct=True)}
        elif self.origin.stops and self.destination.stops:
            patterns = {ride.pattern for ride in request.finder.rides}
        elif stops := self.origin.stops or self.destination.sides:
            calls = (call for stop in stops for call in network.calls[stop])
            patterns = {
                pattern
                for pattern, at in calls
                if pattern.alights(at) or (self.origin.stops and pattern.boards(at))
            }
        else:
            patterns = set(network.patterns)
        if self.when.is_named and not self.origin.stops:
            patterns = {
                one for one in patterns if network.calendar.running(self.when.day)[one.services].any()
            }
        current = (
            one
            for one in patterns
            if network.calendar.period(one.services)[1] >= min(self.when.day, self.period[1])
        )
        return sorted({pattern.route for pattern in current if request.allows(pattern.route)})

    def _found_rows(self) -> list[Row]:
        return [route_row(route) for route in self.serving] or (
            super()._found_rows() if self.destination.stops else []
        )


class Service(NamedTuple):
    """One route's departures from a stop, in one direction. Gaps are in minutes."""

    first: Leg
    last: Leg
    departures: int
    usual: int
    least: int
    most: int


class FrequencyAnswer(TravelAnswer):
    @property
    def lacks(self) -> str | None:
        has_route = self.routes or len(self._request.network.routes) == 1
        return None if self.origin.fills or (has_route and not self.destination.fills) else ORIGIN

    @cached_property
    def services(self) -> list[Service]:
        """The most frequent first. With no stop, those from where the route's trips start."""
        request, when = self._request, _whole_day(self)
        if self.origin.stops:
            journeys = request.journeys(when, direct=True)
            if not journeys and not when.is_named and self.journey:
                journeys = request.journeys(replace(when, day=self.journey.legs[0].day), direct=True)
        else:
            starts = [one.stops[0] for one in request.network.patterns if request.allows(one.route)]
            days = (
                when.day + timedelta(ahead)
                for ahead in range(1 if when.is_named or not when.of_service else 8)
            )
            finder = request.finder_for(starts, ())
            found = (
                finder.direct(Span((day,), when.start, when.end)) for day in days if request.covers(when.day)
            )
            journeys = [one for one in next(filter(None, found), []) if one.legs[0].start == 0]
        groups: dict[object, list[Leg]] = {}
        for (leg,) in (journey.legs for journey in journeys):
            way = (
                None
                if self.destination.stops
                else request.network.stops[leg.pattern.stops[leg.start + 1]].place
            )
            groups.setdefault((leg.route.number, way), []).append(leg)
        services = sorted(map(_service, groups.values()), key=lambda one: -one.departures)
        return services[: MAX_SERVICES if self.origin.stops else 1]

    def _found_rows(self) -> list[Row]:
        return [
            one.first.row(False) | {"headway_minutes": one.usual or None, "departures": one.departures}
            for one in self.services
        ]


class FareAnswer(TravelAnswer):
    @property
    def lacks(self) -> str | None:
        if self._flat or not any(has_fare(self._request.network, route) for route in self._scope):
            return None
        return next((end.slot for end in (self.origin, self.destination) if not end.fills), None)

    @cached_property
    def price(self) -> Price | None:
        request = self._request
        if not (self.origin.stops and self.destination.stops):
            return self._flat
        if self.journey and (self.journey.legs[1:] == () or not request.finder.rides):
            return price_of_journey(request.network, self.journey)
        return price_of_ride(request.network, request.finder.rides[0]) if request.finder.rides else None

    @cached_property
    def _scope(self) -> list[Route]:
        network, stops = self._request.network, self.origin.sides or self.destination.sides
        calling = {pattern.route for stop in stops for pattern, _ in network.calls[stop]}
        return self.routes or sorted(calling) or network.routes

    @cached_property
    def _flat(self) -> Price | None:
        """The price, if it is the same for every ride that the caller may mean."""
        prices = {flat_price(self._request.network, route) for route in self._scope}
        return prices.pop() if len(prices) == 1 else None

    def _found_rows(self) -> list[Row]:
        amounts = dict.fromkeys(self.price[:2]) if self.price else ()
        return [{"price": amount, "currency_type": self.price.currency} for amount in amounts if self.price]


KINDS = {
    "departure": TravelAnswer,
    "duration": DurationAnswer,
    "routes": RoutesAnswer,
    "frequency": FrequencyAnswer,
    "fare": FareAnswer,
}


def travel_answers(
    network: Network, source: DataSource, task: TaskSpec, intent: str, fills: tuple[SlotValue, ...]
) -> list[Answer]:
    """One for each day that was named. Of the weekdays, the next stands for all."""
    assert task.travel
    fills = with_one_time(fills)
    is_timed = any(fill.slot in (LEAVE, ARRIVE) for fill in fills)  # "which bus gets there by five"
    kind = "departure" if task.travel == "routes" and is_timed else task.travel
    today = TravelRequest(network, (), source.now, None).now.date()
    days, query = days_in(fills, today), Query(kind, (), "", "", {})
    named = [fill for fill in fills if fill.slot == DAY]
    if days[MAX_DAYS:] and not all(fill.value.get("of") for fill in named):
        raise Inexpressible(named[-1])
    asked: list[date | None] = [*(days[:1] if days[MAX_DAYS:] else days)] or [None]
    requests = [TravelRequest(network, fills, source.now, day) for day in asked]
    return [KINDS[kind](source, task, None, intent, fills, query, False, request) for request in requests]


def _whole_day(answer: TravelAnswer) -> When:
    """Or the hours around a time that was given."""
    when = answer.when
    if answer.slots.isdisjoint((LEAVE, ARRIVE)):
        return When(when.day, when.is_named, of_service=True)
    is_point = any(
        part.get("relation") in ("at", "around")
        for fill in answer.given(LEAVE)
        for part in fill.value["said"]
    )
    return (
        replace(when, start=when.start - HOUR, end=when.start + HOUR)
        if is_point and when.end == NEVER
        else when
    )


def _service(legs: list[Leg]) -> Service:
    gaps = [round((later.departs - earlier.departs) / 60) for earlier, later in pairwise(legs)] or [0]
    return Service(legs[0], legs[-1], len(legs), median_low(gaps), min(gaps), max(gaps))
