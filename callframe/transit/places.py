"""From what a caller called a stop to the stops that they may mean."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from callframe.transit.geography import metres, northing_and_easting
from callframe.transit.network import Network, Pattern, Route, Stop

SAME_SPOT_METRES = 150  # places this close are not worth a question
SAME_NAME_METRES = 400  # a lodge's own stop, and that on the highway by its drive
STOPS_AHEAD = 5  # by which a loop's heading is judged
_COMPASS = {"north": (0, 1), "south": (0, -1), "east": (1, 1), "west": (1, -1)}
_OPPOSITE = {"north": "south", "east": "west", "inbound": "outbound"}
_OPPOSITE |= {other: one for one, other in _OPPOSITE.items()}


class Choice(NamedTuple):
    """One of the places that a name fits. Of two with one name, one other field tells them apart."""

    stop: Stop
    name: str
    description: str = ""
    routes: tuple[Route, ...] = ()
    near: Stop | None = None
    is_numbered: bool = False


def numbered(network: Network, digits: str) -> list[int]:
    """Leading zeros need not be said."""
    padded = (digits.lstrip("0").zfill(width) for width in range(1, 10))
    return network.by_code.get(digits) or next(filter(None, map(network.by_code.get, padded)), [])


def whole_places(network: Network, stops: Iterable[int]) -> set[int]:
    return {other for stop in stops for other in network.places[network.stops[stop].place]}


def within_walk(network: Network, stops: Iterable[int]) -> set[int]:
    return {other for stop in stops for other, seconds in network.walks[stop].items() if seconds >= 0}


def close_to(network: Network, stop: int, others: Iterable[int]) -> set[int]:
    return {one for one in others if metres(*network.points[[stop, one]]) <= SAME_NAME_METRES}


def shared(network: Network, groups: Sequence[Collection[int]]) -> set[int]:
    """The stops that fit every name, or else whose places do."""
    return set.intersection(*map(set, groups)) or set.intersection(
        *(whole_places(network, one) for one in groups)
    )


def served(network: Network, ranks: Sequence[Collection[int]], routes: Collection[int]) -> set[int]:
    """Of the first rank with any, the stops whose places these routes call at, or else any route does."""
    for wanted, stops in product((routes, ()), ranks):
        found = {
            stop
            for stop in stops
            if any(
                not wanted or route.number in wanted
                for route in routes_at(network, whole_places(network, [stop]))
            )
        }
        if found:
            return found
    return set(ranks[0])


def routes_at(network: Network, stops: Iterable[int]) -> tuple[Route, ...]:
    return tuple(sorted({pattern.route for stop in stops for pattern, _ in network.calls[stop]}))


def places_of(network: Network, stops: Collection[int]) -> list[list[int]]:
    """The stops by place, the busiest first."""
    groups: dict[int, list[int]] = {}
    for stop in sorted(stops):
        groups.setdefault(network.stops[stop].place, []).append(stop)
    points = network.points[[group[0] for group in groups.values()]]
    if 1 < len(groups) <= 4 and (metres(points[:, None], points[None]) <= SAME_SPOT_METRES).all():
        return [sorted(stops)]
    return sorted(groups.values(), key=lambda group: -sum(len(network.calls[stop]) for stop in group))


def name_of(network: Network, stops: Sequence[int]) -> str:
    """Of one place."""
    first = network.stops[stops[0]]
    return first.said if all(network.stops[stop].said == first.said for stop in stops) else first.place_name


def choices(network: Network, places: Sequence[Sequence[int]]) -> list[Choice]:
    plain = [Choice(network.stops[stops[0]], name_of(network, stops)) for stops in places]
    counts = Counter(choice.name for choice in plain)
    alike = [choice for choice in plain if counts[choice.name] > 1]
    ways: dict[str, Callable[[Stop], Any]] = {
        "description": lambda stop: stop.description,
        "routes": lambda stop: routes_at(network, network.places[stop.place]),
        "near": lambda stop: nearest_other(network, stop),
    }
    for field, of in ways.items():
        values = {choice: of(choice.stop) for choice in alike}
        parts = [part for value in values.values() for part in (value if field == "routes" else [value])]
        if all(values.values()) and len(set(parts)) == len(parts):
            return [
                choice._replace(**{field: values[choice]}) if choice in values else choice for choice in plain
            ]
    return [choice._replace(is_numbered=choice in alike and bool(choice.stop.code)) for choice in plain]


def nearest_other(network: Network, stop: Stop) -> Stop | None:
    distances = metres(network.points[stop.number], network.points)
    others = (network.stops[at] for at in np.argsort(distances).tolist() if not np.isnan(distances[at]))
    return next((other for other in others if other.place_name != stop.place_name), None)


def heads(network: Network, pattern: Pattern, position: int, heading: str) -> bool | None:
    """By the feed's own words if it has any, and else by the map. None if neither can say."""
    for stated in (network.stops[pattern.stops[position]].heading, pattern.heading):
        if stated in (heading, _OPPOSITE[heading]):
            return stated == heading
    if heading not in _COMPASS:
        return None
    ahead = pattern.stops[min(position + STOPS_AHEAD, len(pattern.stops) - 1)]
    here = network.points[pattern.stops[position]]
    axis, sign = _COMPASS[heading]
    for start, end in (network.points[[pattern.stops[0], pattern.stops[-1]]], (here, network.points[ahead])):
        moved = northing_and_easting(start, end)
        if abs(moved[axis]) > max(SAME_SPOT_METRES, abs(moved[1 - axis]) / 2):
            return moved[axis] * sign > 0
    return None if np.isnan(here[0]) else False
