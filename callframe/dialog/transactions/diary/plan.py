"""A transaction whose item is a free time in a diary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from propcache.api import cached_property

from callframe.db.transactions import Booking, BookingRequest, StockLookup
from callframe.dialog.context.state import Context, Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.spec import TransactionSpec
from callframe.dialog.transactions.diary.offers import Offer, fitting_offer, nearest_offer
from callframe.dialog.transactions.diary.owners import DiaryOwners
from callframe.dialog.transactions.diary.times import Diary, Sold, as_datetime, moment_of, start_of
from callframe.dialog.transactions.diary.wish import (
    AFTER,
    BEFORE,
    CHEAPEST,
    CHOSEN,
    DATE,
    FORMER,
    OFFER,
    RANK,
    TIME,
    Wish,
    note,
    noted,
)
from callframe.dialog.transactions.plan import TransactionPlan
from callframe.domain.spans import Value
from callframe.slu.semantics.frames import Frame, SlotValue
from callframe.turn import Row

DAYS = "diary_days"  # the slot of sql.yaml that gets the days to look at, as `from` and `to`
REACHES = (2, 14, 90)  # days to each side of the wish, tried in turn before the whole diary
MANY_TIMES = 1500  # if none of so many fits a wish that has no date, the rest of the diary is not read


class DiaryPlan(TransactionPlan):
    def __init__(
        self, name: str, spec: TransactionSpec, searches: Searches, topic: Topic, context: Context
    ) -> None:
        super().__init__(name, spec, searches, topic, context)
        assert spec.diary
        self.diary, self.choices = spec.diary, [*spec.diary.within, *spec.diary.by]
        self._book = Diary(spec.diary, [fill.value for fill in self._values(*spec.diary.within)])
        in_hand = context.beside_rows if context.topic.task == spec.task else context.listed
        self._owners = DiaryOwners(searches, spec.diary.found_by, self._fills, in_hand)
        self._now, chosen = moment_of(searches.now), noted(topic.fills, CHOSEN)
        is_past = chosen and start_of(chosen) <= self._now
        self.row: Row | None = None if is_past else chosen
        self.offer: Offer | None = None if is_past else noted(topic.fills, OFFER)
        self.quantity: int = noted(self._fills, spec.quantity or "") or 1

    @cached_property
    def lacks(self) -> str | None:
        """It is the time while there are some to choose from."""
        first = [*self.diary.within, *filter(None, [self._spec.quantity])]
        if slot := next((slot for slot in first if len(values_of(self._fills, slot)) != 1), None):
            return slot
        if self.row:
            return self._first_lacking()
        wishes = (DATE, TIME, RANK, AFTER, BEFORE, FORMER, CHEAPEST)
        return DATE if slots_in(self._fills).isdisjoint(wishes) else TIME

    @cached_property
    def suggested(self) -> Row | None:
        """The row of the domain's search whose diary is put to a caller who has not said whose."""
        return self._owners.suggested() if self.lacks == self._owners.slot else None

    def meant(self, frame: Frame, heard: Mapping[str, Value]) -> Frame:
        if self.most == 1:  # the reply says so, and goes on
            alone = (replace(one, value=1) if one.slot == self._spec.quantity else one for one in frame.fills)
            frame = replace(frame, fills=tuple(alone))
        return self._owners.meant(frame, heard) if self._owners.slot in self.diary.within else frame

    @property
    def errand(self) -> StockLookup | None:
        return self._search if isinstance(self._search, StockLookup) else None

    @property
    def settled(self) -> Topic:
        if not isinstance(offer := self._search, Offer):
            return self._topic
        chosen = [note(CHOSEN, offer.rows[0])] if offer.how == "chosen" else []
        fills = (*without(self._topic.fills, [OFFER, CHOSEN]), note(OFFER, offer), *chosen)
        return replace(self._topic, fills=fills)

    @property
    def chosen(self) -> list[str]:
        return [CHOSEN, OFFER]

    @property
    def listed(self) -> list[Row]:
        return list(map(self._as_in_table, self.offer.rows if self.offer and not self.row else ()))

    @property
    def found(self) -> list[Row]:
        rows = [self.row] if self.row else [*self.offer.rows, *self.offer.others] if self.offer else []
        return list(map(self._as_in_table, rows))

    def ever_has(self, fills: Sequence[SlotValue]) -> bool:
        """Whether any time of the next weeks, free or not, is at the time of day among these values."""
        if not values_of(fills, TIME) or self.lacks in self.diary.within:
            return True
        today = self._searches.now.date()
        times = self._times(today, today + timedelta(REACHES[1]))
        wish = Wish(fills, (), times)
        return not times or any(not wish.time_gap(row) for row in times)

    @property
    def unnamed_service(self) -> str | None:
        """A choice of service about which the caller has said nothing."""
        return next((slot for slot in self.diary.services if slot not in slots_in(self._fills)), None)

    @property
    def prices(self) -> list[float | None]:
        return list({row.get("price") for row in self._priced})

    @property
    def is_by_party(self) -> bool:
        """A price is for the whole party, and not for each person."""
        return any(row.get("seats") for row in self._priced or ())

    @cached_property
    def _priced(self) -> Sequence[Row]:
        """The times that the caller has heard, or else those that fit the wish, taken or not."""
        if self.row or self.offer:
            return [self.row] if self.row else self.offer.rows if self.offer else ()
        if self.lacks in self.diary.within:
            return ()
        today = self._searches.now.date()
        days = Wish(self._fills, self.choices, ()).dates or [today, today + timedelta(REACHES[-1])]
        times = self._times(days[0], min(days[-1], days[0] + timedelta(REACHES[-1])))
        wish = Wish(self._fills, self.choices, times)
        return list(filter(wish.fits, times)) or list(filter(wish.has_choices, times))

    @cached_property
    def order(self) -> BookingRequest:
        assert self.row
        request, row, start = self._request(), self.row, as_datetime(self.row)
        told = {slot: row[slot] for slot in self.choices if row.get(slot)}
        held = row | {"left": self.quantity}  # a move to more places must look at the diary again
        again = (*self._values(*self.diary.within, *self._spec.collected), note(CHOSEN, held))
        again += tuple(SlotValue(slot, slot, row[slot]) for slot in self.diary.services if row.get(slot))
        details = request.details | self._saved(without(again, [str(self._spec.holder), *self.assumed]))
        details["slots"] = {
            slot: value for slot, value in details["slots"].items() if slot not in self.assumed
        }
        price = row.get("price")
        return replace(
            request,
            price=None if price is None else round(price * (1 if row.get("seats") else self.quantity), 2),
            stock=self._book.stock(row, self.quantity),
            details=details | {self._spec.listed_as: [{DATE: row["day"], TIME: f"{start:%H:%M}", **told}]},
            title=", ".join(map(str, told.values())),
            starts_at=start,
            ends_at=start + timedelta(minutes=row["minutes"]) if row.get("minutes") else None,
        )

    def is_new(self, earlier: Topic) -> bool:
        """The time has been chosen since."""
        return self.row is not None and self.row != noted(earlier.fills, CHOSEN)

    def has_begun(self, booking: Booking) -> bool:
        return start_of(noted(self.request_of(booking), CHOSEN)) <= self._now

    @cached_property
    def _search(self) -> Offer | StockLookup | None:
        """What to offer, or what the store must first say. A long diary is read only as far as needed."""
        if self.row or self.offer or self.lacks != TIME or self.obstacle:
            return None
        today, former = self._searches.now.date(), noted(self._fills, FORMER)
        end, wish = today + timedelta(self.diary.days_ahead), Wish(self._fills, self.choices, ())
        edge = wish.after or wish.before
        days = [
            min(max(day, today), end)
            for day in wish.dates or [date.fromisoformat(edge[0]) if edge else today]
        ]
        # The cheapest may be far off.
        reaches = REACHES[-1:] if wish.is_thrifty and not wish.dates else REACHES
        for reach in map(timedelta, (*reaches, self.diary.days_ahead)):
            first, last = max(days[0] - reach, today), min(days[-1] + reach, end)
            lookup = StockLookup(str(first), str(last + timedelta(1)), self._book.prefix)
            if (
                result := next((told for asked, told in self._context.checked if asked == lookup), None)
            ) is None:
                return lookup
            times = self._times(first, last)
            wish, room = (
                Wish(self._fills, self.choices, times),
                self._book.with_room(times, self._others(result.sold)),
            )
            free = [row for row in room if row["left"] >= self.quantity and start_of(row) > self._now]
            is_all = first == today and (last == end or bool(wish.before and free))
            offer = fitting_offer(wish, free, self.diary, former)
            if not offer and (wish.dates or is_all):
                offer = nearest_offer(wish, free, self.diary, former, is_all)
            elif (
                not offer
                and len(times) > MANY_TIMES
                and (near := nearest_offer(wish, free, self.diary, former, False))
            ):
                offer = replace(near, until=str(last))
            if offer:
                return offer
        return None

    def _times(self, first: date, last: date) -> list[Row]:
        fills = (*self._values(*self.diary.within), note(DAYS, {"from": str(first), "to": str(last)}))
        return self._book.times(self._searches.source.rows(self.diary.lookup, fills), first, last)

    def _others(self, sold: Sold) -> Sold:
        """What a booking holds is free to the caller who is moving it."""
        own = Counter[tuple[str, str]]()
        for booking in (known.booking for known in self._context.bookings):
            if booking.code == self._topic.replaces:
                saved = self.request_of(booking)
                book = Diary(self.diary, [noted(saved, slot) for slot in self.diary.within])
                stock = book.stock(noted(saved, CHOSEN), booking.quantity)
                own.update({(one.item, one.day): booking.quantity for one in stock})
        return Counter(sold) - own if own else sold

    def _as_in_table(self, row: Row) -> Row:
        clock = f"{as_datetime(row):%H:%M}"
        cells = row | {"clock": clock, "starts": f"{row['day']} {clock}"}
        headers = self.diary.headers or {DATE: "day", TIME: "clock", **{slot: slot for slot in self.choices}}
        return {header: cells.get(column) for header, column in headers.items()}
