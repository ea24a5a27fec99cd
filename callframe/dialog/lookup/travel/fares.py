"""Answers about what a ride costs."""

from propcache.api import cached_property

from callframe.dialog.lookup.travel.answers import TravelAnswer
from callframe.transit.fares import Price, flat_price, has_fare, price_of_journey, price_of_ride
from callframe.transit.network import Route
from callframe.turn import Row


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
