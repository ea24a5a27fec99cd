"""A diary's times on some days, and how much room the store's bookings leave in each.

A time is a row with `day` (ISO), `clock` (HHMM), `capacity`, `minutes`, and a value for each choice.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zlib import crc32

from callframe.db.transactions import Stock
from callframe.dialog.spec import DiarySpec
from callframe.domain.hours.parser import read_schedule
from callframe.turn import Row

# Weekly hours are booked in steps of this many minutes, so a booking keeps its time if `length` changes.
STEP = 5
MAX_VALUE_CHARACTERS = 24  # so that an item's name fits the store
_WORD = re.compile(r"\w+")

Sold = Mapping[tuple[str, str], int]  # by item and day
Moment = tuple[str, int]  # a day and a clock


def moment_of(when: datetime) -> Moment:
    return when.date().isoformat(), when.hour * 100 + when.minute


def start_of(row: Row) -> Moment:
    return row["day"], row["clock"]


def as_datetime(row: Row) -> datetime:
    return datetime.combine(date.fromisoformat(row["day"]), time(*divmod(row["clock"], 100)))


class Diary:
    def __init__(self, spec: DiarySpec, within: Sequence[object]) -> None:
        self._spec, self._closed = spec, [(str(first), str(last)) for first, last in spec.closed]
        self.prefix = "".join(f"{_plain(part)}|" for part in (spec.name, *within))

    def times(self, rows: Sequence[Row], first: date, last: date) -> list[Row]:
        """Each row that has weekly `hours` stands for all the times that those allow."""
        times = [row for row in rows if not row.get("hours") and not self._is_closed(row["day"])]
        times += [one for row in rows if row.get("hours") for one in self._weekly(row, first, last)]
        return sorted(times, key=start_of)

    def with_room(self, times: Sequence[Row], sold: Sold) -> Iterator[Row]:
        """Those with room, each with the places `left`, and the `_key` and `_room` that the store goes by."""
        taken, renamed = self._taken(times, sold)
        for row in times:
            key = self._key(row)
            cells = [(moment, key) for moment in _moments(row)]
            gone = max(taken.get(cell, 0) for cell in cells)
            if gone < row["capacity"]:
                # The store counts only what was booked under the time's present name.
                capacity = row["capacity"] - max(renamed.get(cell, 0) for cell in cells)
                left = row.get("seats") or row["capacity"] - gone
                yield row | {"_key": key, "_room": capacity, "left": left}

    def stock(self, row: Row, quantity: int) -> tuple[Stock, ...]:
        """A party takes the whole of a time that has `seats`, as it does a table."""
        capacity = quantity * min(row["_room"], 1) if row.get("seats") else row["_room"]
        return tuple(
            Stock(f"{self.prefix}{clock:04}|{row['_key']}", day, capacity) for day, clock in _moments(row)
        )

    def _weekly(self, row: Row, first: date, last: date) -> Iterator[Row]:
        spec, schedule = self._spec, read_schedule(row["hours"])
        length, shared = row.get("minutes") or spec.length, {"minutes": row.get("minutes") or spec.length}
        for ahead in range(-1, (last - first).days + 1):  # the night before may run past midnight
            day = first + timedelta(ahead)
            if self._is_closed(str(day)):
                continue
            for opens, closes in schedule.on(day).spans or ():
                for minute in range(opens, closes - length + 1, spec.every or length):
                    start = datetime.combine(day, time()) + timedelta(minutes=minute)
                    if first <= start.date() <= last:
                        yield row | shared | dict(zip(("day", "clock"), moment_of(start), strict=True))

    def _is_closed(self, day: str) -> bool:
        return any(first <= day <= last for first, last in self._closed)

    def _key(self, row: Row) -> str:
        """By content, so that no order of rows or columns changes it."""
        return _joined(tuple(map(row.get, self._spec.by)))

    def _taken(
        self, times: Sequence[Row], sold: Sold
    ) -> tuple[dict[tuple[Moment, str], int], dict[tuple[Moment, str], int]]:
        """All that is booked at each moment under each key, and the part of it booked under another."""
        taken: dict[tuple[Moment, str], int] = {}
        for (item, day), quantity in sold.items():
            clock, _, key = item.removeprefix(self.prefix).partition("|")
            if quantity > 0 and clock.isdecimal():
                taken[(day, int(clock)), key] = quantity
        busy, present = {moment for moment, _ in taken}, defaultdict[Moment, dict[str, Row]](dict)
        for row in times if busy else ():
            for moment in busy.intersection(_moments(row)):
                present[moment][self._key(row)] = row
        renamed, leads = defaultdict[tuple[Moment, str], int](int), {self._lead(row) for row in times}
        for (moment, key), quantity in list(taken.items()):
            for heir in () if key in present[moment] else self._heirs(key, present[moment], leads):
                taken[moment, heir] = taken.get((moment, heir), 0) + quantity
                renamed[moment, heir] += quantity
        return taken, renamed

    def _heirs(self, key: str, rows: Mapping[str, Row], leads: set[str]) -> list[str]:
        """The row that a booked one has been edited into, or all that it may have been.

        While its doctor is still in the diary, no other doctor's row is one of them.
        """
        own, words = leads.intersection(key.split("|")) - {""}, set(_WORD.findall(key))
        heirs = (one for one, row in rows.items() if not own or self._lead(row) in own)
        shared = {one: len(words.intersection(_WORD.findall(one))) for one in heirs}
        return [one for one, count in shared.items() if count == max(shared.values())]

    def _lead(self, row: Row) -> str:
        return _plain(row[self._spec.by[0]] or "") if self._spec.by else ""


def _moments(row: Row) -> list[Moment]:
    if not row.get("hours"):
        return [start_of(row)]
    start = as_datetime(row)
    early = start.minute % STEP
    return [moment_of(start + timedelta(minutes=one)) for one in range(-early, row["minutes"], STEP)]


@lru_cache(maxsize=4096)
def _joined(values: tuple[object, ...]) -> str:
    return "|".join(sorted(_plain(value) for value in values if value))


@lru_cache(maxsize=4096)
def _plain(value: object) -> str:
    """What two spellings share. A long one keeps a checksum of the rest."""
    text = " ".join(_WORD.findall(str(value).casefold()))
    if len(text) <= MAX_VALUE_CHARACTERS:
        return text
    return f"{text[: MAX_VALUE_CHARACTERS - 8]}{crc32(text.encode()):08x}"
