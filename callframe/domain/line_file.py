"""`line.yaml`: what an owner says of their data. The rest of the domain is derived from the two."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from callframe.domain.book_entry import BookEntry
from callframe.domain.cell_notation import CellStyle
from callframe.domain.departments import Departments
from callframe.domain.files import KeyPath, Spec, mistake, read_spec
from callframe.domain.folder import LINE_FILE
from callframe.domain.form_entries import FormEntry, Forms
from callframe.domain.realtime_entry import RealtimeEntry
from callframe.domain.webhook_address import address_problem

HIDDEN = "hidden"
MAX_TABLES = 40
MAX_QUESTION_CHARACTERS = 500
MAX_ANSWER_CHARACTERS = 3_000
MAX_GREETING_CHARACTERS = 500
MAX_SITES = 20
_ORIGIN = re.compile(r"https?://[a-z\d]([a-z\d.-]{0,251}[a-z\d])?(:\d{1,5})?", re.ASCII)
_NUMBERS_AS_TEXT = ConfigDict(coerce_numbers_to_str=True)  # a header or a sheet may be called 2027


def _origin(site: str) -> str:
    """It goes into a header, where a space or a star would name other sites."""
    if not _ORIGIN.fullmatch(origin := site.lower().removesuffix("/")):
        raise ValueError(f"write {site!r} as a site's address with no page, such as https://www.example.org")
    return origin


def _listed(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


Question = Annotated[str, Field(pattern=r"[^\W_]", max_length=MAX_QUESTION_CHARACTERS)]
Answer = Annotated[str, Field(pattern=r"\S", max_length=MAX_ANSWER_CHARACTERS)]
Origins = Annotated[
    list[Annotated[str, AfterValidator(_origin)]], BeforeValidator(_listed), Field(max_length=MAX_SITES)
]


class ColumnEntry(Spec):
    model_config = _NUMBERS_AS_TEXT

    kind: str | None = None  # or HIDDEN
    unit: str | None = Field(default=None, pattern=r"^\w[\w ]*$")
    name: str | None = None  # what the line calls it, in place of its header
    also: Annotated[list[str], BeforeValidator(_listed)] = []
    public: bool = False  # its cells are served even if they look secret

    @model_validator(mode="before")
    @classmethod
    def _from_kind(cls, given: Any) -> Any:
        if not isinstance(given, str | dict):
            raise ValueError(f"write {HIDDEN}, a kind, or keys as in {{kind: money, also: [cost]}}")
        return {"kind": given} if isinstance(given, str) else given


class Source(Spec):
    model_config = _NUMBERS_AS_TEXT

    origin: str | None = Field(default=None, alias="from")  # absolute, or relative to the folder
    table: str | None = None  # the sheet, or the database's table
    copied: str | None = None  # digests of the origin and of its copy in data/, when the copy was made

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, given: Any) -> Any:
        return {"from": given} if isinstance(given, str) else given

    @field_validator("origin")
    @classmethod
    def _is_a_path(cls, origin: str | None) -> str | None:
        if origin and "://" in origin:
            raise ValueError("a URL may hold a password, so it is not kept here: give it to `callframe new`")
        try:
            Path(origin or "").expanduser().resolve()
        except RuntimeError as error:  # such as ~name with no such user
            raise ValueError(f"the path cannot be followed: {error}") from error
        return origin

    @model_validator(mode="after")
    def _has_rows(self) -> "Source":
        if not self.origin and not self.copied:
            raise ValueError("say where the rows are, as in `from: menu.csv`")
        return self

    def original(self, root: Path) -> Path | None:
        return root / Path(self.origin).expanduser() if self.origin else None


class TableEntry(Source, CellStyle):
    row: str | None = None
    name_column: str | None = None
    like: Literal["flights"] | None = None
    columns: dict[str, ColumnEntry] = {}
    open: bool | None = None  # whether any caller may hear its rows; without it, that is inferred
    links: dict[str, str | Literal[False]] = {}  # by header, the table or `table.column` that it points to

    @model_validator(mode="after")
    def _has_rows(self) -> "TableEntry":
        if not self.origin and not self.copied and self.open is not False:
            raise ValueError("say where the rows are, as in `from: menu.csv`")
        return self


class TransitEntry(Source):
    """A GTFS feed, as a zip or a folder."""

    realtime: RealtimeEntry | None = None


class IdentifyEntry(Spec):
    model_config = _NUMBERS_AS_TEXT

    table: str
    by: list[str] = Field(min_length=1, max_length=6)  # columns, in the order in which they are asked for
    kinds: dict[str, str] = {}  # of those columns, where the inferred one is wrong
    caller_id: str | None = None  # the one of them that the caller's number may stand in for


class LineFile(Spec):
    model_config = _NUMBERS_AS_TEXT

    name: str | None = None
    greeting: str | None = Field(default=None, max_length=MAX_GREETING_CHARACTERS)
    timezone: str | None = None
    tables: dict[Annotated[str, Field(pattern=r"^\w[\w -]{0,99}$")], TableEntry] = {}
    transit: TransitEntry | None = None
    faq: Source | None = None
    answers: dict[Question, Answer] = {}  # more of the FAQ, which win over its sheet
    identify: IdentifyEntry | None = None
    book: BookEntry | None = None
    transfer: Departments = {}
    notify: str | None = None
    collect: Forms = {}
    embed: Origins = []  # the sites that may show the caller's page in a frame

    @property
    def has_faq(self) -> bool:
        return bool(self.faq or self.answers)

    @property
    def is_empty(self) -> bool:
        return not (self.tables or self.has_faq or self.transacts or self.transit)

    @property
    def forms(self) -> dict[str, FormEntry]:
        return self.collect

    @property
    def transacts(self) -> bool:
        return bool(self.forms or self.book or self.transfer)

    @property
    def apart(self) -> list[str]:
        """The tables that callers do not search, since another part of the line serves them."""
        return [self.book.table] if self.book and self.book.table else []

    @property
    def is_related(self) -> bool:
        """Its tables are planned together, with some of them perhaps closed."""
        is_closed = any(table.open is False for table in self.tables.values())
        return len(self.tables) > 1 or is_closed or bool(self.identify or self.apart)

    @property
    def webhooks(self) -> dict[str, KeyPath]:
        """Each address under `notify`, which may stand beside what is booked or collected."""
        entries: list[tuple[KeyPath, Any]] = [([], self)]
        for key, value in self:
            entries += (
                [([key, name], one) for name, one in value.items()]
                if isinstance(value, dict)
                else [([key], value)]
            )
        return {one.notify: [*keys, "notify"] for keys, one in entries if getattr(one, "notify", None)}

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, zone: str | None) -> str | None:
        try:
            return zone and ZoneInfo(zone).key
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            raise ValueError(f"no time zone {zone!r}: name one such as America/Denver") from error


def read_line(root: Path) -> LineFile:
    paths = [root / LINE_FILE]
    line = read_spec(paths, LineFile)
    if line.is_empty:
        raise mistake(paths, [], "a line needs `tables`, `faq`, `book` or `collect`, or `transit`")
    if line.transit and (line.tables or line.book):
        raise mistake(paths, ["transit"], "a feed cannot share a line with `tables` or `book`")
    if len(line.tables) > MAX_TABLES:
        raise mistake(paths, ["tables"], f"a line can have at most {MAX_TABLES} tables")
    if line.identify and line.identify.table not in line.tables:
        problem = f"there is no table {line.identify.table!r}: there are {', '.join(line.tables)}"
        raise mistake(paths, ["identify", "table"], problem)
    for name in (name for name in line.apart if name not in line.tables):
        problem = f"there is no table {name!r} under `tables`: add one, such as `{name}: {name}.csv`"
        raise mistake(paths, ["book", "table"], problem)
    for name, table in line.tables.items():
        if table.like and line.is_related:
            raise mistake(paths, ["tables", name, "like"], "a timetable must be its line's only table")
    for place, (address, keys) in enumerate(line.webhooks.items()):
        if fault := "a line has one webhook, which gets everything" if place else address_problem(address):
            raise mistake(paths, keys, fault)
    return line
