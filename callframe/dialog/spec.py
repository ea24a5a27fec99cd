"""`dialog.yaml`: what each task needs, and the rules that choose what to do."""

from datetime import date
from functools import cached_property
from typing import Any, Literal

from pydantic import AliasChoices, Field, model_validator

from callframe.domain.files import Spec

BOOKING = "booking"  # the name of the transaction that is declared under this key


def _or_named(name: str, earlier: str, default: Any) -> Any:
    """A key that folders of an earlier release have under another name."""
    return Field(default=default, validation_alias=AliasChoices(name, earlier))


class Narrowing(Spec):
    column: str
    step: int | None = None  # groups a numeric column into bands of this width


class Guessable(Spec):
    column: str
    kind: str  # of its values, or `some` for a yes or no
    label: str
    values: int = 0  # how many it has
    separator: str | None = None  # each cell is a list
    catch_alls: list[str] = []  # values such as "Any phone", offered where the one given finds no rows


class TaskSpec(Spec):
    needs: list[str] = []  # asked for in this order
    enough: list[str] = []  # any of these makes the needs unnecessary
    aside: bool = False  # a side question: it neither uses nor changes the main request
    borrow: dict[str, list[str]] = {}  # for a missing slot, earlier slots that can stand in
    passing: list[str] = []  # slots that belong to this question and not to the next
    narrow: dict[str, Narrowing] = {}  # slots to ask for when there are many rows
    relax: list[str] = []  # slots to try without when there are none, in this order
    guess: dict[str, Guessable] = {}  # slots that unlisted words are linked to by meaning
    noun: str = ""  # for a row; a word that is as near to it as to any value is no guess
    name_parts: str | None = None  # the kind of some words of a row's name
    # Values that stand for a second item, in place of a look-up.
    both_items: dict[str, str] | None = _or_named("both_items", "both_legs", None)
    page: int | None = None
    travel: Literal["departure", "duration", "routes", "stops", "code", "frequency", "fare"] | None = (
        None  # from a transit feed
    )
    by_table: dict[str, "TaskSpec"] = {}  # in place of this one, where there are several tables


class SecondItem(Spec):
    """A second look-up that some slots ask for, such as the way back."""

    slots: dict[str, str]  # each with the slot that it stands for there
    swap: tuple[str, str]
    keep: list[str] = []  # slots that hold for both items


class TimeZones(Spec):
    lookup: str  # with the columns `place` and `zone`, an IANA name or empty for the line's own
    slot: str  # says where the rows start
    column: str  # a row's `place`


class Timetable(Spec):
    """For rows that start at a time of day, so that the line knows which are past."""

    date: str
    times: dict[str, str]  # time slots with their columns; the first is the start
    nights: dict[str, str] = {}  # time slots with the date slot whose day they can carry past midnight
    not_before: str  # a number slot that the engine fills with the time, when the date is today
    next: str  # the slot that asks for the next one from now
    zones: TimeZones | None = None  # without them, every row is on the line's clock


class HolidaySpec(Spec):
    """The days on which a table's usual days and hours give no yes or no."""

    country: str | None = None  # as the `holidays` library names it, such as GB or GB-SCT
    otherwise: str  # where the line's time zone has no country
    also: list[str] = []  # as MM-DD


class Costs(Spec):
    """In turns of the caller's time."""

    wrong: float = 25  # acting on a mishearing that the caller is not told of
    wrong_mentioned: float = 6  # the same, when the reply gives it away
    mention: float = 0.3
    confirm: float = 1
    choose: float = 1.2
    after_denial: float = 2
    ask_again: float = 2.6


class DiarySpec(Spec):
    name: str  # under which the store counts what is taken
    lookup: str  # its rows have `capacity`, and either `day` and `clock` or weekly `hours`
    within: list[str] = []  # slots that say whose diary it is; they are conditions of the look-up
    found_by: list[str] = []  # slots of the domain's search, with which a booking can find whose diary
    by: list[str] = []  # slots that choose among its rows, each a column of the look-up
    services: list[str] = []  # those of them in which one value will not do for another
    length: int = Field(default=30, ge=5)  # in minutes, of a time in weekly hours
    every: int | None = Field(default=None, ge=5)  # from one start to the next, if that is not the length
    closed: list[tuple[date, date]] = []
    days_ahead: int = Field(default=90, ge=1, le=3660)
    headers: dict[str, str] = {}  # the keys of a turn's `rows`, each with its column


