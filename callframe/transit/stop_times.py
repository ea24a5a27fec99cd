"""Turns a feed's stop times into patterns: trips that call at the same stops share two matrices of times."""

import math
import re
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from callframe.errors import CallframeError
from callframe.transit.feed import MAX_STOP_TIMES, STOP_TIMES, Feed
from callframe.transit.geography import Points, metres
from callframe.transit.network import DAY, ESTIMATED, NO_DROP_OFF, NO_PICK_UP, ON_REQUEST
from callframe.util.decoding import plain_characters

MAX_DAYS_OF_TRIP = 7
_UNTIMED = -1
_TIME = re.compile(r"(\d{1,3}):([0-5]?\d)(?::([0-5]?\d))?")
_COLUMNS = "arrival_time departure_time pickup_type drop_off_type stop_headsign shape_dist_traveled"
_CALL = np.dtype(
    [(name, "i4") for name in ("trip", "sequence", "stop", "arrives", "departs", "rules", "sign")]
)


class Trip(NamedTuple):
    id: str
    route: int
    service: int
    direction: str
    headsign: str
    block: str


@dataclass
class PatternDraft:
    trip: Trip  # the first
    calls: NDArray[Any]  # of that trip
    signs: list[str]  # the headsign at each call
    trips: list[int] = field(default_factory=list)  # of each run
    times: list[NDArray[np.int32]] = field(default_factory=list)  # by arrival or departure, call and run


def read_patterns(
    feed: Feed, trips: list[Trip], stops: Mapping[str, int], points: Points
) -> list[PatternDraft]:
    numbers = {trip.id: number for number, trip in enumerate(trips)}
    starts = _frequencies(feed, numbers)
    calls, travelled, signs = _read_calls(feed, numbers, stops)
    edges = [0, *(np.flatnonzero(np.diff(calls["trip"])) + 1).tolist(), len(calls)]
    patterns: dict[tuple[object, ...], PatternDraft] = {}
    count = 0
    for first, last in pairwise(edges if len(calls) else []):
        number = int(calls["trip"][first])
        trip, own = trips[number], _timed(calls[first:last], travelled[first:last], points)
        if len(own) < 2:
            continue
        times = _in_order(own)
        for departures, is_exact in starts.get(number, [(range(times[1, 0], times[1, 0] + 1), True)]):
            if (count := count + len(departures) * len(own)) > MAX_STOP_TIMES:
                raise CallframeError(
                    f"with its frequencies, {feed.path} is over the limit of {MAX_STOP_TIMES:,} stop times"
                )
            rules = own["rules"] if is_exact else own["rules"] | ESTIMATED
            shape = (own["stop"], own["sequence"], own["sign"], rules)
            key = (trip.route, trip.direction, trip.headsign, *(column.tobytes() for column in shape))
            if key not in patterns:
                patterns[key] = PatternDraft(
                    trip, own.copy(), [signs[sign] or trip.headsign for sign in own["sign"]]
                )
                patterns[key].calls["rules"] = rules
            patterns[key].trips += [number] * len(departures)
            patterns[key].times.append(times[..., None] + (np.array(departures, np.int32) - times[1, 0]))
    return list(patterns.values())


def seconds_of(time: str) -> int:
    """From the start of the service day. Raises ValueError."""
    if not (time := plain_characters(time).strip()):
        return _UNTIMED
    if not (found := _TIME.fullmatch(time)) or int(found[1]) >= 24 * MAX_DAYS_OF_TRIP:
        raise ValueError(f"{time[:20]!r} is no time of the form HH:MM:SS")
    return int(found[1]) * 3600 + int(found[2]) * 60 + int(found[3] or 0)


def _frequencies(feed: Feed, trips: Mapping[str, int]) -> dict[int, list[tuple[range, bool]]]:
    """When each such trip leaves its first stop, and whether those times are exact."""
    starts: dict[int, list[tuple[range, bool]]] = {}
    for trip, start, end, gap, exact in feed.rows(
        "frequencies.txt", "trip_id start_time end_time headway_secs", "exact_times"
    ):
        try:
            first, last = seconds_of(start), seconds_of(end)
        except ValueError as error:
            raise feed.mistake(str(error)) from error
        if not gap.isdecimal() or not 0 < int(gap[:9]) <= DAY or _UNTIMED in (first, last):
            raise feed.mistake("it needs a start_time, an end_time, and headway_secs of a day at most")
        if trip not in trips:
            feed.pass_over("its trip is not among those of trips.txt that run")
        else:
            periods = starts.setdefault(trips[trip], [])
            periods += [(range(first, last + DAY * (last < first), int(gap)), exact == "1")] * (first != last)
    return starts


