"""A transaction whose items are rows that the domain's search finds, each on a day of its own."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from propcache.api import cached_property

from callframe.db.query.builder import Inexpressible
from callframe.db.transactions import Booking, BookingRequest, Stock
from callframe.dialog.context.state import Context, Topic
from callframe.dialog.context.topics import values_of, without
from callframe.dialog.lookup.nights import small_hours
from callframe.dialog.lookup.searches import Searches, constants, date_fill, one_date
from callframe.dialog.spec import TransactionSpec
from callframe.dialog.transactions.plan import Obstacle, TransactionPlan
from callframe.slu.semantics.frames import SlotValue, by_slot
from callframe.turn import Row

MAX_DAYS_AHEAD = 366


@dataclass(frozen=True)
class _Item:
    second: bool
    fills: tuple[SlotValue, ...]
    day: date | None
    row: SlotValue | None  # the chosen one


class RowsPlan(TransactionPlan):
    def __init__(
        self, name: str, spec: TransactionSpec, searches: Searches, topic: Topic, context: Context
    ) -> None:
        super().__init__(name, spec, searches, topic, context)
        assert searches.spec.timetable
        self._timetable, self._identity = searches.spec.timetable, str(searches.spec.identity)
        self._start = next(iter(self._timetable.times.values()))
        self._price_slots = (*searches.spec.subject, *spec.priced_by)  # what a row and its price must fit
        self._as_one = any(fill in self._fills for fill in constants(spec.two_items))

    @property
    def goes_on(self) -> bool:
        """There is a second item and it is not the way back, so each is priced by itself."""
        return len(self._items) > 1 and self._searches.topics.pair.goes_on(self._fills)

    @cached_property
    def open_item(self) -> bool | None:
        """Whether the item to work on is the second. None when each has its day and its row."""
        return next((item.second for item in self._items if not (item.day and item.row)), None)

    @property
    def open_leg(self) -> bool | None:
        """The name by which the rules and wording of released domains read `open_item`."""
        return self.open_item

    @cached_property
    def lacks(self) -> str | None:
        """The slot to ask for next. It is the identity when a row has to be chosen."""
        for item in self._items:
            unknown = [slot for slot in self._searches.spec.subject if not values_of(item.fills, slot)]
            if unknown and not item.row:
                return self._own(unknown[0], item)
            if not item.day or not item.row:
                return self._identity if item.day else self._own(self._timetable.date, item)
        return self._first_lacking()

    @property
    def settled(self) -> Topic:
        """Turned to the item that is still open, and with its row if it has no rival."""
        topics, topic = self._searches.topics, replace(self._topic, second=bool(self.open_item))
        try:
            answers = self._searches.answers(topic) if self.lacks == self._identity else []
        except Inexpressible:
            return topic
        rows = next((answer.rows for answer in answers if answer.second == topic.second), ())
        if len(rows) != 1:
            return topic
        row = SlotValue(topics.row_slot(topic.second), self._identity, rows[0][self._identity])
        return replace(topic, fills=(*without(topic.fills, [topics.order_slot]), row))

    @cached_property
    def obstacle(self) -> Obstacle | None:
        if obstacle := self._wrong_quantity():
            return obstacle
        for item in self._items:
            day_slot, row_slot = self._own(self._timetable.date, item), self._own(self._identity, item)
            today = self._today(item)
            if item.day and not 0 <= (item.day - today).days <= MAX_DAYS_AHEAD:
                return Obstacle("past" if item.day < today else "too_far", day_slot, item.second)
            if item.day and self._items[0].day and item.day < self._items[0].day:
                return Obstacle("order", day_slot, item.second)
            if item.day and item.row and (reason := self._wrong_with_row(item)):
                to_blame = self._unpriced_choice(item, item.day, item.row) if reason == "no_price" else None
                return Obstacle(reason, to_blame or row_slot, item.second)
        return None

    @cached_property
    def order(self) -> BookingRequest:
        request, spec = self._request(), self._spec
        rows = [{**self._priced[item.second][0], "date": str(item.day)} for item in self._items]
        slots = by_slot(without(self._values(*self._price_slots, *spec.ask), [str(spec.holder)]))
        details: dict[str, Any] = {spec.listed_as: rows, "slots": slots}
        own = (*self._searches.spec.subject, *self._searches.topics.pair.slots, self._timetable.date)
        again = self._values(*dict.fromkeys([*own, *spec.one_item, *spec.two_items, *spec.ask]))
        details |= self._saved(without(again, [str(spec.holder)])) | (
            {"goes_on": True} if self.goes_on else {}
        )
        return replace(
            request,
            price=round(request.quantity * sum(float(row["price"]) for row in rows), 2),
            stock=tuple(stock for item in self._items for stock in self._stock(item)),
            details=details,
        )

    @property
    def requoted(self) -> bool:
        """The order has another price than the one that was given for one of its rows."""
        items, quotes = self.rows_of(self.order), self._context.quotes
        each = round((self.order.price or 0) / self.order.quantity, 2)
        return any(quotes.get(item[self._identity], each) not in (each, item["price"]) for item in items)

    @property
    def over_limit(self) -> bool:
        """The order costs more than the caller allowed for each item, or for both if asked for as one."""
        limits = values_of(self._fills, self._spec.limit or "")
        prices = [item["price"] for item in self.rows_of(self.order)]
        price = sum(prices) if self._as_one else max(prices)
        return any(fill.relation in ("is", "under", "at_most") and price > fill.value for fill in limits)

    def row(self, chosen: SlotValue) -> Row | None:
        """The row that a value of either item's identity names."""
        rows = self._searches.source.rows(str(self._spec.price), [replace(chosen, slot=self._identity)])
        return rows[0] if rows else None

    def has_begun(self, booking: Booking) -> bool:
        rows, has_started = self.rows_of(booking), self._searches.has_started
        return booking.done or any(has_started(row, date.fromisoformat(row["date"])) for row in rows)

    def request_of(self, booking: Booking) -> tuple[SlotValue, ...]:
        """Its rows and their days are in every record, though an earlier release kept no request."""
        pair, slot = self._searches.topics.pair, self._spec.quantity
        held = booking.details.get("slots", {})
        fills = constants({name: held[name] for name in self._spec.priced_by if name in held})
        fills += (SlotValue(slot, "number", booking.quantity),) if slot else ()
        for second, row in zip((False, True), self.rows_of(booking), strict=False):
            fills += (
                date_fill(pair.slot_of_item(self._timetable.date, second), date.fromisoformat(row["date"])),
                SlotValue(pair.slot_of_item(self._identity, second), self._identity, row[self._identity]),
            )
        return (*without(super().request_of(booking), (fill.slot for fill in fills)), *fills)

    @cached_property
    def _items(self) -> list[_Item]:
        pair = self._searches.topics.pair
        both = pair.has_second(self._fills) or self._as_one
        parts = [pair.first(self._fills), *([pair.second(self._fills)] if both else [])]
        return [
            _Item(bool(number), fills, self._day(fills), next(iter(values_of(fills, self._identity)), None))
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

    def _today(self, item: _Item) -> date:
        row = self.row(item.row) if item.row and self._searches.now.tzinfo else None
        return (
            self._searches.clocks.for_row(self._searches.now, row)
            if row
            else self._searches.now_for(item.fills)
        ).date()

    @cached_property
    def _priced(self) -> dict[bool, list[Row]]:
        return {
            item.second: self._prices(item, item.day, item.row)
            for item in self._items
            if item.day and item.row
        }

    @cached_property
    def _first_today(self) -> date:
        return self._today(self._items[0])

    def _prices(self, item: _Item, day: date, row: SlotValue) -> list[Row]:
        days = [other.day for other in self._items if other.day]
        fills = [row, date_fill(self._timetable.date, day)]
        fills += [fill for slot in self._price_slots for fill in values_of(item.fills, slot)]
        fills += constants(self._spec.one_item if len(self._items) == 1 or self.goes_on else {})
        last = days[-1] if len(days) == len(self._items) else None
        fills += self._searches.day_counts(self._first_today, days[0], last)
        return self._searches.source.rows(str(self._spec.price), fills)

    def _unpriced_choice(self, item: _Item, day: date, row: SlotValue) -> str | None:
        """A slot without whose value the row would have a price, such as a class that it lacks."""
        chosen = (slot for slot in self._spec.priced_by if slot not in self.assumed)
        for slot in chosen if not self._priced[item.second] else ():
            if self._prices(replace(item, fills=without(item.fills, [slot])), day, row):
                return slot
        return None

    def _wrong_with_row(self, item: _Item) -> str | None:
        rows = self._priced[item.second]
        if not rows or (self._spec.stock and not self._stock(item)):
            return "no_price"
        if item.day and self._searches.has_started(rows[0], item.day):
            return "past"
        first, earlier = self._items[0], self._priced.get(False)
        if item.second and first.day and item.day and earlier:
            start, end = (earlier[0][column] for column in self._timetable.times.values())
            if (item.day, rows[0][self._start]) <= (first.day + timedelta(end < start), end):
                return "order"
        return None

    def _stock(self, item: _Item) -> list[Stock]:
        rows = (
            self._searches.source.rows(self._spec.stock, [item.row]) if self._spec.stock and item.row else []
        )
        if not item.day or any(row["capacity"] is None for row in rows):
            return []
        return [
            Stock(str(row["item"]), str(item.day + timedelta(row["days_later"])), row["capacity"])
            for row in rows
        ]

    def _own(self, slot: str, item: _Item) -> str:
        return self._searches.topics.pair.slot_of_item(slot, item.second)
