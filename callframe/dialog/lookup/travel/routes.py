"""Answers about which routes serve a stop, and which stops a route serves."""

from propcache.api import cached_property

from callframe.dialog.lookup.travel.answers import TravelAnswer
from callframe.dialog.lookup.travel.slots import ORIGIN, ROUTE
from callframe.transit.legs import route_row
from callframe.transit.network import Route, Stop
from callframe.turn import Row

MAX_ROUTES = 12  # that are listed without asking for a stop
STOPS_ON_THE_WAY = 4  # that are named, of a longer route's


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
            patterns = {one.legs[0].pattern for one in request.journeys(self._whole_day, direct=True)}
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
        return sorted({one.route for one in patterns if self._is_current(one) and request.allows(one.route)})

    def _found_rows(self) -> list[Row]:
        return [route_row(route) for route in self.serving] or (
            super()._found_rows() if self.destination.stops else []
        )


class StopsAnswer(TravelAnswer):
    @property
    def lacks(self) -> str | None:
        return None if self.routes or len(self._request.network.routes) == 1 else ROUTE

    @cached_property
    def stops(self) -> list[Stop]:
        """Of the route's usual trip, between any stops that were named."""
        request = self._request
        firsts = [one.stops[0] for one in request.network.patterns if request.allows(one.route)]
        finder = request.finder if self.origin.stops else request.finder_for(firsts, self.destination.sides)
        rides = [ride for ride in finder.rides if self._is_current(ride.pattern)]
        if self.when.is_named:
            running = request.network.calendar.running(self.when.day)
            rides = [ride for ride in rides if running[ride.pattern.services].any()]
        if not rides:
            return []
        pattern, start, end = max(rides, key=lambda ride: len(ride.pattern.trips) * (ride.end - ride.start))
        served = (at for at in range(start, end + 1) if pattern.boards(at) or pattern.alights(at))
        return [request.network.stops[pattern.stops[at]] for at in served]

    @property
    def on_the_way(self) -> list[Stop]:
        """A few, evenly spread."""
        between = self.stops[1:-1]
        count = min(len(between), STOPS_ON_THE_WAY)
        return [between[(2 * share + 1) * len(between) // (2 * count)] for share in range(count)]

    def _found_rows(self) -> list[Row]:
        return [_stop_row(stop) for stop in self.stops]


class CodeAnswer(TravelAnswer):
    @property
    def lacks(self) -> str | None:
        return None if self.origin.fills or self.destination.fills else ORIGIN

    @property
    def stops(self) -> list[Stop]:
        """Those of the place that have a number."""
        stops = (self._request.network.stops[at] for at in self.origin.stops or self.destination.stops)
        return [stop for stop in stops if stop.code]

    def toward(self, stop: Stop) -> str:
        """Where most trips from it end, which tells one side of a street from the other."""
        network = self._request.network
        leaving = [pattern for pattern, at in network.calls[stop.number] if pattern.boards(at)]
        usual = max(leaving, key=lambda pattern: len(pattern.trips), default=None)
        return network.stops[usual.stops[-1]].place_name if usual else ""

    def _found_rows(self) -> list[Row]:
        return [_stop_row(stop) for stop in self.stops]


def _stop_row(stop: Stop) -> Row:
    return {"stop_id": stop.id, "stop_code": stop.code, "stop_name": stop.name}
