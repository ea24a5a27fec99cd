"""What live data adds to an answer: which times are live, what does not run, and the agency's alerts."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from propcache.api import cached_property

from callframe.dialog.lookup.travel.request import TravelRequest
from callframe.transit.legs import Journey, Leg
from callframe.transit.live import Audience
from callframe.transit.network import Pattern

SOON = 3 * 3600  # nobody expects a live time further ahead
MAX_TOLD = 2  # of the alerts, and of the departures that do not run


class News:
    def __init__(self, request: TravelRequest, journey: Journey | None) -> None:
        self._request, self._journey, self._live = request, journey, request.network.live
        self.is_expected = self._live.is_expected

    @property
    def is_down(self) -> bool:
        """Live times would count, and there are none that are fresh."""
        return self._is_soon and not self._live.is_fresh(self._request.now.timestamp())

    @cached_property
    def lost(self) -> list[Leg]:
        """The timetable's rides that would have been the answer, but are cancelled or skip a stop."""
        request, journey, when = self._request, self._journey, self._request.when
        start, end = max(when.start, request.moment), when.end
        if journey:
            start, end = (max(start, journey.departs), end) if when.latest else (start, journey.departs)
        days = (when.day - timedelta(back) for back in range(request.network.overnight + 1))
        legs = request.finder.lost([when.day] if when.of_service else list(days))
        return [leg for leg in legs if start <= leg.departs <= end and leg.arrives <= when.by][:MAX_TOLD]

    @cached_property
    def alerts(self) -> list[str]:
        now = self._request.now.timestamp()
        moments = [self._leaves, *[now] * self._is_soon]
        texts = (
            alert.text
            for alert in self._live.alerts
            if now <= alert.until
            and any(map(alert.is_active, moments))
            and any(_is_for(audience, *ride) for audience in alert.audiences for ride in self._rides())
        )
        return list(dict.fromkeys(texts))[:MAX_TOLD]

    @property
    def _leaves(self) -> int:
        request = self._request
        day_starts = request.network.calendar.start_of(request.when.day)
        return self._journey.departs if self._journey else max(request.moment, request.when.start, day_starts)

    @property
    def _is_soon(self) -> bool:
        return 0 <= self._leaves - self._request.moment <= SOON

    def _rides(self) -> Iterator[tuple[Pattern, Collection[int], Leg | None]]:
        """Each with the stops that the rider uses. With no journey, all that might have been taken."""
        for leg in (*(self._journey.legs if self._journey else ()), *self.lost):
            yield leg.pattern, (leg.origin.number, leg.destination.number)[: self._ends], leg
        for pattern, start, end in () if self._journey else self._request.finder.rides:
            yield pattern, (pattern.stops[start], pattern.stops[end])[: self._ends], None

    @property
    def _ends(self) -> int:
        return 2 if self._request.destination.stops else 1


def _is_for(audience: Audience, pattern: Pattern, stops: Collection[int], leg: Leg | None) -> bool:
    return (
        pattern.route.number in audience.routes
        and (audience.direction is None or pattern.direction in ("", audience.direction))
        and (audience.stops is None or not audience.stops.isdisjoint(stops))
        and (audience.run is None or (leg is not None and audience.run == (pattern.id, leg.run, leg.day)))
    )
