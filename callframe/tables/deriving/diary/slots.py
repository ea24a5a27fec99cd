"""Reads a sheet of slots. Nothing is kept of a taken slot but when it is and with whom."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, TypeVar

from callframe.domain.cell_notation import Ambiguous, CellStyle, notation
from callframe.domain.hours.schedule import DAY
from callframe.domain.hours.weekdays import read_weekdays
from callframe.errors import DomainError
from callframe.tables.deriving.diary.roles import CHOICES, MARKS, SheetWords, is_all, read_count
from callframe.tables.deriving.diary.starts import (
    EARLIEST_BARE_HOUR,
    is_bare,
    read_day,
    read_span,
    split_start,
    without_weekday,
)
from callframe.tables.reading.columns import cell_error, read_column
from callframe.tables.reading.dates import date_orders
from callframe.tables.reading.grid import Sheet, column_key
from callframe.tables.reading.numbers import split_number

MAX_SLOTS = 200_000
MAX_CAPACITY = 100_000
MAX_NOTES = 10  # on one column
NOON = DAY // 2

T = TypeVar("T")


@dataclass
class Slots:
    """Each row has `day` and `clock`, or weekly `hours`, and its values of the choices in their order."""

    rows: list[dict[str, Any]]
    choices: dict[str, str] = field(default_factory=dict)  # by header: who, where or what
    headers: dict[str, str] = field(default_factory=dict)  # the field of a row that each other header holds
    currency: str | None = None


def read_slots(
    sheet: Sheet, roles: Mapping[str, str], style: CellStyle, words: SheetWords, zone: str | None
) -> Slots:
    if len(sheet.rows) > MAX_SLOTS:
        raise DomainError(sheet.path, 1, f"the sheet is over the limit of {MAX_SLOTS:,} slots")
    return _SlotReader(sheet, roles, style, words, zone).slots()


class _SlotReader:
    def __init__(
        self, sheet: Sheet, roles: Mapping[str, str], style: CellStyle, words: SheetWords, zone: str | None
    ) -> None:
        self._sheet, self._roles, self._style, self._words, self._zone = sheet, roles, style, words, zone
        self._of = {role: header for header, role in reversed(list(roles.items()))}

    def slots(self) -> Slots:
        choices = {header: kind for kind in CHOICES for header, role in self._roles.items() if role == kind}
        columns = {
            "choices": list(zip(*(self._typed(header, "NAME TEXT") for header in choices), strict=True))
            or None,
            "id": self._sheet.cells(self._of["id"]) if "id" in self._of else None,
            "capacity": self._room(),
            "seats": self._counts("seats"),
            "price": self._typed(self._of["price"], "NUMERIC") if "price" in self._of else None,
        }
        merged: dict[object, dict[str, Any]] = {}
        for place, start in enumerate(self._starts()):
            if start:
                row = start | {name: cells[place] for name, cells in columns.items() if cells}
                key = *map(row.get, ("day", "clock", "hours")), row.setdefault("choices", ())
                if (same := merged.setdefault(key, row)) is not row:
                    self._add(same, row, self._sheet.rows[place][0])
        if not merged:
            raise DomainError(self._sheet.path, self._sheet.header_line, "no row has both a date and a time")
        choices = _without_idle(choices, list(merged.values()))
        fields = {
            "id": "id",
            "date": "day" if "time" in self._of else "starts",
            "time": "clock",
            "price": "price",
        }
        fields |= {"length": "minutes", "capacity": "capacity", "seats": "seats", "left": "left"}
        headers = {header: fields[role] for header, role in self._roles.items() if role in fields}
        return Slots(list(merged.values()), choices, headers, self._currency())

    def _add(self, first: dict[str, Any], row: dict[str, Any], line: int) -> None:
        """Two rows alike are two places, but two tables cannot be told apart."""
        if "seats" in self._of:
            first["capacity"] = min(first["capacity"], row["capacity"])
            self._sheet.note(line, "an earlier row has the same table and time, so this one is not offered")
        else:
            first |= (first if first["capacity"] else row) | {"capacity": first["capacity"] + row["capacity"]}

    def _starts(self) -> list[dict[str, Any] | None]:
        """A blank day is the one above, as under merged cells."""
        sheet, is_weekly = self._sheet, "date" not in self._of
        header = self._of["weekday" if is_weekly else "date"]
        parts = {cell: split_start(cell, self._zone) for cell in set(sheet.cells(header))}
        orders = date_orders(without_weekday(day)[0] for day, _ in parts.values())
        order = self._style.date_order or (orders.pop() if len(orders) == 1 else None)
        days = self._read(header, _weekdays if is_weekly else lambda cell: read_day(parts[cell][0], order))
        timed = self._of.get("time", header)
        written = {cell: cell if timed != header else parts[cell][1] for cell in set(sheet.cells(timed))}
        if not any(written.values()):
            problem = "no column holds the slots' times: give each slot a row, with a time such as 9:30"
            raise DomainError(sheet.path, sheet.header_line, problem)
        spans = self._read(timed, lambda cell: read_span(written[cell]))
        is_24_hour = any(span[0] >= NOON + 60 and is_bare(written[cell]) for cell, span in spans.items())
        for cell, (start, minutes) in spans.items():
            if 60 <= start < EARLIEST_BARE_HOUR * 60 and is_bare(written[cell]) and not is_24_hour:
                spans[cell] = start + NOON, minutes
        starts: list[dict[str, Any] | None] = []
        day = None
        columns = sheet.cells(header), sheet.cells(timed), self._lengths(), self._ends()
        for on, at, length, end in zip(*columns, strict=True):
            day = days.get(on) if on else day
            if day is None or at not in spans:
                starts.append(None)
                continue
            start, minutes = spans[at]
            minutes = minutes or length or (None if end is None else (end - start) % NOON or None)
            when = {"day": day, "clock": start // 60 * 100 + start % 60}
            if is_weekly:
                minutes = minutes or 5
                when = {"hours": f"{day} {_clock(start)}-{_clock(start + minutes)}"}
            starts.append(when | {"minutes": minutes})
        return starts

    def _lengths(self) -> list[int | None]:
        if not (header := self._of.get("length")):
            return [None] * len(self._sheet.rows)
        return [
            round(one) if one and 0 < one <= DAY else None for one in self._typed(header, 'NUMERIC "minute"')
        ]

    def _ends(self) -> list[int | None]:
        cells = self._sheet.cells(self._of["ends"]) if "ends" in self._of else [""] * len(self._sheet.rows)
        ends = {}
        for cell in set(cells):
            with suppress(ValueError):
                ends[cell] = read_span(split_start(cell, self._zone)[1] or cell)[0]
        return list(map(ends.get, cells))

    def _room(self) -> list[int]:
        """A slot whose marks cannot be read is not offered."""
        given = self._counts("left") or self._counts("capacity")
        room = [one or 0 for one in given] if given else [1] * len(self._sheet.rows)
        for header, role in self._roles.items():
            if role in MARKS:
                room = self._marked(room, header, role)
            elif role == "who" or (role == "ignored" and is_all(self._words.notes, header)):
                cells = self._sheet.cells(header)
                gone = set(filter(self._says_taken, set(cells)))
                room = [one * (cell not in gone) for one, cell in zip(room, cells, strict=True)]
        return room

    def _marked(self, room: list[int], header: str, role: str) -> list[int]:
        """What a column of marks leaves of it. Its numbers are places left, or places gone."""
        cells = self._sheet.cells(header)
        counts = {cell: count for cell in set(cells) if (count := read_count(cell)) is not None}
        are_left = role == "free" and any(count > 1 or " " in cell for cell, count in counts.items())
        are_gone = role == "taken" and "capacity" in self._of
        counts = counts if are_left or are_gone else {}
        is_free = self._marks(header, role, set(cells) - counts.keys()) | ({"": False} if are_left else {})

        def left(places: int, cell: str) -> int:
            if cell not in counts:
                return places * is_free[cell]
            if are_left:  # a row that another column marks as taken stays so
                return min(counts[cell], MAX_CAPACITY) if places else 0
            return places if "left" in self._of else max(places - counts[cell], 0)

        return list(map(left, room, cells))

    def _says_taken(self, cell: str) -> bool:
        return is_all(self._words.taken, cell) or is_all(self._words.away, cell)

    def _marks(self, header: str, role: str, cells: set[str]) -> dict[str, bool]:
        """Whether each cell leaves its slot free."""
        words, yes, no = self._words, notation().yes, notation().no
        marks, unknown = {}, []
        for cell in cells - {""}:
            word = cell.lower().removesuffix(".0").replace("\N{VARIATION SELECTOR-16}", "")
            is_none = word in ("-", "--", "–", "—", *notation().nothing) and role in ("taken", "holder")
            if is_all(words.free, cell) or is_none:
                marks[cell] = True
            elif word in (*yes, *no) and role != "status":
                marks[cell] = (word in yes) == (role == "free") and not (role == "free" and word == "x")
            else:
                marks[cell] = False
                unknown += [cell] if role in ("status", "free") and not self._says_taken(cell) else []
        if unknown:
            line = next(line for line, row in self._sheet.rows if row[self._place(header)] in unknown)
            self._sheet.note(line, f"{header} does not say that this slot is free, so it is not offered")
        return marks | {"": role != "free" or not any(marks.values())}

    def _counts(self, role: str) -> list[int | None] | None:
        """A blank capacity is one place, and a blank count of those left is none."""
        if not (header := self._of.get(role)):
            return None
        counts, blank = self._typed(header, "INTEGER"), int(role == "capacity") or None
        cells = self._sheet.cells(header)
        return [
            blank if not cell else None if one is None else min(max(one, 0), MAX_CAPACITY)
            for one, cell in zip(counts, cells, strict=True)
        ]

    def _currency(self) -> str | None:
        header = self._of.get("price", "")
        cells = self._sheet.cells(header) if header else []
        signs = [number[1] for cell in set(cells) if (number := split_number(cell))]
        signs += re.findall(r"[^\w\s()]|[a-z]+", column_key(header))
        units = Counter(notation().unit_written.get(sign) for sign in signs)
        return next((unit for unit, _ in units.most_common() if unit in self._words.currencies), None)

    def _typed(self, header: str, declared: str) -> list[Any]:
        values = read_column(self._sheet, self._place(header), declared, self._style)
        self._note(header, values.unreadable)
        return [values.of[cell] for cell in self._sheet.cells(header)]

    def _read(self, header: str, read: Callable[[str], T]) -> dict[str, T]:
        found, problems = {}, {}
        for cell in filter(None, dict.fromkeys(self._sheet.cells(header))):
            try:
                found[cell] = read(cell)
            except Ambiguous as error:
                raise cell_error(self._sheet, self._place(header), cell, str(error)) from error
            except ValueError as error:
                problems[cell] = f"{error}; the slot is not offered"
        self._note(header, problems)
        return found

    def _note(self, header: str, problems: Mapping[str, str]) -> None:
        for cell, advice in list(problems.items())[:MAX_NOTES]:
            self._sheet.notes.append(cell_error(self._sheet, self._place(header), cell, advice))
        if more := max(len(problems) - MAX_NOTES, 0):
            self._sheet.note(
                self._sheet.header_line, f"{header} has {more:,} more values that cannot be read"
            )

    def _place(self, header: str) -> int:
        return self._sheet.header.index(header)


def _without_idle(choices: dict[str, str], rows: list[dict[str, Any]]) -> dict[str, str]:
    """A service that only taken slots have is what their holders came for. The rows lose it too."""
    free = [row["choices"] for row in rows if row["capacity"]]
    kept = [
        kind != "what" or not free or any(one[at] for one in free) for at, kind in enumerate(choices.values())
    ]
    for row in () if all(kept) else rows:
        row["choices"] = tuple(compress(row["choices"], kept))
    return dict(compress(choices.items(), kept))


def _weekdays(cell: str) -> str:
    return ", ".join(map(notation().day_name, read_weekdays(cell)))


def _clock(minute: int) -> str:
    return f"{(minute // 60 - 1) % 12 + 1}:{minute % 60:02}{'am' if minute % DAY < NOON else 'pm'}"
