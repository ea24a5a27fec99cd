"""What is known of vehicles now, over and above the timetable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NO_CALL = -(2**30)  # in place of a time, where the vehicle will not stop


class LiveRun(NamedTuple):
    """By position in the pattern, in seconds from the start of the service day."""

    arrives: NDArray[np.int32]
    departs: NDArray[np.int32]


@dataclass(frozen=True)
class LiveTimes:
    runs: Mapping[tuple[int, date], Mapping[int, LiveRun]] = field(
        default_factory=dict
    )  # by pattern and service day
    until: float = 0  # in seconds since the epoch; after that they are stale

    def is_fresh(self, now: float) -> bool:
        return now <= self.until
