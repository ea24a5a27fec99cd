"""Reads a feed's fares, in either of the two forms that GTFS has."""

from collections.abc import Iterator, Mapping, Sequence

from callframe.transit.feed import Feed
from callframe.transit.naming import FeedStop
from callframe.transit.stop_times import number_in

Rows = list[tuple[object, ...]]


def fare_tables(
    feed: Feed, agencies: Mapping[str, int], routes: Mapping[str, int], stops: Sequence[FeedStop]
) -> Iterator[tuple[str, Rows]]:
    """The older form comes first, since it says what a change costs and has no passes among its fares."""
    numbers, fares = dict[str, int](), Rows()
    for key, price, currency, agency, *limits in feed.rows(
        "fare_attributes.txt", "fare_id price currency_type", "agency_id transfers transfer_duration"
    ):
        if not number_in(price) >= 0:
            feed.pass_over("its price is no number")
        elif numbers.setdefault(key, len(numbers)) == len(fares):
            counts = (int(cell[:9]) if cell.isdecimal() else None for cell in limits)
            fares.append((len(fares), agencies.get(agency), number_in(price), currency.upper(), *counts))
    if not fares:
        yield from _by_products(feed, routes, stops)
        return
    yield "fare", fares
    # A rule for a route that the feed lacks is kept, since a fare with no rules is for every ride.
    rules = feed.rows("fare_rules.txt", "fare_id", "route_id origin_id destination_id contains_id")
    yield (
        "fare_rule",
        [
            (numbers[key], routes.get(route, -1) if route else None, *zones)
            for key, route, *zones in rules
            if key in numbers
        ],
    )


def _by_products(
    feed: Feed, routes: Mapping[str, int], stops: Sequence[FeedStop]
) -> Iterator[tuple[str, Rows]]:
    """Only what a rider with no discount pays."""
    categories = feed.rows("rider_categories.txt", "", "rider_category_id is_default_fare_category")
    usual = {"", *(key for key, is_default in categories if is_default == "1")}
    products: dict[str, list[tuple[float, str]]] = {}
    for key, amount, currency, category in feed.rows(
        "fare_products.txt", "", "fare_product_id amount currency rider_category_id"
    ):
        if category in usual and number_in(amount) >= 0:
            products.setdefault(key, []).append((number_in(amount), currency.upper()))
    rules = feed.rows(
        "fare_leg_rules.txt", "", "network_id from_area_id to_area_id rule_priority fare_product_id"
    )
    yield (
        "leg_fare",
        [
            (*where, int(priority[:9]) if priority.isdecimal() else 0, *price)
            for *where, priority, product in rules
            for price in products.get(product, ())
        ],
    )
    named = [
        *feed.rows("routes.txt", "route_id", "network_id"),
        *feed.rows("route_networks.txt", "", "route_id network_id"),
    ]
    yield (
        "route_network",
        [(routes[route], network) for route, network in named if network and route in routes],
    )
    areas: dict[str, list[str]] = {}
    for area, key in feed.rows("stop_areas.txt", "", "area_id stop_id"):
        areas.setdefault(key, []).append(area)
    yield (
        "stop_area",
        [
            (number, area)
            for number, stop in enumerate(stops)
            for area in areas.get(stop.id) or areas.get(stop.parent, [])
        ],
    )
