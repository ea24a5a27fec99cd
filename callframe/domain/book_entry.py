"""The key `book` of `line.yaml`: the diary that callers can book a time in."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from callframe.domain.files import Spec

ColumnRole = Literal[
    "date", "time", "weekday", "ends", "length", "id", "price", "capacity", "seats", "left",
    "status", "free", "taken", "holder", "grid", "who", "where", "what", "ignored",
]  # fmt: skip
Words = Annotated[str, Field(pattern=r"^[^\W\d_][\w ]{0,39}$")]
Minutes = Annotated[int, Field(ge=5, le=24 * 60, multiple_of=5)]
_OF_HOURS = {"length", "every", "capacity", "staff"}


def _first_and_last(given: Any) -> Any:
    return given if isinstance(given, list) else [given, given]


class BookEntry(Spec):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    table: str | None = None  # each of its rows is a slot
    columns: dict[str, ColumnRole] = {}  # by header, where the inferred role is not to change

    hours: str | Annotated[dict[str, str], Field(min_length=1, max_length=50)] | None = None  # or by name
    length: Minutes = 30
    every: Minutes | None = None  # from one start to the next, if that is not the length
    capacity: int = Field(default=1, ge=1, le=100_000)
    staff: Words | None = None  # what those named under `hours` are called

    closed: list[Annotated[tuple[date, date], BeforeValidator(_first_and_last)]] = []
    days_ahead: int | None = Field(default=None, ge=1, le=3660)
    ask: list[Literal["people", "name", "phone", "email", "postcode"]] = ["name", "phone"]
    largest_party: int | None = Field(default=None, ge=1, le=99)
    noun: Words | None = None
    diary: str | None = None  # the name under which the store counts what is taken
    notify: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_table(cls, given: Any) -> Any:
        return {"table": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _has_slots(self) -> "BookEntry":
        if bool(self.table) == bool(self.hours):
            raise ValueError("give either `table`, or `hours` such as Mon-Fri 9am-5pm")
        if misplaced := self.model_fields_set & (_OF_HOURS if self.table else {"columns"}):
            raise ValueError(f"`{min(misplaced)}` does not go with `{'table' if self.table else 'hours'}`")
        if any(last < first for first, last in self.closed):
            raise ValueError("a range under `closed` ends before it begins")
        return self
