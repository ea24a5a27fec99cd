"""What a turn does to the wish, given the times that the caller has just heard."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.searches import date_fill
from callframe.dialog.transactions.diary.offers import Offer
from callframe.dialog.transactions.diary.times import as_datetime, moment_of, start_of
from callframe.dialog.transactions.diary.wish import (
    AFTER,
    BEFORE,
    CHEAPEST,
    CHOSEN,
    DATE,
    FORMER,
    LENGTH,
    NOT_AT,
    OFFER,
    RANK,
    TIME,
    Wish,
    note,
    noted,
    other_half,
)
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.slu.slot_types import SHIFT
from callframe.turn import Row

# Slots whose values are used up in their turn.
STEP, OPTION, ANOTHER, OFFSET = "step", "option", "another", "offset"
WEEK, END_OF_DAY = 7, 2400
_STEERING = (RANK, AFTER, BEFORE, NOT_AT)

Fills = tuple[SlotValue, ...]


class Steering:
    def __init__(self, held: Fills, choices: Sequence[str], quantity: str | None, now: datetime) -> None:
        self._held, self._choices, self._quantity, self._now = held, choices, quantity or "", now
        self._offer: Offer = noted(held, OFFER) or Offer("none")
        self._chosen: Row | None = noted(held, CHOSEN)
        former = [row] if (row := noted(held, FORMER)) else []
        self._heard: Sequence[Row] = [self._chosen] if self._chosen else self._offer.rows or former

    def after(self, said: Fills, agrees: bool, corrects: bool) -> tuple[Fills, Fills]:
        """The request's values that still hold, and those that the turn stands for."""
        steps, option, another = values_of(said, STEP), noted(said, OPTION), noted(said, ANOTHER)
        said = self._placed(without(said, [STEP, OPTION, ANOTHER]), corrects)
        if self._chosen and any(step.value == "same_time" for step in steps):
            said = _on_same_weekday(said, date.fromisoformat(self._chosen["day"]))
        wish = Wish(said, self._choices, [*self._offer.rows, *self._heard])
        party = noted(said, self._quantity) or 0
        picked = self._picked(option, wish, agrees) if not steps and not another else None
        is_of_day = option == -1 and wish.days and self._offer.others  # and not of the few that were read out
        if picked and wish.fits(picked) and party <= picked["left"] and not is_of_day:
            return self._with_row(picked, said)
        if option in (1, -1) and (wish.days or not self._heard):
            steps.append(note(STEP, "earliest" if option == 1 else "latest"))
        if not steps and not another:
            if slots_in(said).isdisjoint((DATE, TIME, LENGTH, CHEAPEST, self._quantity, *self._choices)):
                return self._held, said
            is_open = slots_in(said) & {LENGTH, CHEAPEST}  # only the diary can say if the time meets these
            if self._chosen and wish.fits(self._chosen) and party <= self._chosen["left"] and not is_open:
                return self._held, said
        held, said = self._reopened(said, {fill.value for fill in steps}, corrects)
        if another and self._heard:
            values = dict.fromkeys(row[another] for row in self._heard[:1] if row.get(another))
            said += tuple(SlotValue(another, another, value, negated=True) for value in values)
        return held, said

    def declined(self) -> Fills:
        """Without the time that was offered or chosen. Its day stays, for "the afternoon, then"."""
        return (*self._unchosen((TIME, *_STEERING)), *self._days_heard(()))

    def _picked(self, option: object, wish: Wish, agrees: bool) -> Row | None:
        rows = self._offer.rows
        if number := option["row"] if isinstance(option, dict) else option:
            assert isinstance(number, int)
            return rows[number - (number > 0)] if abs(number) <= len(rows) else None
        if self._chosen:
            return None
        fitting = [row for row in rows if wish.fits(row)]
        names_one = wish.is_exact or (self._offer.how == "nearest" and (wish.choices or agrees))
        return fitting[0] if len(fitting) == 1 and (names_one or agrees) else None

    def _with_row(self, row: Row, said: Fills) -> tuple[Fills, Fills]:
        """It may have been only the nearest, so the wishes that it does not meet are over."""
        kept = (fill for fill in self._held if Wish([fill], self._choices, [row]).fits(row))
        day = date_fill(DATE, date.fromisoformat(row["day"]))
        return without(kept, (DATE, *_STEERING)), (*without(said, [DATE]), day, note(CHOSEN, row))

    def _reopened(self, said: Fills, steps: set[str], corrects: bool) -> tuple[Fills, Fills]:
        given, heard, last = slots_in(said), self._heard, Wish(self._held, self._choices, ())
        when = steps or given & {DATE, TIME}
        gone = [*_STEERING] if when else []
        wished_again = DATE in given and (corrects or values_of(said, DATE) == last.days)
        # Only who it is with, or for, has changed.
        stays = self._chosen and not when and not last.rank and CHEAPEST not in given
        if heard and ("same_time" in steps or stays):
            said += (_at(heard[0]["clock"]),)
        elif steps - {"other_day"} and (last.target is not None or "other_time" in steps):
            gone.append(TIME)
        elif self._offer.how == "nearest" and wished_again and last.target is not None:
            gone.append(TIME)  # it could not be had, and may never have been said
        if "other_day" in steps:
            days = tuple(
                date_fill(DATE, date.fromisoformat(day)) for day in sorted({row["day"] for row in heard})
            )
            said += (SlotValue(DATE, ANY, ANY),) * (DATE not in given and not last.days[1:])
            days = (*days, *(last.days if not last.days[1:] else ()))
            said += tuple(replace(fill, negated=True) for fill in days)
        elif rank := steps & {"soonest", "earliest", "latest"}:
            said += (note(RANK, min(rank)),)
            gone += [DATE] if "soonest" in rank or self._offer.how == "nearest" else []
        elif steps & {"later", "earlier"} and heard:
            # "Later" of another day than the one heard of is later in that day.
            day = noted(said, DATE)
            edge = max(map(start_of, heard)) if "later" in steps else min(map(start_of, heard))
            wished = Wish(said, (), ())
            edge = (day["date"], edge[1]) if len(wished.dates) == 1 else edge
            said += (note(AFTER if "later" in steps else BEFORE, edge),)
            gone += [DATE] if self._offer.how == "nearest" else []
        elif "later" in steps and len(days_said := Wish(said, (), ()).dates) == 1:
            said += (note(BEFORE, (str(days_said[0]), END_OF_DAY)),)  # so its last times are offered
        elif DATE not in given and (steps or values_of(said, TIME) or stays or CHEAPEST in given):
            said += self._days_heard(last.days)
        if "other_time" in steps and heard:
            said += (
                (note(NOT_AT, start_of(heard[0])),) if self._chosen else (note(AFTER, start_of(heard[-1])),)
            )
        return self._unchosen(gone), said

    def _unchosen(self, slots: Sequence[str]) -> Fills:
        """The time that was chosen still says who and when the caller leans to."""
        kept = without(self._held, (*slots, OFFER, CHOSEN))
        return (*without(kept, [FORMER]), note(FORMER, self._chosen)) if self._chosen else kept

    def _days_heard(self, wished: Sequence[SlotValue]) -> Fills:
        """A bare "at three" is of the day that was spoken of, unless that was one of several wished for."""
        days = {row["day"] for row in self._heard}
        is_one_of_several = wished[1:] and not self._chosen and self._offer.how != "nearest"
        if len(days) != 1 or is_one_of_several:
            return ()
        day = date_fill(DATE, date.fromisoformat(min(days)))
        return () if values_of(self._held, DATE) == [day] else (day,)

    def _placed(self, said: Fills, corrects: bool) -> Fills:
        """With each day and time that counts from the one under discussion made plain."""
        if (offset := noted(said, OFFSET)) is not None:
            rows = self._heard[-1:] if offset > 0 else self._heard[:1]
            start = (as_datetime(rows[0]) if rows else self._now) + timedelta(minutes=offset)
            moved = (date_fill(DATE, start.date()), _at(moment_of(start)[1]))
            said = (*without(said, [OFFSET]), *without(moved, slots_in(said)))
        is_shifted = any(fill.value.get(SHIFT) for fill in values_of(said, DATE))
        if is_shifted and self._chosen and TIME not in slots_in(said):
            said += (_at(self._chosen["clock"]),)
        return tuple(
            self._in_the_day(self._in_the_week(self._shifted(fill), corrects), said) for fill in said
        )

    def _shifted(self, fill: SlotValue) -> SlotValue:
        """ "A week later" counts from the day that was heard."""
        if fill.slot != DATE or fill.value == ANY or SHIFT not in fill.value:
            return fill
        days = {date.fromisoformat(row["day"]) + timedelta(fill.value[SHIFT]) for row in self._heard}
        day = days.pop() if len(days) == 1 else date.fromisoformat(fill.value["date"])
        return replace(fill, value=date_fill(DATE, day).value)

    def _in_the_day(self, fill: SlotValue, said: Fills) -> SlotValue:
        """After "at eight", "in the evening" says which eight."""
        earlier = values_of(self._held, TIME)
        if values_of(said, TIME) != [fill] or len(earlier) != 1 or not self._heard:
            return fill
        if not earlier[0].value.get("assumed") or any("period" not in part for part in fill.value["said"]):
            return fill
        period, window = Wish([fill], (), ()), earlier[0].value
        if not period.time_gap(self._heard[0]) or window["from"] != window["to"]:
            return fill
        clocks = (one["from"] for one in (window, other_half(window)))
        return next((_at(clock) for clock in clocks if not period.time_gap({"clock": clock})), fill)

    def _in_the_week(self, fill: SlotValue, corrects: bool) -> SlotValue:
        """A bare weekday is one that was offered, or else lies in the week that the talk is of."""
        if fill.slot != DATE or fill.standing != "loose" or corrects:
            return fill
        wished = Wish(self._held, (), ()).dates
        known = [date.fromisoformat(row["day"]) for row in self._heard] + wished
        weekday = fill.value["weekday"]
        if fill.negated and all(day.isoweekday() != weekday for day in wished):
            return replace(fill, value={"weekday": weekday})  # "not Monday" holds for every week
        days = [day for day in known if day.isoweekday() == weekday]
        days += [day + timedelta(weekday - day.isoweekday()) for day in known[:1]]
        day = next((day for day in days if day > self._now.date()), None)
        return replace(fill, value=date_fill(DATE, day).value) if day else fill


def _on_same_weekday(said: Fills, day: date) -> Fills:
    """ "The same time next week" is one day of that week, and never the day itself."""
    week = Wish(said, (), ()).dates
    alike = [one for one in week if one.weekday() == day.weekday()]
    if len(week) != WEEK or not alike:
        return said
    return (*without(said, [DATE]), date_fill(DATE, alike[0] + timedelta(WEEK * (alike[0] == day))))


def _at(clock: int) -> SlotValue:
    return SlotValue(TIME, TIME, {"from": clock, "to": clock, "said": [{"relation": "at", "clock": clock}]})
