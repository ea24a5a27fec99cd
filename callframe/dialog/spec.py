"""`dialog.yaml`: what each task needs, and the rules that choose what to do."""

from typing import Literal

from callframe.domain.files import Spec


class Narrowing(Spec):
    column: str
    step: int | None = None  # groups a numeric column into bands of this width


class Guessable(Spec):
    column: str
    kind: str  # of its values, or `some` for a yes or no
    label: str
    values: int = 0  # how many it has
    separator: str | None = None  # each cell is a list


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
    both_legs: dict[str, str] | None = None  # values that stand for a second leg, in place of a look-up
    page: int | None = None


class SecondLeg(Spec):
    """A second look-up that some slots ask for, such as the way back."""

    slots: dict[str, str]  # each with the slot that it stands for there
    swap: tuple[str, str]
    keep: list[str] = []  # slots that hold for both legs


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


class Costs(Spec):
    """In turns of the caller's time."""

    wrong: float = 25  # acting on a mishearing that the caller is not told of
    wrong_mentioned: float = 6  # the same, when the reply gives it away
    mention: float = 0.3
    confirm: float = 1
    choose: float = 1.2
    after_denial: float = 2
    ask_again: float = 2.6


class BookingSpec(Spec):
    task: str  # the search that finds what to book
    holder: str  # the slot for the name
    reference: str  # the slot for the code
    quantity: str
    most: int = 9
    defaults: dict[str, str | int] = {}
    priced_by: list[str] = []  # slots that choose among prices
    limit: str | None = None  # the slot for the most that the caller would pay
    one_leg: dict[str, str] = {}  # values that the price look-up gets when there is no second leg
    two_legs: dict[str, str] = {}  # values that call for a second leg
    price: str  # a look-up whose first row has the column `price`
    stock: str  # a look-up with the columns `item`, `capacity` and `days_later`
    # A misheard value costs little here, since all of them are read back.
    costs: Costs = Costs(wrong=5, wrong_mentioned=3.5, ask_again=2.85)


class DialogRule(Spec):
    name: str
    when: str = "true"
    do: list[str] = []
    act: str | None = None  # without one, the rules below are tried too
    say: str | None = None  # a phrase of wording.yaml; by default the one named like the rule
    asks: str | None = None  # names the yes-or-no question that the reply ends with
    expect: str | None = None  # the slot that the reply asks for, if no effect has named one
    rows: bool = False  # the turn's record holds the query and its rows
    before: str | None = None  # the rule that this one is tried just before


class DialogFile(Spec):
    tasks: dict[str, TaskSpec] = {}
    subject: list[str] = []  # slots that say what a request is about; new values start afresh
    identity: str | None = None  # the slot, and column, that names one row
    beside_identity: list[str] = []  # slots that can change while a row stays chosen
    passing: list[str] = []
    numbered_by: list[str] = []  # columns whose number picks a row that was read out: "the seven fifteen"
    second_leg: SecondLeg | None = None
    timetable: Timetable | None = None
    nights: list[tuple[str, str]] = []  # `timetable.nights` as pairs, where there is no timetable
    booking: BookingSpec | None = None
    keypad: dict[str, int | Literal["any"]] = {}  # how many keys answer a slot; otherwise one
    page: int = 3  # rows read out at a time
    many: int = 6  # more rows than this are narrowed before any is read
    patience: int = 4  # failures in a row before the line hands over
    mask_cards: bool = True  # a domain that takes long numbers from callers turns this off
    costs: Costs = Costs()
    rules: list[DialogRule]
