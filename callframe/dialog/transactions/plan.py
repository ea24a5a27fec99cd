"""How far a transaction has got: what it still lacks, what stands in its way, and what a yes would send."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from propcache.api import cached_property

from callframe.db.transactions import Booking, BookingLookup, BookingRequest, Transaction
from callframe.dialog.context.state import Context, Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.searches import Searches, constants
from callframe.dialog.spec import TransactionSpec
from callframe.domain.spans import Value
from callframe.slu.semantics.frames import Frame, SlotValue, by_slot
from callframe.turn import Row

FIRST_WORDS = "first_words"  # the turn that asked for a form, where it said more than that
PHONE, EMAIL, MESSAGE = "phone", "email", "text"  # slots
SKIPPED = ""  # the value of a slot that the caller has none for


@dataclass(frozen=True)
class Obstacle:
    reason: str  # such as past or quantity
    slot: str  # what has to be given again
    second: bool = False


class TransactionPlan:
    """A form: one value for each slot. Rules and wording see the public attributes as `call.plan`.

    A subclass adds items, a price or stock. It does no I/O, but can read rows from `searches.source`.
    """

    def __init__(
        self, name: str, spec: TransactionSpec, searches: Searches, topic: Topic, context: Context
    ) -> None:
        self._name, self._spec, self._searches = name, spec, searches
        self._topic, self._context = topic, context
        given = slots_in(fill for slot in spec.defaults for fill in values_of(topic.fills, slot))
        self.assumed = [slot for slot in spec.defaults if slot not in given]
        self._fills = topic.fills + constants({slot: spec.defaults[slot] for slot in self.assumed})
        self.most = spec.most

    @cached_property
    def lacks(self) -> str | None:
        """The slot to ask for next."""
        return self._first_lacking()

    @cached_property
    def obstacle(self) -> Obstacle | None:
        return self._wrong_quantity()

    def can_skip(self, slot: str) -> bool:
        """A form needs its phone number unless it has a message to pass on, or an email address to try."""
        return slot != PHONE or not {EMAIL, MESSAGE}.isdisjoint(self._spec.ask)

    def meant(self, frame: Frame, heard: Mapping[str, Value]) -> Frame:
        """A turn's frame, with the values that it stands for given the request so far."""
        return frame

    @property
    def errand(self) -> Transaction | None:
        """What the store must answer before the plan can go on. The answer comes in `context.checked`."""
        return None

    @property
    def settled(self) -> Topic:
        """The request, with whatever has no rival filled in."""
        return self._topic

    @property
    def chosen(self) -> list[str]:
        """The slots to give again when what they chose has sold out."""
        return []

    @property
    def listed(self) -> list[Row]:
        """The rows that the caller can choose from, for a screen."""
        return []

    @property
    def found(self) -> list[Row]:
        """Those and any others that fit, or else the chosen one, for the turn's record."""
        return self.listed

    @cached_property
    def order(self) -> BookingRequest:
        """Only when nothing is lacking and nothing stands in the way."""
        return self._request()

    @property
    def claim_lacks(self) -> str | None:
        return next((slot for slot in self._spec.claim if not values_of(self._topic.fills, slot)), None)

    @property
    def claim(self) -> BookingLookup:
        code, holder = (values_of(self._fills, slot)[0].value for slot in self._spec.claim)
        return BookingLookup(str(code), holder, kind=self._name)

    def has_begun(self, booking: Booking) -> bool:
        """It is too late to move or cancel it."""
        return booking.done

    def rows_of(self, booking: Booking | BookingRequest) -> list[Row]:
        return list(booking.details.get(self._spec.listed_as, ()))

    def request_of(self, booking: Booking) -> tuple[SlotValue, ...]:
        """The values that a move starts from."""
        return tuple(SlotValue(*saved) for saved in booking.details.get("request", ()))

    def _first_lacking(self) -> str | None:
        return next((slot for slot in self._spec.collected if len(values_of(self._fills, slot)) != 1), None)

    def _wrong_quantity(self) -> Obstacle | None:
        slot = self._spec.quantity or ""
        fits = all(1 <= fill.value <= self.most for fill in values_of(self._fills, slot))
        return None if fits else Obstacle("quantity", slot)

    def _values(self, *slots: str) -> tuple[SlotValue, ...]:
        return tuple(fill for slot in slots for fill in values_of(self._fills, slot))

    def _request(self) -> BookingRequest:
        spec = self._spec
        values = without(self._values(*spec.collected, *spec.carries, FIRST_WORDS), [spec.holder or ""])
        return BookingRequest(
            serial=self._context.bookings_made,
            holder=self._values(spec.holder)[0].value if spec.holder else "",
            quantity=int(self._values(spec.quantity)[0].value) if spec.quantity else 1,
            price=None,
            stock=(),
            details={"slots": by_slot(tuple(fill for fill in values if fill.value != SKIPPED))}
            | self._saved(values),
            replaces=self._topic.replaces,
            kind=self._name,
            has_code=bool(spec.reference),
        )

    def _saved(self, fills: tuple[SlotValue, ...]) -> dict[str, Any]:
        """For `request_of`, where a later call can find the record."""
        plain = [[fill.slot, fill.kind, fill.value] for fill in fills if fill.relation == "is"]
        return {"request": plain} if self._spec.reference else {}
