"""What `new` writes down, and tells the owner, of a sheet of slots."""

from typing import Any

from callframe.domain.book_entry import BookEntry
from callframe.domain.line_file import TableEntry
from callframe.errors import CallframeError
from callframe.tables.deriving.diary.part import read_booked_table
from callframe.tables.deriving.diary.roles import find_roles, is_all, read_sheet_words
from callframe.tables.deriving.diary.slots import Slots
from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.reading.grid import Sheet

_TOLD = {
    "date": "the day",
    "weekday": "the day of each week",
    "time": "the time",
    "ends": "the end",
    "length": "the length",
    "id": "never said",
    "price": "the price",
    "capacity": "how many places it has",
    "seats": "the largest party, which takes it all",
    "left": "how many places are left",
    "status": "whether it is free",
    "free": "whether it is free",
    "taken": "whether it is taken",
    "holder": "taken if it is filled in; never said",
    "grid": "a choice of its own, taken where it is filled in",
    "who": "a choice of who",
    "where": "a choice of where",
    "what": "a choice of what",
    "ignored": "left out",
}


class NewDiary:
    def __init__(self, plan: LinePlan, name: str, entry: TableEntry, language: str, zone: str | None) -> None:
        self._name, self.sheet = name, plan.sheets[name]
        self.slots, self._roles = read_booked_table(plan, name, entry, BookEntry(table=name), language, zone)

    def entry(self, diary: str) -> dict[str, Any]:
        """The roles are written down, so that no edit of a row can change them."""
        columns = {header: role for header, role in self._roles.items() if role != "ignored"}
        return {"table": self._name, "diary": diary or self._name, "columns": columns}

    def report(self) -> str:
        width = max(map(len, self._roles))
        columns = (f"  {header:<{width}}  {_TOLD[role]}" for header, role in self._roles.items())
        counts = count_free(self.slots)
        return "\n".join([f"{self._name}: Each row is a slot, and {counts}. The columns are:", *columns])


def count_free(slots: Slots) -> str:
    free = [row for row in slots.rows if row["capacity"]]
    days = sorted(row["day"] for row in free if row.get("day"))
    span = f", from {days[0]} to {days[-1]}" if days else ""
    return f"{len(free):,} of {len(slots.rows):,} are free{span}"


def looks_like_slots(sheet: Sheet, language: str) -> bool:
    """It has days and times, and its title or a column says that they are there to be taken."""
    words = read_sheet_words(language)
    try:
        roles = find_roles(sheet, {}, words)
    except CallframeError:
        return False
    if any(is_all(words.title, title) for title in (sheet.name or "", sheet.path.stem)):
        return True
    marks = [header for header, role in roles.items() if role in ("free", "taken", "left", "grid")]
    is_open = (
        any(is_all(words.free, cell) for cell in sheet.cells(header)) or not all(sheet.cells(header))
        for header, role in roles.items()
        if role in ("status", "holder") and is_all(words.headers[role], header)
    )
    return "time" in roles.values() and (bool(marks) or any(is_open))
