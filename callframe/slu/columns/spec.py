"""A slot under `columns` in `frames.yaml`, and the names that it shares with the grammars."""

from typing import Final, Literal

from callframe.slu.semantics.slots import Slot

# Slots that every domain with columns has.
HOLIDAY = "holiday"  # marks a day of opening hours that the caller named as a holiday
QUESTION_SLOTS = ("asked", "counted", "extreme", "top", "either", "checked", "after")
ASKED, COUNTED, EXTREME, TOP, EITHER, CHECKED, AFTER = QUESTION_SLOTS  # AFTER: the moment before "the next"
ALL_ROWS = "*"  # what is counted, unless it is a column's values
SUMMARY = "summary"  # the kind of what is counted, as {figure, of, times, by, end}: see summaries.py
COUNT, SUM, AVERAGE, RANGE = "count", "sum", "average", "range"  # its figures
NTH = "nth"  # the kind of a `top` that wants only that one: "the second cheapest"
APIECE = "apiece"  # the kind of a `top` that wants the best row for each value of a column
STOCK, TAGS, CAPACITY = "stock", "tags", "capacity"  # what a column holds
DAY, START = "day", "start"  # or else the day on which its row takes place, or the first of several
Holding = Literal["stock", "tags", "capacity", "day", "start"]
SOME = "some"  # the kind of "with allergens": any value at all
FROM_NOW = "at_least"  # the relation of an extreme that counts from the time of the call: "the next"
NOW = "now"  # a cue, and the value of "open now", which the dialog reads off its clock
SHUT_DOWN = "shut_down"  # a cue, and the value of "closed for repairs"
STANDING = "standing:"  # the meaning under which a span says how firmly it is a name
PURPOSE: Final = "purpose"  # the standing of the sofa in "pillows for my sofa"
CHOSEN = "chosen"  # the kind of a relative's row that an earlier answer was about
ROW = "row"  # the kind of "cheaper than the latte": the value that a named row has

AMOUNT, ORDINAL, BARE_CLOCK = "amount", "ordinal", "bare_clock"  # entities that say least of their column
FIGURES = (AMOUNT, BARE_CLOCK, "digit_word")  # a long number may be several spans of these
PRICE = "price"  # what "under twenty" is likeliest to be about
MAX_PLAIN_COUNT = 99  # a larger number that is some row's code is taken for it

# What a column's cue may have as its value.
NAME, LIKE, VERB, MARKER, ASK = "name", "like", "verb", "marker", "ask"
LOW, HIGH, LEAST, MOST, UNDER, OVER, NEXT = "low", "high", "least", "most", "under", "over", "next"
NONE, FITS, PER = "none", "fits", "per"


class ColumnSlot(Slot):
    type: Literal["name", "number", "flag", "time", "calendar", "weekday"] = "name"
    words: str | None = None  # the cue that holds its words
    takes: list[str] = []  # the entities that give its values, the most telling first
    parts: str | None = None  # the entity for some words of a value
    names_row: bool = False
    unique: bool = False  # no two rows have the same name
    proper: bool = False  # its values are proper names, whose words say little of what a row is
    person: bool = False  # its values are people's names
    until: str | None = None  # the column of the last day, where this one holds the first
    wordy: bool = False  # a word of one of its values says less than a word of a row's name
    prose: bool = False  # its words may well be ones that a caller uses in passing
    optional: bool = False  # some rows have nothing here, so "with" and "without" it mean something
    opening: Literal["at", "day", "opens", "closes"] | None = None  # what it asks of a row's opening hours
    holds: Holding | None = None  # of a stock or a capacity, more will do
    streets: bool = False  # its values are street addresses
    allergen: Literal["has", "lacks"] | None = None  # what a yes means, under "Nuts" or "Nut free"
    usual: tuple[float, float] | None = None  # its range, which tells what a bare number is about
    size: float | None = None  # of its unit, in the units that its entity's `size` is given in
    table: str | None = None  # where there are several
    key: str | None = None  # in a row, where another table's column has taken that name for its slot
    points_to: str | None = None  # the table whose rows' names it holds
    counts: str | None = None  # the table whose rows it is the number of

    @property
    def hours(self) -> bool:
        return self.opening == "at"

    @property
    def ordered(self) -> bool:
        return self.type in ("number", "time", "calendar")

    @property
    def is_sort(self) -> bool:
        """It says what kind of thing a row is."""
        return self.type == "flag" or (self.type == "name" and bool(self.takes) and not self.proper)

    @property
    def concepts(self) -> list[str]:
        return [name for name in (self.words, *self.takes, self.parts) if name]