class TransactionSpec(Spec):
    task: str  # its own frame, or for the plan `rows` the search that finds what to book
    plan: str = "form"  # a key of `plans.PLANS`
    ask: list[str] = []  # slots to collect, in this order
    holder: str | None = "name"  # the slot for the name
    reference: str | None = None  # the slot for the code, with which it can be found, moved and cancelled
    quantity: str | None = None
    most: int = 9
    defaults: dict[str, str | int] = {}
    verbatim: list[str] = []  # slots that take a whole turn, word for word
    carries: list[str] = []  # slots that are never asked for, and kept in the record if they have a value
    listed_as: str = "rows"  # the key of its items in a record's details
    # A misheard value costs little here, since all of them are read back.
    costs: Costs = Costs(wrong=5, wrong_mentioned=3.5, ask_again=2.85)

    diary: DiarySpec | None = None  # for the plan `slots`
    # For the plan `items`.
    items: str | None = None  # the slot, of the type `items`, that holds the order
    menu: str | None = None  # a look-up of all that can be ordered
    options: str | None = None  # one of what can go with it

    # For the plan `rows`.
    price: str | None = None  # a look-up whose first row is the item, with the column `price`
    stock: str | None = None  # a look-up with the columns `item`, `capacity` and `days_later`
    priced_by: list[str] = []  # slots that choose among prices
    limit: str | None = None  # the slot for the most that the caller would pay
    one_item: dict[str, str] = _or_named("one_item", "one_leg", {})  # values that mean no second item
    two_items: dict[str, str] = _or_named("two_items", "two_legs", {})  # values that call for one
    days_until: str | None = None  # a slot of sql.yaml that gets the days until the first item
    span: str | None = None  # one that gets `days` from the first item to the last, and `first_weekday`

    @property
    def is_form(self) -> bool:
        """It has a frame of its own, and no search behind it."""
        return self.plan != "rows"

    @property
    def collected(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [*self.ask, self.quantity, *self.defaults, self.holder])))

    @property
    def claim(self) -> list[str]:
        """The slots by which a caller finds a record."""
        return [self.reference, self.holder] if self.reference and self.holder else []


class DialogRule(Spec):
    name: str
    when: str = "true"
    do: list[str] = []
    act: str | None = None  # without one, the rules below are tried too
    say: str | None = None  # a phrase of wording.yaml; by default the one named like the rule
    asks: str | None = None  # names the yes-or-no question that the reply ends with
    expect: str | None = None  # the slot that the reply asks for, if no effect has named one
    rows: bool = False  # the turn's record holds the query and its rows
    start: str | None = None  # a transaction to begin, after the effects
    varies: bool = False  # a phrase named PHRASE_TRANSACTION is said in place of the usual one
    skip_to: str | None = None  # the rules between this one and that are not tried
    before: str | None = None  # the rule that this one is tried just before


class OwnTable(Spec):
    """A table of an identified caller's own rows."""

    column: str  # that names a row
    name: str | None = None  # of the only row, in the table of callers
    placed: str | None = None  # the column of the date by which one row is the latest
    done: str | None = None  # the slot of the date that an open row lacks
    total: str | None = None  # the slot of what a row came to
    tells: dict[str, list[str]] = {}  # the slots that answer each kind of question
    contents: tuple[str, str] | None = None  # the table of its lines, and their slot that names it


class DialogFile(Spec):
    tasks: dict[str, TaskSpec] = {}
    subject: list[str] = []  # slots that say what a request is about; new values start afresh
    identity: str | None = None  # the slot, and column, that names one row
    beside_identity: list[str] = []  # slots that can change while a row stays chosen
    passing: list[str] = []
    outdates: dict[str, list[str]] = {}  # for a slot, the earlier values that a new one of it ends
    numbered_by: list[str] = []  # columns whose number picks a row that was read out: "the seven fifteen"
    second_item: SecondItem | None = _or_named("second_item", "second_leg", None)
    timetable: Timetable | None = None
    holidays: HolidaySpec | None = None
    nights: list[tuple[str, str]] = []  # `timetable.nights` as pairs, where there is no timetable
    booking: TransactionSpec | None = None  # a transaction whose rules and phrases are all the domain's own
    booking_defaults: dict[str, str] = {}  # for the keys that `booking` leaves out
    transactions: dict[str, TransactionSpec] = {}
    own_rows: dict[str, OwnTable] = {}
    keypad: dict[str, int | Literal["any"]] = {}  # how many keys answer a slot; otherwise one
    keypad_alone: int | Literal["any"] = 1  # and how many are taken when no slot was asked for
    page: int = 3  # rows read out at a time
    many: int = 6  # more rows than this are narrowed before any is read
    patience: int = 4  # failures in a row before the line hands over
    mask_cards: bool = True  # a domain that takes long numbers from callers turns this off
    costs: Costs = Costs()
    rules: list[DialogRule]

    @model_validator(mode="before")
    @classmethod
    def _with_booking(cls, given: Any) -> Any:
        booking, others = given.get(BOOKING), given.get("transactions", {})
        defaults = given.get("booking_defaults")
        if not all(isinstance(part, dict) for part in (booking, others, defaults)):
            return given
        return given | {BOOKING: defaults | booking, "transactions": others | {BOOKING: defaults | booking}}

    @cached_property
    def on_rows(self) -> TransactionSpec | None:
        """The transaction that books what the domain's own search finds."""
        return next((spec for spec in self.transactions.values() if not spec.is_form), None)

    def form_at(self, task: str | None) -> str | None:
        """The name of the transaction that has this frame to itself."""
        return next(
            (name for name, one in self.transactions.items() if one.is_form and one.task == task), None
        )

    def transaction_at(self, task: str | None) -> str | None:
        on_rows = (name for name, spec in self.transactions.items() if not spec.is_form)
        return self.form_at(task) or next(on_rows, None)
