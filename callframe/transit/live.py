"""What is known of vehicles now, over and above the timetable. Moments are in seconds since the epoch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

NO_CALL = -(2**30)  # in place of a time, where the vehicle will not stop


class LiveRun(NamedTuple):
    """By position in the pattern, in seconds from the start of the service day."""

    arrives: NDArray[np.int32]
    departs: NDArray[np.int32]
    known: Sequence[bool]  # where not, the times are the timetable's
    until: float  # after that it is stale
    is_hidden: bool = False  # it does not run, and riders are not to be told of it

    @property
    def is_cancelled(self) -> bool:
        return bool((self.departs == NO_CALL).all())


class Audience(NamedTuple):
    """The riders whom an alert is for. None is any."""

    routes: frozenset[int]
    direction: str | None
    stops: frozenset[int] | None
    run: tuple[int, int, date] | None  # its pattern, its number there, and its day of service


class Alert(NamedTuple):
    text: str
    periods: Sequence[tuple[float, float]]
    audiences: Sequence[Audience]
    until: float  # after that it is stale

    def is_active(self, moment: float) -> bool:
        return any(start <= moment < end for start, end in self.periods)


@dataclass(frozen=True)
class LiveTimes:
    runs: Mapping[tuple[int, date], Mapping[int, LiveRun]] = field(default_factory=dict)  # by pattern and day
    until: float = 0  # after that, the newest message is stale
    alerts: Sequence[Alert] = ()  # the gravest first
    is_expected: bool = False  # the line has an address for them, so replies say which times are live
    extra: Sequence[Any] = ()  # a `Pattern` for each trip that the timetable lacks

    def is_fresh(self, now: float) -> bool:
        return now <= self.until

    def run(self, pattern: int, day: date, number: int, now: float) -> LiveRun | None:
        found = self.runs.get((pattern, day), {}).get(number)
        return found if found and now <= found.until else None
