"""The things that callers can ask about. Most are a column each; opening hours are four."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, get_args

from sqlalchemy.dialects import postgresql, sqlite

from callframe.db.query.claims import read_header
from callframe.domain.cell_notation import notation
from callframe.slu.columns.spec import LOW, Holding

NAMED_KINDS = ("category", "place", "list", "code", "text")
FIGURES = ("number", "money")
_TYPES = {"money": "number", "date": "calendar", "hours": "time"} | {
    kind: kind for kind in ("number", "flag", "time", "weekday")
}
_EXAMPLE_WORDS = 6  # of each role, in example sentences


@dataclass
class Facet:
    slot: str
    kind: str
    label: str
    header: str  # what its sense is read from
    column: str  # the key in a row that holds its value
    sql: str  # the column that conditions compare
    values: list[Any] = field(default_factory=list)  # distinct, as the database holds them
    optional: bool = False
    unit: str | None = None
    opening: str | None = None  # what it asks of the row's opening hours
    read_from: list[str] = field(default_factory=list)  # the columns that make up its own
    upper: str | None = None  # the column of the highest value, where a cell is a range and `sql` its lowest
    runs_late: bool = False  # its times count on past midnight, as 25:10 does
    slug: str = ""
    names_row: bool = False
    unique: bool = False
    proper: bool = False  # its values are proper names
    until: str | None = None  # the slot of the last day, where this is the first
    also: dict[str, list[str]] = field(default_factory=dict)  # other names for its values
    names_sql: str | None = None
    measure: str | None = None
    person: bool = False
    form: str | None = None  # how a yes or a number is told: is, has, does or tally
    senses: list[str] = field(default_factory=list)
    words: dict[str, list[str]] = field(default_factory=dict)
    tells: str | None = None
    link: str | None = None
    said_unit: str | None = None
    unit_of_one: str | None = None  # of a tally, as "class" is of "classes"
    ends: str | None = None  # its superlatives, as the line says them
    style: str = ""  # chooses the rules that say its cells
    is_sort: bool = False  # its values go before the rows' noun, as in "Italian restaurants"
    as_nouns: dict[str, str] = field(default_factory=dict)  # those that replace it, as "starter|starters"
    catch_alls: list[str] = field(default_factory=list)  # its values such as "Any phone"
    is_told: bool = False  # when nothing in particular is asked of a row
    points_to: str | None = None  # the table whose rows' names it holds
    counts: str | None = None  # the table whose rows it is the number of
    heard_as: list[str] | None = None  # the entities that it takes, where no grammar may hold its cells

    @property
    def has_parts(self) -> bool:
        return self.kind in NAMED_KINDS and self.kind != "code" and self.heard_as is None

    @property
    def indexed(self) -> bool:
        return not self.opening and self.kind not in ("list", "weekday", "phone", "contact", "flag")

    @property
    def said_kind(self) -> str:
        return self.form or self.kind

    @property
    def other_column(self) -> str | None:
        return self.column if self.column != self.slot else None

    @property
    def usual(self) -> list[float] | None:
        figures = [value for value in self.values if isinstance(value, int | float)]
        return [min(figures), max(figures)] if figures else None

    @property
    def takes(self) -> list[str]:
        if self.heard_as is not None:
            return self.heard_as
        if self.kind in FIGURES:
            measured = ["price"] if self.kind == "money" else [self.measure] if self.measure else []
            counted = not measured and all(value in range(100) for value in self.values)
            return [*measured, "amount", *["ordinal"] * counted]
        if self.kind in NAMED_KINDS:
            return [f"{self.slug}_name"]
        return {"time": ["time", "bare_clock"], "calendar": ["date"], "weekday": ["date"]}.get(
            _TYPES.get(self.kind, ""), []
        )

    @property
    def declaration(self) -> dict[str, Any]:
        """Its entry under `columns` in frames.yaml."""
        unit, header = notation().units.get(self.unit or ""), read_header(self.header)
        several = self.kind == "list" or (self.kind == "weekday" and any("," in days for days in self.values))
        entries = {
            "type": _TYPES.get(self.kind),
            "names_row": self.names_row,
            "unique": self.unique,
            "proper": self.proper,
            "person": self.person and self.names_row,
            "until": self.until,
            "words": self.words and f"{self.slug}_words",
            "takes": self.takes,
            "parts": self.has_parts and f"{self.slug}_part",
            "usual": self.usual,
            "size": unit and self.kind != "money" and unit.size,
            "joint": several or self.opening == "day",
            "wordy": not self.names_row and (self.person or self.kind == "text" or "address" in self.senses),
            "prose": self.kind == "text",
            "opening": self.opening,
            "holds": next((sense for sense in self.senses if sense in get_args(Holding)), None),
            "streets": self.has_parts and self.style == "address",
            "allergen": self.kind == "flag" and header.allergens and ("lacks" if header.denies else "has"),
            "optional": self.optional
            and self.kind != "flag"
            and (self.kind != "money" or not self.words.get(LOW)),
        }
        related = {"points_to": self.points_to, "counts": self.counts}
        return {key: value for key, value in entries.items() if value} | {
            key: value for key, value in related.items() if value is not None
        }

    def said(self, *roles: str) -> list[str]:
        return [phrase for role in roles for phrase in self.words.get(role, [])[:_EXAMPLE_WORDS]]


def quoted(name: str) -> str:
    """A name as SQL needs it written."""
    plain = re.fullmatch(r"[a-z_][a-z0-9_]*", name) and name not in _KEYWORDS
    return name if plain else f'"{name}"'


def slug_of(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall(r"[a-z0-9]+", letters))[:40].lstrip("0123456789_")


_KEYWORDS = {
    *sqlite.dialect().identifier_preparer.reserved_words,
    *postgresql.base.RESERVED_WORDS,
    *("returning", "nothing", "rowid", "first"),
}
