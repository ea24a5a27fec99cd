"""What a transit line finds for a question about a journey. Wording reads the public attributes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from propcache.api import cached_property

from callframe.dialog.lookup.answers import Answer
from callframe.dialog.lookup.travel.ends import End
from callframe.dialog.lookup.travel.news import News
from callframe.dialog.lookup.travel.request import TravelRequest
from callframe.dialog.lookup.travel.slots import ARRIVE, DESTINATION, LEAVE, ORDER, ORIGIN, SEVERAL
from callframe.dialog.lookup.travel.when import HOUR, SMALL_HOURS, When
from callframe.slu.semantics.frames import SlotValue
from callframe.transit.journeys import NEVER
from callframe.transit.legs import Journey
from callframe.transit.network import Agency, Pattern, Route
from callframe.turn import Row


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
    def is_arrival(self) -> bool:
        """It is about vehicles that come to the origin."""
        return self._request.is_arrival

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
    def others_wanted(self) -> int:
        """In "the next three", two."""
        return next((int(fill.value) - 1 for fill in self.given(SEVERAL)), 0)

    @cached_property
    def others(self) -> list[Journey]:
        """Those that follow the journey, or go before the last, if several were asked for."""
        if not (self.journey and self.others_wanted):
            return []
        found = self._request.journeys(self.when)
        if self.journey not in found:  # it is a later day's
            found = self._request.journeys(When(self.journey.legs[0].day, True, of_service=True))
        order = self.journey.order
        if self.when.latest:
            return [one for one in found[::-1] if one.order < order][: self.others_wanted]
        return [one for one in found if one.order > order][: self.others_wanted]

    @cached_property
    def across_night(self) -> Journey | None:
        """Some feeds start the day at midnight. Then the morning's first, or the night's last, is another."""
        when, journey = self.when, self.journey
        if not (journey and when.of_service and self.has(ORDER) and not self.others_wanted):
            return None
        day = when.day + timedelta(when.latest)
        dawn = self._request.network.calendar.start_of(day) + 60 * SMALL_HOURS
        later = [
            one
            for one in self._request.journeys(When(day, True, of_service=True))
            if one.order > journey.order
        ]
        if when.latest:
            return next((one for one in later[::-1] if one.departs < dawn), None)
        return (
            next((one for one in later if one.departs >= dawn), None)
            if journey.departs < dawn - HOUR
            else None
        )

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

    @property
    def _whole_day(self) -> When:
        """Or the hours around a time that was given."""
        when = self.when
        if self.slots.isdisjoint((LEAVE, ARRIVE)):
            return When(when.day, when.is_named, of_service=True)
        is_point = any(
            part.get("relation") in ("at", "around")
            for fill in self.given(LEAVE)
            for part in fill.value["said"]
        )
        return (
            replace(when, start=when.start - HOUR, end=when.start + HOUR)
            if is_point and when.end == NEVER
            else when
        )

    def _is_current(self, pattern: Pattern) -> bool:
        last_day = self._request.network.calendar.period(pattern.services)[1]
        return last_day >= min(self.when.day, self.period[1])

    def _found_rows(self) -> list[Row]:
        told = [self.journey, *self.others] if self.journey else []
        return [leg.row(bool(self.destination.stops)) for journey in told for leg in journey.legs]


class DurationAnswer(TravelAnswer):
    @property
    def lacks(self) -> str | None:
        return next((end.slot for end in (self.origin, self.destination) if not end.fills), None)
