"""The calls that are to be put through. Twilio asks on a new connection, which any worker may get."""

import hashlib
from ctypes import Structure, c_double, c_uint64
from time import monotonic

from callframe.server.monitoring.worker_status import shared

ASKING_SECONDS = 60  # for Twilio to ask what follows a stream that has closed
_PLACES = 65_536  # a call waits a moment in its place, so two all but never want the same


class _Place(Structure):
    call: int
    until: float

    _fields_ = (("call", c_uint64), ("until", c_double))


class _Places(Structure):
    places: list[_Place]

    _fields_ = (("places", _Place * _PLACES),)


class Transfers:
    """Make it before the server forks."""

    def __init__(self) -> None:
        self._places = shared(_Places, 1)[0].places

    def add(self, call: str) -> None:
        place = self._places[(digest := _digest(call)) % _PLACES]
        place.call, place.until = digest, monotonic() + ASKING_SECONDS

    def discard(self, call: str) -> None:
        if call in self:
            self._places[_digest(call) % _PLACES].until = 0

    def __contains__(self, call: str) -> bool:
        place = self._places[(digest := _digest(call)) % _PLACES]
        return place.call == digest and monotonic() < place.until


def _digest(call: str) -> int:
    return int.from_bytes(hashlib.sha256(call.encode(errors="surrogatepass")).digest()[:8])
