"""The look-ups that a topic calls for, at the time of the call."""

from dataclasses import dataclass
from datetime import date, datetime

from callframe.dialog.answers import Answer, Source
from callframe.dialog.context import Topic
from callframe.dialog.nights import small_hours, with_days_apart, with_nights
from callframe.dialog.spec import DialogFile, Task
from callframe.dialog.topics import Topics, slots_in, values_of, without
from callframe.slu.frames import Fill


@dataclass(frozen=True)
class Searches:
    spec: DialogFile
    topics: Topics
    source: Source
    now: datetime

    def answers(self, topic: Topic, earlier: int = 0) -> list[Answer]:
        """One for each leg in hand, or none if no look-up fits. `earlier` counts the turn's other answers."""
        task, intent, found = self.topics.task(topic), topic.task or "", list[Answer]()
        timetable = self.spec.timetable
        for second, leg in self._legs(topic):
            leg = self.with_nights(leg)
            fills = self._still_ahead(self._once_chosen(leg, task))
            if lookup := self.source.builder.lookup_for(intent, fills):
                number = earlier + len(found)
                searched = (
                    fills if self.spec.identity in slots_in(fills) else with_days_apart(fills, timetable)
                )
                query = self.source.query(lookup, searched, f"q{number + 1}_" if number else "")
                found.append(Answer(self.source, task, timetable, intent, fills, query, second))
        return found

    def with_nights(self, fills: tuple[Fill, ...]) -> tuple[Fill, ...]:
        timetable = self.spec.timetable
        return with_nights(fills, timetable.nights.items() if timetable else self.spec.nights, self.now)

    def meets(self, row: Answer, conditions: tuple[Fill, ...]) -> bool:
        """Whether the chosen row of this answer does."""
        fills = (*without(row.fills, slots_in(conditions)), *conditions)
        lookup = self.source.builder.lookup_for(self.topics.default, fills)
        return bool(lookup and self.source.rows(lookup, with_days_apart(fills, self.spec.timetable)))

    @property
    def clock(self) -> int:
        return self.now.hour * 100 + self.now.minute

    def _legs(self, topic: Topic) -> list[tuple[bool, tuple[Fill, ...]]]:
        fills, legs, task = self.topics.active(topic), self.topics.legs, self.topics.task(topic)
        first = legs.first(fills)
        if task.aside or not (topic.second or legs.has_second(fills)):
            return [(False, first)]
        chosen = topic.second and legs.second_slot(str(self.spec.identity)) in slots_in(fills)
        if task.both_legs is not None and legs.comes_back(fills) and not chosen:
            return [(False, without(first, task.both_legs) + constants(task.both_legs))]
        if topic.second:
            return [(True, legs.second(fills))]
        if topic.goal or self.spec.identity in slots_in(first):
            return [(False, first)]
        return [(False, first), (True, legs.second(fills))]

    def _once_chosen(self, fills: tuple[Fill, ...], task: Task) -> tuple[Fill, ...]:
        """The conditions that led to a row no longer count: it may have been only the nearest."""
        if self.spec.identity not in slots_in(fills):
            return fills
        kept = {self.spec.identity, *self.spec.subject, *self.spec.beside_identity, *task.passing}
        return tuple(fill for fill in fills if fill.slot in kept or fill.kind == "date")

    def _still_ahead(self, fills: tuple[Fill, ...]) -> tuple[Fill, ...]:
        """What has already started today is no answer."""
        timetable = self.spec.timetable
        if timetable and self.clock and one_date(fills, timetable.date) == self.now.date():
            until = small_hours(fills, timetable.date)
            if until is not None:
                return (*fills, Fill(timetable.not_before, "time", {"from": self.clock, "to": until}))
            return (*fills, Fill(timetable.not_before, "number", self.clock, "at_least"))
        return fills


def one_date(fills: tuple[Fill, ...], slot: str) -> date | None:
    """The slot's date, if it names exactly one."""
    days = values_of(fills, slot)
    return date.fromisoformat(days[0].value["date"]) if len(days) == 1 and "date" in days[0].value else None


def date_fill(slot: str, day: date) -> Fill:
    return Fill(slot, "date", {"date": day.isoformat(), "weekday": day.isoweekday()})


def constants(values: dict[str, str] | dict[str, str | int]) -> tuple[Fill, ...]:
    return tuple(Fill(slot, slot, value) for slot, value in values.items())
