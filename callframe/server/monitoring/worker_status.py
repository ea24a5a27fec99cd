"""Memory that a supervisor and its workers all see. Each worker writes only its own part, so none can be
killed while it holds a lock that others need."""

import mmap
from ctypes import Array, Structure, c_double, c_int64, sizeof
from typing import TypeVar

S = TypeVar("S", bound=Structure)


def shared(kind: type[S], count: int) -> "Array[S]":
    """Zeroed, and the same in every later fork."""
    return (kind * count).from_buffer(mmap.mmap(-1, count * sizeof(kind)))


class WorkerStatus(Structure):
    """How one worker is doing."""

    calls: int
    room: int  # for more calls
    arrivals: int  # callers so far, admitted or not
    beat: float  # when its event loop last ran, by `time.monotonic`

    _fields_ = (("calls", c_int64), ("room", c_int64), ("arrivals", c_int64), ("beat", c_double))
