"""Counts that each worker keeps in shared memory, and that any worker can add up.

prometheus_client's own way to do this needs files, which outlive a killed server and fail on a full disk.
"""

from collections import defaultdict
from collections.abc import Iterable
from ctypes import Structure, c_char, c_double, c_int64
from threading import Lock
from typing import Any

MAX_COUNTS = 2000  # for a worker; any more are not kept
MAX_KEY_BYTES = 127


class CounterBlock(Structure):
    used: int
    keys: Any
    values: Any

    _fields_ = (
        ("used", c_int64),  # raised once the key is whole
        ("keys", c_char * (MAX_KEY_BYTES + 1) * MAX_COUNTS),
        ("values", c_double * MAX_COUNTS),
    )

    def counts(self) -> list[tuple[str, float]]:
        return [(self.keys[at].value.decode(errors="ignore"), self.values[at]) for at in range(self.used)]


class SharedCounters:
    """Writes on one sheet, going on from what is there. Only one process at a time may."""

    def __init__(self, sheet: CounterBlock) -> None:
        self._sheet = sheet
        self._places = {sheet.keys[at].value: at for at in range(sheet.used)}
        self._lock = Lock()

    def add(self, key: str, amount: float = 1) -> None:
        short, sheet = key.encode(errors="replace")[:MAX_KEY_BYTES], self._sheet
        with self._lock:
            if short not in self._places and sheet.used < MAX_COUNTS:
                self._places[short] = sheet.used
                sheet.keys[sheet.used].value = short
                sheet.used += 1
            if short in self._places:
                sheet.values[self._places[short]] += amount


def add_up(sheets: Iterable[CounterBlock]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for sheet in sheets:
        for key, value in sheet.counts():
            totals[key] += value
    return totals
