"""What a call knows so far. It is immutable: keeping the old one takes a turn back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from callframe.db.transactions import Booking, Transaction, TransactionResult
from callframe.dialog.context.identification import ASKS_FACT, Identification
from callframe.slu.faq.entries import FaqEntry
from callframe.slu.identity.records import CallerRecord
from callframe.slu.semantics.dialog_state import Beliefs, SystemAct
from callframe.slu.semantics.frames import Frame, SlotValue, by_slot
from callframe.turn import Row

MAX_HISTORY = 20  # steps that "go back" can undo
ASKS_DEPARTMENT = "department"  # as `Context.asked`, and the slot in which a message keeps it
_OUTLAST_A_REPLY = (
    *(
        "topic",
        "history",
        "denied",
        "slow",
        "can_transfer",
        "caller_id",
        "unreached",
        "digits",
        "identity",
        "held",
        "caller",
    ),
    *("bookings_made", "bookings_not_found", "bookings", "unsure", "quotes"),
    *("waiting", "beside", "checked"),
)


@dataclass(frozen=True)
class Topic:
    """A request and its attribute-value pairs."""

    task: str | None = None
    fills: tuple[SlotValue, ...] = ()
    aside: tuple[SlotValue, ...] = ()  # those of a side question, which leaves the main ones alone
    left: str | None = None  # the task that a side question interrupted
    second: bool = False  # the talk is of the second item
    goal: str | None = None  # book, find, move or cancel
    replaces: str | None = None  # the code of the booking that is being changed
    more_to_cancel: int = 0  # after the one in hand, as in "cancel both"
    table: str | None = None  # whose rows are asked for, where there are several


@dataclass(frozen=True)
class KnownBooking:
    """One that the store has told this call of."""

    booking: Booking
    request: Topic | None  # as it stood at the yes, if this call made the booking


@dataclass(frozen=True)
class DigitCount:
    loose: int = 0  # said to no purpose since the last real request
    in_card: bool = False  # a card number seems to be under way


@dataclass(frozen=True)
class FaqOffer:
    entries: tuple[FaqEntry, ...]  # a yes gives the first one's answer, and a no offers the next
    asked: str | None = None  # these two are the context's own, set aside meanwhile
    offer: Transaction | None = None


@dataclass(frozen=True)
class Context:
    topic: Topic = field(default_factory=Topic)
    history: tuple[Topic, ...] = ()

    # What the last reply left open.
    last_reply: str = ""
    last_written: str = ""  # the same for the eye
    said: tuple[SystemAct, ...] = ()
    expected: str | None = None  # the slot asked for
    begun: str = field(default="", repr=False)  # the signs of its value so far, if it is coming in pieces
    asked: str | None = None  # the name of a yes-or-no question
    pending: tuple[Frame, ...] = ()  # what the caller was asked to confirm
    candidates: tuple[SlotValue, ...] = ()  # two values that the caller was asked to choose between
    listed: tuple[Row, ...] = field(default=(), repr=False)  # the rows that "the second one" counts in
    chosen_from: tuple[Row, ...] = field(default=(), repr=False)  # or these, once one is chosen
    shown: tuple[Row | None, ...] = field(default=(), repr=False)  # the table's rows that can be chosen
    next_row: int = 0  # where reading goes on from
    unread: bool = False  # rows are left after those
    row_spans: tuple[range, ...] = ()  # where in the last reply each listed row is, if they were read out
    interrupted: Row | None = field(default=None, repr=False)  # the row that the caller broke in on
    offer: Transaction | None = None  # what a yes would set off
    errand: Transaction | None = None  # for the store, once the turn is certain; wording reads this name
    faq: FaqOffer | None = None  # the question of the FAQ that the caller was offered
    faq_refused: tuple[FaqEntry, ...] = ()  # not offered again when the caller rewords
    last_turn: Literal["failed", "amended", "other"] = "other"  # what "never mind" would give up

    # A form and a side question each keep their place while the other has the floor.
    waiting: "Context | None" = field(default=None, repr=False)  # the form's
    beside: Topic = field(default_factory=Topic)  # the request that was in hand outside the form
    beside_rows: tuple[Row, ...] = field(default=(), repr=False)  # and its listed rows

    # How the call is going.
    denied: tuple[SlotValue, ...] = ()
    beliefs: Beliefs = field(default_factory=dict)
    failures: int = 0  # since the last progress
    silences: int = 0  # in a row; below zero when the caller asked for time
    slow: bool = False
    can_transfer: bool = True
    caller_id: str = field(default="", repr=False)
    department: str = ""  # that the call was last put through to
    unreached: tuple[str, ...] = ()  # the departments that a transfer has failed to reach
    bookings_made: int = 0
    bookings_not_found: int = 0
    bookings: tuple[KnownBooking, ...] = field(default=(), repr=False)  # the latest last
    unsure: Transaction | None = None  # it may or may not have gone through
    checked: tuple[tuple[Transaction, TransactionResult], ...] = field(default=(), repr=False)  # for the plan
    quotes: Mapping[object, float] = field(default_factory=dict)  # the price last given for each row
    digits: DigitCount = field(default_factory=DigitCount)
    identity: Identification = field(default_factory=Identification)
    held: "Context | None" = field(default=None, repr=False)  # as it stood, while they are asked for facts
    caller: CallerRecord | None = field(default=None, repr=False)  # once they are identified

    @property
    def offers_more(self) -> bool:
        """The last reply asked whether to read on."""
        return bool(self.next_row and self.unread and not self.expected)

    def heard_up_to(self, characters: int) -> "Context":
        """The caller broke in so far into the last reply."""
        rows = (row for row, span in zip(self.listed, self.row_spans, strict=False) if characters in span)
        return replace(self, interrupted=next(rows, self.interrupted))

    def after_other_words(self, reply: str) -> "Context":
        """Something else was said in place of the line's reply, so no question of the line's is open."""
        kept = {name: getattr(self, name) for name in _OUTLAST_A_REPLY}
        return Context(last_reply=reply, last_written=reply, **kept)

    def to_json(self) -> dict[str, Any]:
        state = by_slot(self.topic.aside) | by_slot(self.topic.fills)
        state = {
            slot: value for slot, value in state.items() if not slot.startswith("_")
        }  # a plan's own notes
        notes = {
            "task": self.topic.task,
            "goal": self.topic.goal,
            "rows_of": self.topic.table,
            "expected": self.identity.asking if self.expected == ASKS_FACT else self.expected,
            "pending": [frame.to_json() for frame in self.pending],
        }
        state |= {"caller": self.caller.first_cell} if self.caller else {}
        return state | {name: value for name, value in notes.items() if value}