def _read_calls(
    feed: Feed, trips: Mapping[str, int], stops: Mapping[str, int]
) -> tuple[NDArray[Any], NDArray[np.float64], list[str]]:
    """In the order of trips and sequences, with the distance travelled at each, and the headsigns."""
    numbers, travelled, signs = array("i"), array("d"), {"": 0}
    seconds, rules, tidy = (
        cache(seconds_of),
        cache(_rules),
        cache(lambda cell: " ".join(plain_characters(cell).split())),
    )
    rows = feed.raw_rows(
        STOP_TIMES, "trip_id stop_sequence", f"stop_id {_COLUMNS} start_pickup_drop_off_window"
    )
    for trip_id, sequence, stop_id, arrives, departs, pick_up, drop_off, sign, distance, window in rows:
        trip, stop = trips.get(tidy(trip_id)), stops.get(tidy(stop_id))
        if window or not stop_id:
            feed.pass_over("service on demand has no times to tell")
        elif trip is None:
            feed.pass_over("its trip is not among those of trips.txt that run")
        elif stop is None:
            feed.pass_over("its stop is not in stops.txt")
        else:
            try:
                times = seconds(arrives), seconds(departs)
            except ValueError as error:
                raise feed.mistake(str(error)) from error
            try:
                numbers.extend((trip, int(sequence), stop, *times, rules(pick_up, drop_off)))
            except (ValueError, OverflowError) as error:
                raise feed.mistake(
                    f"stop_sequence must be a whole number, and not {sequence[:20]!r}"
                ) from error
            numbers.append(signs.setdefault(tidy(sign), len(signs)) if sign else 0)
            travelled.append(number_in(distance) if distance else math.nan)
    calls = np.frombuffer(numbers, _CALL)
    order = np.lexsort((calls["sequence"], calls["trip"]))
    calls = calls[order]
    for own, other in (("arrives", "departs"), ("departs", "arrives")):
        calls[own] = np.where(calls[own] == _UNTIMED, calls[other], calls[own])
    return calls, np.frombuffer(travelled)[order], list(signs)


def number_in(cell: str) -> float:
    """NaN if there is none."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def _rules(pick_up: str, drop_off: str) -> int:
    boarding = {"1": NO_PICK_UP, "2": ON_REQUEST}.get(pick_up.strip(), 0)
    return boarding | NO_DROP_OFF * (drop_off.strip() == "1")


def _timed(calls: NDArray[Any], travelled: NDArray[np.float64], points: Points) -> NDArray[Any]:
    """A call with no time gets one by its distance between those that have."""
    timed = np.flatnonzero(calls["departs"] != _UNTIMED)
    if len(timed) == len(calls) or len(timed) < 2:
        return calls if len(timed) > 1 else calls[:0]
    calls[timed] = _with_times(calls[timed], _in_order(calls[timed]))
    calls, travelled, timed = (
        calls[timed[0] : timed[-1] + 1],
        travelled[timed[0] : timed[-1] + 1],
        timed - timed[0],
    )
    along = np.cumsum(
        [0, *next(steps for steps in _steps(calls, travelled, points) if (steps >= 0).all() and steps.any())]
    )
    along = along + np.arange(len(calls)) * along[-1] * 1e-9  # so that no two are at one point
    untimed = np.flatnonzero(calls["departs"] == _UNTIMED)
    before, after = timed[np.searchsorted(timed, untimed) - 1], timed[np.searchsorted(timed, untimed)]
    share = (along[untimed] - along[before]) / (along[after] - along[before])
    leaves = calls["departs"][before]
    calls["arrives"][untimed] = calls["departs"][untimed] = np.rint(
        leaves + share * (calls["arrives"][after] - leaves)
    )
    calls["rules"][untimed] |= ESTIMATED
    return calls


def _steps(
    calls: NDArray[Any], travelled: NDArray[np.float64], points: Points
) -> Iterator[NDArray[np.float64]]:
    """Ways to measure from each call to the next, the best first."""
    yield np.diff(travelled)
    yield metres(points[calls["stop"][:-1]], points[calls["stop"][1:]])
    yield np.ones(len(calls) - 1)


def _with_times(calls: NDArray[Any], times: NDArray[np.int32]) -> NDArray[Any]:
    calls["arrives"], calls["departs"] = times
    return calls


def _in_order(calls: NDArray[Any]) -> NDArray[np.int32]:
    """Arrivals and departures. Some feeds write 00:05 where 24:05 is meant."""
    times = np.empty(2 * len(calls), np.int32)
    times[::2], times[1::2] = calls["arrives"], calls["departs"]
    if (steps := times[1:] - times[:-1]).min() < 0:
        times[1:] += (DAY * np.cumsum(steps < -DAY // 2)).astype(np.int32)
    return times.reshape(-1, 2).T
