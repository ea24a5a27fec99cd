"""How far a booking has got: what it still lacks, what stands in its way, and its price."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from propcache.api import cached_property

from callframe.db.transactions import BookingLookup, BookingRequest, Stock
from callframe.dialog.context.state import Context, Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.nights import small_hours
from callframe.dialog.lookup.searches import Searches, constants, date_fill, one_date, price_conditions
from callframe.dialog.spec import BookingSpec, Timetable
from callframe.slu.semantics.frames import SlotValue, by_slot
from callframe.turn import Row

MAX_DAYS_AHEAD = 366


@dataclass(frozen=True)
class _Leg:
    second: bool
    fills: tuple[SlotValue, ...]
    day: date | None
    row: SlotValue | None  # the chosen one


@dataclass(frozen=True)
class Obstacle:
    reason: str  # past, too_far, order, quantity or no_price
    slot: str  # what has to be given again
    second: bool = False


class BookingPlan:
    """Rules and wording see its public attributes as `call.plan`."""

    def __init__(
        self, spec: BookingSpec, timetable: Timetable, searches: Searches, topic: Topic, context: Context
    ) -> None:
        self._spec, self._timetable, self._searches = spec, timetable, searches
        self._topic, self._context = topic, context
        self._identity = str(searches.spec.identity)
        self._start = next(iter(timetable.times.values()))
        self._price_slots = (*searches.spec.subject, *spec.priced_by)  # what a row and its price must fit
        given = slots_in(fill for slot in spec.defaults for fill in values_of(topic.fills, slot))
        self.assumed = [slot for slot in spec.defaults if slot not in given]
        self._fills = topic.fills + constants({slot: spec.defaults[slot] for slot in self.assumed})
        self._as_one = any(fill in self._fills for fill in constants(spec.two_legs))  # as in "a round trip"
        self.most = spec.most

    @property
    def goes_on(self) -> bool:
        """There is a second leg and it is not the way back, so each is priced by itself."""
        return len(self._legs) > 1 and self._searches.topics.legs.goes_on(self._fills)

    @cached_property
    def open_leg(self) -> bool | None:
        """Whether the leg to work on is the second. None when each has its day and its row."""
        return next((leg.second for leg in self._legs if not (leg.day and leg.row)), None)

    @cached_property
    def lacks(self) -> str | None:
        """The slot to ask for next. It is the identity when a row has to be chosen."""
        for leg in self._legs:
            unknown = [slot for slot in self._searches.spec.subject if not values_of(leg.fills, slot)]
            if unknown and not leg.row:
                return self._own(unknown[0], leg)
            if not leg.day or not leg.row:
                return self._identity if leg.day else self._own(self._timetable.date, leg)
        single = (self._spec.quantity, *self._spec.defaults, self._spec.holder)
        return next((slot for slot in single if len(values_of(self._fills, slot)) != 1), None)

    @cached_property
    def obstacle(self) -> Obstacle | None:
        if not all(1 <= fill.value <= self.most for fill in values_of(self._fills, self._spec.quantity)):
            return Obstacle("quantity", self._spec.quantity)
        for leg in self._legs:
            day_slot, row_slot = self._own(self._timetable.date, leg), self._own(self._identity, leg)
            today = self._today(leg)
            if leg.day and not 0 <= (leg.day - today).days <= MAX_DAYS_AHEAD:
                return Obstacle("past" if leg.day < today else "too_far", day_slot, leg.second)
            if leg.day and self._legs[0].day and leg.day < self._legs[0].day:
                return Obstacle("order", day_slot, leg.second)
            if leg.day and leg.row and (reason := self._wrong_with_row(leg)):
                to_blame = self._unpriced_choice(leg, leg.day, leg.row) if reason == "no_price" else None
                return Obstacle(reason, to_blame or row_slot, leg.second)
        return None

    @cached_property
    def order(self) -> BookingRequest:
        """Only when nothing is lacking and nothing stands in the way."""
        quantity = int(values_of(self._fills, self._spec.quantity)[0].value)
        legs = [{**self._priced[leg.second][0], "date": str(leg.day)} for leg in self._legs]
        chosen = tuple(fill for slot in self._price_slots for fill in values_of(self._fills, slot))
        return BookingRequest(
            self._context.bookings_made,
            values_of(self._fills, self._spec.holder)[0].value,
            quantity,
            round(quantity * sum(float(leg["price"]) for leg in legs), 2),
            tuple(stock for leg in self._legs for stock in self._stock(leg)),
            {"legs": legs, "slots": by_slot(chosen)} | ({"goes_on": True} if self.goes_on else {}),
            self._topic.replaces,
        )

    @property
    def requoted(self) -> bool:
        """The order has another price than the one that was given for one of its rows."""
        legs, quotes = self.order.details["legs"], self._context.quotes
        each = round(self.order.price / self.order.quantity, 2)
        return any(quotes.get(leg[self._identity], each) not in (each, leg["price"]) for leg in legs)

    @property
    def over_limit(self) -> bool:
        """The order costs more than the caller allowed for each leg, or for both if asked for as one."""
        limits = values_of(self._fills, self._spec.limit or "")
        prices = [leg["price"] for leg in self.order.details["legs"]]
        price = sum(prices) if self._as_one else max(prices)
        return any(fill.relation in ("is", "under", "at_most") and price > fill.value for fill in limits)

    def row(self, chosen: SlotValue) -> Row | None:
        """The row that a value of either leg's identity names."""
        rows = self._searches.source.rows(self._spec.price, [replace(chosen, slot=self._identity)])
        return rows[0] if rows else None

    @property
    def claim_lacks(self) -> str | None:
        slots = (self._spec.reference, self._spec.holder)
        return next((slot for slot in slots if not values_of(self._topic.fills, slot)), None)

    @property
    def claim(self) -> BookingLookup:
        code, holder = (
            values_of(self._fills, slot)[0].value for slot in (self._spec.reference, self._spec.holder)
        )
        return BookingLookup(str(code), holder)

    @cached_property
    def _legs(self) -> list[_Leg]:
        legs = self._searches.topics.legs
        both = legs.has_second(self._fills) or self._as_one
        parts = [legs.first(self._fills), *([legs.second(self._fills)] if both else [])]
        return [
            _Leg(bool(number), fills, self._day(fills), next(iter(values_of(fills, self._identity)), None))
            for number, fills in enumerate(parts)
        ]

    def _day(self, fills: tuple[SlotValue, ...]) -> date | None:
        """A row of Friday night that starts after midnight is booked for Saturday."""
        day, chosen = one_date(fills, self._timetable.date), values_of(fills, self._identity)
        until = small_hours(self._searches.with_nights(fills), self._timetable.date)
        if day is None or until is None or not chosen:
            return day
        row = self.row(chosen[0])
        return day + timedelta(row is not None and row[self._start] <= until)

    def _today(self, leg: _Leg) -> date:
        row = self.row(leg.row) if leg.row and self._searches.now.tzinfo else None
        return (
            self._searches.clocks.for_row(self._searches.now, row)
            if row
            else self._searches.now_for(leg.fills)
        ).date()

    @cached_property
    def _priced(self) -> dict[bool, list[Row]]:
        return {leg.second: self._prices(leg, leg.day, leg.row) for leg in self._legs if leg.day and leg.row}

    @cached_property
    def _first_today(self) -> date:
        return self._today(self._legs[0])

    def _prices(self, leg: _Leg, day: date, row: SlotValue) -> list[Row]:
        """The look-up also gets `days_ahead` and `stay`, which a price's conditions may depend on."""
        days = [other.day for other in self._legs if other.day]
        fills = [row, date_fill(self._timetable.date, day)]
        fills += [fill for slot in self._price_slots for fill in values_of(leg.fills, slot)]
        fills += constants(self._spec.one_leg if len(self._legs) == 1 or self.goes_on else {})
        last = days[-1] if len(days) == len(self._legs) else None
        fills += price_conditions(self._first_today, days[0], last)
        return self._searches.source.rows(self._spec.price, fills)

    def _unpriced_choice(self, leg: _Leg, day: date, row: SlotValue) -> str | None:
        """A slot without whose value the row would have a price, such as a class that it lacks."""
        chosen = (slot for slot in self._spec.priced_by if slot not in self.assumed)
        for slot in chosen if not self._priced[leg.second] else ():
            if self._prices(replace(leg, fills=without(leg.fills, [slot])), day, row):
                return slot
        return None

    def _wrong_with_row(self, leg: _Leg) -> str | None:
        rows = self._priced[leg.second]
        if not rows or not self._stock(leg):
            return "no_price"
        if leg.day and self._searches.has_started(rows[0], leg.day):
            return "past"
        first, outbound = self._legs[0], self._priced.get(False)
        if leg.second and first.day and leg.day and outbound:
            start, end = (outbound[0][column] for column in self._timetable.times.values())
            if (leg.day, rows[0][self._start]) <= (first.day + timedelta(end < start), end):
                return "order"
        return None

    def _stock(self, leg: _Leg) -> list[Stock]:
        rows = self._searches.source.rows(self._spec.stock, [leg.row]) if leg.row else []
        if not leg.day or any(row["capacity"] is None for row in rows):
            return []
        return [
            Stock(str(row["item"]), str(leg.day + timedelta(row["days_later"])), row["capacity"])
            for row in rows
        ]

    def _own(self, slot: str, leg: _Leg) -> str:
        return self._searches.topics.legs.slot_of_leg(slot, leg.second)
