"""Answers about how often a route runs."""

from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from propcache.api import cached_property

from callframe.dialog.lookup.travel.answers import TravelAnswer
from callframe.dialog.lookup.travel.slots import ORIGIN
from callframe.transit.journeys import Span
from callframe.transit.legs import Leg
from callframe.turn import Row

MAX_SERVICES = 3
BREAK_MINUTES = 180  # a gap this long, and thrice the usual, is a break in the service


class Service(NamedTuple):
    """One route's departures from a stop, in one direction. Gaps are in minutes."""

    first: Leg
    last: Leg
    spells: list[tuple[Leg, Leg]]  # the first and last between breaks, as of a route for the rush hours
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
        request, when = self._request, self._whole_day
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


def _service(legs: list[Leg]) -> Service:
    gaps = [round((later.departs - earlier.departs) / 60) for earlier, later in pairwise(legs)] or [0]
    least_break = max(BREAK_MINUTES, 3 * median_low(gaps))
    starts = [0, *(at for at, gap in enumerate(gaps, 1) if gap >= least_break), len(legs)]
    spells = [(legs[start], legs[end - 1]) for start, end in pairwise(starts)]
    gaps = [gap for gap in gaps if gap < least_break]
    return Service(legs[0], legs[-1], spells, len(legs), median_low(gaps), min(gaps), max(gaps))
