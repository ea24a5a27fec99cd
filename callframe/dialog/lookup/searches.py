"""The look-ups that a topic calls for, at the time of the call."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from callframe.db.query.builder import IF_JOINED
from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import Topics, slots_in, values_of, without
from callframe.dialog.lookup.answers import Answer, DataSource
from callframe.dialog.lookup.clocks import LocalClocks, hhmm
from callframe.dialog.lookup.holidays import with_holidays
from callframe.dialog.lookup.nights import small_hours, with_days_apart, with_nights
from callframe.dialog.lookup.travel.kinds import travel_answers
from callframe.dialog.lookup.upcoming import from_now
from callframe.dialog.spec import DialogFile, TaskSpec
from callframe.slu.columns.guesses import Guesser
from callframe.slu.semantics.frames import SlotValue
from callframe.turn import Row


@dataclass(frozen=True)
class Searches:
    spec: DialogFile
    topics: Topics
    source: DataSource
    now: datetime  # on the line's clock
    clocks: LocalClocks
    guesser: Guesser | None = None

    def answers(self, topic: Topic, earlier: int = 0) -> list[Answer]:
        """One for each item, or none if no look-up fits. `earlier` counts the turn's other answers."""
        task, intent, found = self.topics.task(topic), topic.task or "", list[Answer]()
        timetable = self.spec.timetable
        if self.spec.form_at(topic.task):
            return found
        if task.travel and self.source.network:
            return travel_answers(self.source.network, self.source, task, intent, topic.fills)
        for second, item in self._items(topic):
            item = self.with_nights(item)
            fills = self._with_terms(self._still_ahead(self._once_chosen(item, task)), topic)
            if lookup := self.source.builder.lookup_for(intent, fills, topic.table):
                fills, number = self._from_now(lookup, fills), earlier + len(found)
                searched = with_days_apart(
                    fills, None if self.spec.identity in slots_in(fills) else timetable
                )
                query = self.source.query(lookup, searched, f"q{number + 1}_" if number else "")
                found.append(Answer(self.source, task, timetable, intent, fills, query, second))
        return found

    def with_nights(self, fills: tuple[SlotValue, ...]) -> tuple[SlotValue, ...]:
        timetable = self.spec.timetable
        return with_nights(
            fills, timetable.nights.items() if timetable else self.spec.nights, self.now_for(fills)
        )

    def meets(self, row: Answer, conditions: tuple[SlotValue, ...]) -> bool:
        """Whether the chosen row of this answer does."""
        fills = (*without(row.fills, slots_in(conditions)), *conditions)
        builder = self.source.builder
        lookup = builder.lookup_for(self.topics.default, fills, builder.rules.lookups[row.query.lookup].table)
        return bool(lookup and self.source.rows(lookup, with_days_apart(fills, self.spec.timetable)))

    def now_for(self, fills: Sequence[SlotValue]) -> datetime:
        """The time where this request's rows start."""
        return self.clocks.for_request(self.now, fills)

    def has_started(self, row: Row, day: date) -> bool:
        assert self.spec.timetable
        now, start = self.clocks.for_row(self.now, row), next(iter(self.spec.timetable.times.values()))
        return (day, row[start]) < (now.date(), hhmm(now))

    def _with_terms(self, fills: tuple[SlotValue, ...], topic: Topic) -> tuple[SlotValue, ...]:
        """Once the day is known, only prices that can be had. Of several days, the last allows most."""
        booking, timetable, pair = self.spec.on_rows, self.spec.timetable, self.topics.pair
        if not booking or not timetable or self.topics.task(topic).aside:
            return fills
        days = [fill.value.get("date") for fill in values_of(topic.fills, timetable.date)]
        today, terms = self.now_for(topic.fills).date(), list[SlotValue]()
        has_second = pair.has_second(topic.fills)
        if days and all(days) and (first := date.fromisoformat(max(days))) >= today:
            back = one_date(topic.fills, pair.second_slot(timetable.date))
            terms += self.day_counts(today, first, back if has_second and len(days) == 1 else None)
        if terms and topic.goal == "book" and not has_second:
            terms += without(constants(booking.one_item), slots_in(topic.fills))
        if topic.goal == "book":  # each item will have its own price, so two of them call for none here
            terms += [fill for fill in fills if fill in constants(booking.two_items)]
        return (
            *(fill for fill in fills if fill not in terms),
            *(replace(fill, kind=IF_JOINED) for fill in terms),
        )

    def _items(self, topic: Topic) -> list[tuple[bool, tuple[SlotValue, ...]]]:
        fills, pair, task = self.topics.active(topic), self.topics.pair, self.topics.task(topic)
        first = pair.first(fills)
        if task.aside or not (topic.second or pair.has_second(fills)):
            return [(False, first)]
        chosen = topic.second and self.topics.row_slot(True) in slots_in(fills)
        if task.both_items is not None and not pair.goes_on(fills) and not chosen:
            return [(False, without(first, task.both_items) + constants(task.both_items))]
        if topic.second:
            return [(True, pair.second(fills))]
        if topic.goal or self.spec.identity in slots_in(first):
            return [(False, first)]
        return [(False, first), (True, pair.second(fills))]

    def _from_now(self, lookup: str, fills: tuple[SlotValue, ...]) -> tuple[SlotValue, ...]:
        columns = self.source.columns_of(lookup)
        fills = with_holidays(fills, columns, self.now, self.spec.holidays)
        return from_now(fills, columns, self.now, lambda tried: bool(self.source.rows(lookup, tried)))

    def _once_chosen(self, fills: tuple[SlotValue, ...], task: TaskSpec) -> tuple[SlotValue, ...]:
        """The conditions that led to a row no longer count: it may have been only the nearest."""
        if self.spec.identity not in slots_in(fills):
            return fills
        kept = {self.spec.identity, *self.spec.subject, *self.spec.beside_identity, *task.passing}
        kept |= {fill.slot for fill in self.source.opening(fills).given}
        return tuple(fill for fill in fills if fill.slot in kept or fill.kind == "date")

    def _still_ahead(self, fills: tuple[SlotValue, ...]) -> tuple[SlotValue, ...]:
        """What has already started today is no answer."""
        timetable = self.spec.timetable
        if not timetable or not (day := one_date(fills, timetable.date)):
            return fills
        slot, until = timetable.not_before, small_hours(fills, timetable.date)
        if zones := self.clocks.by_zone(self.now, fills):
            if all(now.date() != day for now in zones.values()):
                return fills
            end = -1 if until is None else until
            return fills + tuple(
                SlotValue(slot, "zone", {"zone": zone, "from": hhmm(now) * (now.date() == day), "to": end})
                for zone, now in zones.items()
                if now.date() <= day
            )
        if day != self.now.date() or not (clock := hhmm(self.now)):
            return fills
        if until is not None:
            return (*fills, SlotValue(slot, "time", {"from": clock, "to": until}))
        return (*fills, SlotValue(slot, "number", clock, "at_least"))

    def day_counts(self, today: date, first: date, last: date | None) -> list[SlotValue]:
        """For a transaction whose SQL has a use for them. `last` is the last item's day, if known."""
        spec, counts = self.spec.on_rows, list[SlotValue]()
        if spec and spec.days_until:
            counts.append(SlotValue(spec.days_until, "number", (first - today).days))
        if spec and spec.span and last:
            span = {"days": (last - first).days, "first_weekday": first.isoweekday()}
            counts.append(SlotValue(spec.span, spec.span, span))
        return [fill for fill in counts if self.source.builder.rules.knows(fill.slot)]


def one_date(fills: tuple[SlotValue, ...], slot: str) -> date | None:
    """The slot's date, if it names exactly one."""
    days = values_of(fills, slot)
    return date.fromisoformat(days[0].value["date"]) if len(days) == 1 and "date" in days[0].value else None


def date_fill(slot: str, day: date) -> SlotValue:
    return SlotValue(slot, "date", {"date": day.isoformat(), "weekday": day.isoweekday()})


def constants(values: dict[str, str] | dict[str, str | int]) -> tuple[SlotValue, ...]:
    return tuple(SlotValue(slot, slot, value) for slot, value in values.items())
