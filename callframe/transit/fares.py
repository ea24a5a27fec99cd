"""What a ride costs, by the tables that `fare_files.py` fills."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from callframe.transit.journeys import Ride
from callframe.transit.legs import Journey
from callframe.transit.network import Network, Route
from callframe.turn import Row


class Price(NamedTuple):
    least: float
    most: float  # more, where the feed has several fares and does not say whom each is for
    currency: str


def price_of_journey(network: Network, journey: Journey) -> Price | None:
    """One fare if it allows the change, and otherwise the sum of two."""
    rides = [Ride(leg.pattern, leg.start, leg.end) for leg in journey.legs]
    if network.leg_fares:  # what a change costs is not read, so it is not known
        return None if rides[1:] else price_of_ride(network, rides[0])
    waited = journey.legs[-1].departs - journey.departs
    through = [
        fare
        for fare in _fares(network, rides)
        if not rides[1:]
        or journey.stays_aboard
        or (fare["transfers"] != 0 and waited <= (fare["seconds"] or waited))
    ]
    if through or not rides[1:]:
        return _price(through)
    one, other = (price_of_ride(network, ride) for ride in rides)
    if not one or not other or one.currency != other.currency:
        return None
    return Price(round(one.least + other.least, 2), round(one.most + other.most, 2), one.currency)


def price_of_ride(network: Network, ride: Ride) -> Price | None:
    if network.leg_fares:
        ends = (network.areas.get(ride.pattern.stops[at], []) for at in (ride.start, ride.end))
        return _price(_leg_fares(network, ride.pattern.route, *ends))
    return _price(_fares(network, [ride]))


def has_fare(network: Network, route: Route) -> bool:
    """Some ride on it may have one."""
    if network.leg_fares:
        return any(name in ("", network.fare_networks.get(route.number)) for name, *_ in network.leg_fares)
    ruled = (rule["route"] in (None, route.number) for rules in network.fare_rules.values() for rule in rules)
    return any(ruled) or bool(flat_price(network, route))


def flat_price(network: Network, route: Route) -> Price | None:
    """Of any ride on a route, unless that depends on zones."""
    if network.leg_fares:
        own = ("", network.fare_networks.get(route.number))
        is_zoned = any(name in own and any(areas) for name, *areas in network.leg_fares)
        return None if is_zoned else _price(_leg_fares(network, route, [], []))
    rules = [
        rule
        for rules in network.fare_rules.values()
        for rule in rules
        if rule["route"] in (None, route.number)
    ]
    if any(rule["origin"] or rule["destination"] or rule["passes"] for rule in rules):
        return None
    return _price(_of_agency(network, {rule["fare"] for rule in rules}, [route]))


def _leg_fares(network: Network, route: Route, origins: list[str], destinations: list[str]) -> list[Row]:
    """Of the rules that fit, those of the highest priority, and then the most particular."""
    keys = set(
        product((network.fare_networks.get(route.number, ""), ""), (*origins, ""), (*destinations, ""))
    )
    ranked = [
        ((row["priority"], -key.count("")), row) for key in keys for row in network.leg_fares.get(key, ())
    ]
    return [row for rank, row in ranked if rank == max(rank for rank, _ in ranked)]


def _fares(network: Network, rides: Sequence[Ride]) -> list[Row]:
    zones = [
        network.stops[stop].zone for pattern, start, end in rides for stop in pattern.stops[start : end + 1]
    ]
    routes = [ride.pattern.route for ride in rides]
    by_fare: dict[int, list[Row]] = {}
    for ends in set(product((zones[0], ""), (zones[-1], ""))):
        for rule in network.fare_rules.get(ends, ()):
            if rule["route"] is None or any(rule["route"] == route.number for route in routes):
                by_fare.setdefault(rule["fare"], []).append(rule)
    fitting = set()
    for fare, rules in by_fare.items():
        on, passes = {rule["route"] for rule in rules}, {rule["passes"] for rule in rules}
        if (None in on or on >= {route.number for route in routes}) and (
            "" in passes or passes == set(zones) - {""}
        ):
            fitting.add(fare)
    has_own = len(rides) > 1 and any(
        fare["number"] in network.ruled_fares for ride in rides for fare in _fares(network, [ride])
    )
    return [] if has_own and not fitting else _of_agency(network, fitting, routes)


def _of_agency(network: Network, fitting: set[int], routes: Sequence[Route]) -> list[Row]:
    """A fare with no rules is for the rides that no other fits."""
    fares = [network.fares[number] for number in fitting] or [
        fare for fare in network.fares if fare["number"] not in network.ruled_fares
    ]
    return [
        fare
        for fare in fares
        if fare["agency"] is None or all(network.agencies[fare["agency"]] is route.agency for route in routes)
    ]


def _price(fares: list[Row]) -> Price | None:
    prices = [fare["price"] for fare in fares if fare["currency"] == fares[0]["currency"]]
    return Price(min(prices), max(prices), fares[0]["currency"]) if prices else None
