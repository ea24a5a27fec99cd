"""The calls that are to be transferred. Twilio asks on a new connection, which any worker may get."""

import hashlib
from ctypes import Structure, c_double, c_uint64
from time import monotonic

from callframe.server.monitoring.worker_status import shared

ASKING_SECONDS = 60  # for Twilio to ask what follows a stream that has closed
_SLOTS = 65_536  # a call waits a moment in its slot, so two all but never want the same


class _Slot(Structure):
    call: int
    until: float

    _fields_ = (("call", c_uint64), ("until", c_double))


class Transfers:
    """Make it before the server forks."""

    def __init__(self) -> None:
        self._slots = shared(_Slot, _SLOTS)

    def add(self, call: str) -> None:
        slot = self._slots[(digest := _digest(call)) % _SLOTS]
        slot.call, slot.until = digest, monotonic() + ASKING_SECONDS

    def discard(self, call: str) -> None:
        if call in self:
            self._slots[_digest(call) % _SLOTS].until = 0

    def __contains__(self, call: str) -> bool:
        slot = self._slots[(digest := _digest(call)) % _SLOTS]
        return slot.call == digest and monotonic() < slot.until


def _digest(call: str) -> int:
    return int.from_bytes(hashlib.sha256(call.encode(errors="surrogatepass")).digest()[:8])
