"""One request to a transit feed: its stops, routes and time, and the journeys that fit."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import chain

import numpy as np
from propcache.api import cached_property

from callframe.db.query.builder import Inexpressible
from callframe.dialog.context.topics import values_of
from callframe.dialog.lookup.travel.ends import End
from callframe.dialog.lookup.travel.slots import (
    ARRIVAL,
    ARRIVE,
    DESTINATION,
    HEADING,
    LEAVE,
    MODE,
    ORIGIN,
    ROUTE,
)
from callframe.dialog.lookup.travel.when import SMALL_HOURS, When, when_of
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.transit import places
from callframe.transit.journeys import JourneyFinder, Span
from callframe.transit.legs import Journey
from callframe.transit.network import Network, Pattern, Route

DAYS_AHEAD = 8  # that are searched for the next departure
RAIL = {"train", "metro", "tram"}  # callers use one word for another


class TravelRequest:
    def __init__(self, network: Network, fills: Sequence[SlotValue], now: datetime, day: date | None) -> None:
        """Raises Inexpressible, so that no part of a question is left out in silence."""
        self.network, zone = network, network.calendar.zone
        self.now = now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)
        self.moment = int(self.now.timestamp()) // 60 * 60
        self._fills = fills = [fill for fill in fills if fill.value != ANY]
        times = [values_of(fills, slot)[1:] for slot in (LEAVE, ARRIVE)]
        for fill in (*times[0], *times[1], *(one for one in fills if one.negated and one.slot != ROUTE)):
            raise Inexpressible(fill)
        routes = [fill for fill in fills if fill.slot == ROUTE]
        self.unknown_routes = [fill for fill in routes if not network.routes_named(fill.value)]
        self._wanted, self._refused = (
            {
                route
                for fill in routes
                if fill.negated == negated
                for route in network.routes_named(fill.value)
            }
            for negated in (False, True)
        )
        self.origin, self.destination = (
            End(network, slot, values_of(fills, slot), self._wanted) for slot in (ORIGIN, DESTINATION)
        )
        self.is_arrival = bool(values_of(fills, ARRIVAL)) and not self.destination.fills
        self.when = when_of(fills, self.now, network.calendar, day)
        for fill in values_of(fills, HEADING):
            calls = [
                call for stop in self.origin.sides for call in network.calls[stop] if call[0].boards(call[1])
            ]
            if (
                calls
                and not self.destination.stops
                and all(places.heads(network, *call, fill.value) is None for call in calls)
            ):
                raise Inexpressible(fill)

    @property
    def routes(self) -> list[Route]:
        """Those that the caller named."""
        return [self.network.routes[number] for number in sorted(self._wanted)]

    def allows(self, route: Route) -> bool:
        return route.number not in self._refused and (not self._wanted or route.number in self._wanted)

    @cached_property
    def finder(self) -> JourneyFinder:
        """From the stops that were named, unless only the other side of the street goes there.

        Where not even a change would do, the stops a short walk away count too.
        """
        origin, destination = self.origin, self.destination
        for origins in (origin.stops, origin.sides):
            finder = self.finder_for(origins, destination.sides)
            if finder.rides:
                return finder
        if not destination.stops or not origin.stops or finder.changes:
            return finder
        near = [places.within_walk(self.network, end.sides) for end in (origin, destination)]
        pairs = (
            (near[0] - destination.sides, destination.sides),
            (origin.sides, near[1] - origin.sides),
            (near[0] - near[1], near[1] - near[0]),
        )
        finders = [self.finder_for(*pair) for pair in pairs if all(pair)]
        return next(
            chain((one for one in finders if one.rides), (one for one in finders if one.changes)), finder
        )

    def finder_for(self, origins: Collection[int], destinations: Collection[int]) -> JourneyFinder:
        """The kind of vehicle counts only if it goes there, since callers say "bus" for anything."""
        named = {fill.value for fill in values_of(self._fills, MODE)}
        headings = [fill.value for fill in values_of(self._fills, HEADING) if not destinations]

        def by(modes: Collection[str]) -> JourneyFinder:
            def fits(pattern: Pattern, at: int) -> bool:
                is_heading = not headings or any(
                    places.heads(self.network, pattern, at, way) for way in headings
                )
                return (
                    self.allows(pattern.route) and is_heading and (not modes or pattern.route.mode in modes)
                )

            now = self.now.timestamp()
            return JourneyFinder(self.network, now, set(origins), set(destinations), fits, self.is_arrival)

        tries = [named, *[RAIL] * bool(named & RAIL)] if named else []
        return next((finder for finder in map(by, tries) if finder.rides), None) or by(())

    @cached_property
    def is_connected(self) -> bool:
        return bool(self.finder.rides or self._either_side.changes)

    @cached_property
    def period(self) -> tuple[date, date]:
        """The days that the feed can speak of. Some routes' timetables end before the feed does."""
        calendar, periods = self.network.calendar, list[tuple[date, date]]()
        for end in (self.origin, self.destination):
            patterns = {pattern for stop in end.sides for pattern, _ in self.network.calls[stop]}
            if services := [
                one.services for one in patterns if end is self.destination or self.allows(one.route)
            ]:
                periods.append(calendar.period(np.concatenate(services)))
        firsts, lasts = zip((calendar.first_day, calendar.last_day), *periods, strict=True)
        return max(firsts), min(lasts)

    def covers(self, day: date) -> bool:
        return self.period[0] <= day <= self.period[1]

    @cached_property
    def journey(self) -> Journey | None:
        """The one that was asked for."""
        when = self.when
        if when.of_service and when.latest and when.day == self.now.date():  # last night's may be yet to come
            before = self.journeys(replace(when, day=when.day - timedelta(1), start=self.moment))
            if before:
                return before[-1]
        if found := self.journeys(when):
            return found[-when.latest]
        return self.following if when.is_open and (self.covers(when.day) or when.beyond) else None

    @cached_property
    def following(self) -> Journey | None:
        """The first after the time that was asked about, and not in the past."""
        when, calendar = self.when, self.network.calendar
        start = max(when.start, self.moment if when.day >= self.now.date() else calendar.start_of(when.day))
        days = (when.day + timedelta(ahead) for ahead in range(DAYS_AHEAD) if self.is_connected)
        later = (When(day, True, start, of_service=True, beyond=when.beyond) for day in days)
        return next((found[0] for found in map(self.journeys, later) if found), None)

    def journeys(self, when: When, direct: bool = False) -> list[Journey]:
        """In order. Those with a change count only where there is no other."""
        offsets = (0,) if when.of_service else range(-self.network.overnight, 2)
        span = Span(tuple(when.day + timedelta(days) for days in offsets), when.start, when.end, when.by)
        found = list(self._within(self.finder.direct(span), when))
        if not found and self._either_side is not self.finder:
            found = list(self._within(self._either_side.direct(span), when))
        if found or direct or not self.destination.stops:
            return found
        return list(self._within(self._either_side.with_change(span), when))

    def _within(self, journeys: list[Journey], when: When) -> Iterator[Journey]:
        """The next service day counts where it overlaps this one or its night, or has the time asked for."""
        night_ends = self.network.calendar.start_of(when.day + timedelta(1)) + 60 * SMALL_HOURS - 1
        day_ends = max([night_ends, *(one.departs for one in journeys if one.legs[0].day <= when.day)])
        is_bounded = min(when.end, when.by) < Span(()).end
        for one in journeys:
            is_past_told = not when.beyond or (
                one.order < when.beyond if when.latest else one.order > when.beyond
            )
            if is_past_told and (is_bounded or one.departs <= day_ends) and one.arrives >= when.arrives_from:
                yield one

    @cached_property
    def _either_side(self) -> JourneyFinder:
        is_narrow = self.destination.stops and self.finder.origins < self.origin.sides
        return self.finder_for(self.origin.sides, self.destination.sides) if is_narrow else self.finder
