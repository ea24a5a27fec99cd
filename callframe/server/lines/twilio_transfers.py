"""The calls that are to be transferred. Twilio asks on a new connection, which any worker may get."""

import hashlib
from collections.abc import Iterable
from ctypes import Structure, c_double, c_uint64
from time import monotonic

from callframe.domain.departments import Department
from callframe.server.monitoring.worker_status import shared

ASKING_SECONDS = 60  # for Twilio to ask what follows a stream that has closed
_SLOTS = 65_536  # a call waits a moment in its slot, so two all but never want the same


class _Slot(Structure):
    call: int
    department: int
    until: float

    _fields_ = (("call", c_uint64), ("department", c_uint64), ("until", c_double))


class Transfers:
    """Make it before the server forks."""

    def __init__(self) -> None:
        self._slots = shared(_Slot, _SLOTS)

    def add(self, call: str, department: Department) -> None:
        slot = self._slots[(digest := _digest(call)) % _SLOTS]
        slot.call, slot.department, slot.until = (
            digest,
            _digest(department.name),
            monotonic() + ASKING_SECONDS,
        )

    def department(self, call: str, departments: Iterable[Department]) -> Department | None:
        """That it was put through to, however long ago."""
        slot = self._slots[(digest := _digest(call)) % _SLOTS]
        return next(
            (one for one in departments if (slot.call, slot.department) == (digest, _digest(one.name))), None
        )

    def discard(self, call: str) -> None:
        if call in self:
            self._slots[_digest(call) % _SLOTS].until = 0

    def __contains__(self, call: str) -> bool:
        slot = self._slots[(digest := _digest(call)) % _SLOTS]
        return slot.call == digest and monotonic() < slot.until


def _digest(call: str) -> int:
    return int.from_bytes(hashlib.sha256(call.encode(errors="surrogatepass")).digest()[:8])
