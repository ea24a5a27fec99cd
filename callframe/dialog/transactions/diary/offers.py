"""Chooses which of the free times to put to the caller."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from callframe.dialog.spec import DiarySpec
from callframe.dialog.transactions.diary.times import start_of
from callframe.dialog.transactions.diary.wish import Wish
from callframe.slu.semantics.frames import SlotValue
from callframe.slu.times import minute_of_day
from callframe.turn import Row

PAGE = 3
MAX_FITTING = 200  # kept for the turn's record


@dataclass(frozen=True)
class Offer:
    """Wording sees it as `call.plan.offer`."""

    how: Literal["chosen", "fitting", "nearest", "none"]
    rows: Sequence[Row] = ()  # as they are read out
    others: Sequence[Row] = ()  # that fit as well
    windows: Sequence[
        SlotValue
    ] = ()  # the times wished for, each in the half of the day that it was taken in
    until: str | None = None  # the last day that was looked at, if later ones might fit

    def differing(self, slots: Iterable[str]) -> list[str]:
        return [slot for slot in slots if len({row[slot] for row in self.rows}) > 1]


def fitting_offer(wish: Wish, free: Sequence[Row], spec: DiarySpec, former: Row | None) -> Offer | None:
    fitting = [row for row in free if wish.fits(row)]
    if wish.is_thrifty and (prices := [row["price"] for row in fitting if row.get("price") is not None]):
        least = min(prices)
        fitting = [row for row in fitting if row["price"] == least]
    options = _one_of_each(fitting, spec, former)
    if not options:
        return None
    if wish.rank == "latest":
        return Offer("chosen", [row for row in options if wish.dates or row["day"] == options[0]["day"]][-1:])
    if wish.rank or (wish.is_exact and wish.dates and len(options) == 1):
        return Offer("chosen", options[:1])
    target = wish.target
    if target is None and former and not (wish.windows or wish.after or wish.before):
        target = former["clock"]
    if wish.before:
        options.reverse()
    elif target is not None:
        options.sort(key=lambda row: (row["day"], _minutes_apart(row, target)))
    rows = sorted(options[:PAGE], key=start_of)
    days = {row["day"] for row in rows}
    others = [row for row in fitting if (wish.dates or row["day"] in days) and row not in rows]
    return Offer("fitting", rows, others[:MAX_FITTING], wish.windows)


def nearest_offer(
    wish: Wish, free: Sequence[Row], spec: DiarySpec, former: Row | None, is_all: bool
) -> Offer | None:
    """Only where `free` is all there is do "later" and the choices give way. A service never does."""
    allowed = [row for row in free if wish.allows(row) and wish.has_service(row, spec.services)]
    chosen = [row for row in allowed if wish.has_choices(row)]
    pool = [row for row in chosen if wish.is_in_reach(row)] or (is_all and (chosen or allowed))
    if not pool:
        return Offer("none", windows=wish.windows) if is_all else None
    options = _one_of_each(pool[::-1] if wish.after and not wish.is_in_reach(pool[0]) else pool, spec, former)
    if wish.before and wish.is_in_reach(pool[0]):
        options.reverse()
    # The same day at other times, and the same time on another day or with someone else.
    by_day = sorted(options, key=lambda row: (wish.day_gap(row), wish.time_gap(row)))
    by_time = min(options, key=lambda row: (wish.time_gap(row), wish.day_gap(row)))
    then = (
        row for row in allowed if wish.is_in_reach(row) and not wish.day_gap(row) and not wish.time_gap(row)
    )
    other = [row for row in [next(then, None)] if row and wish.is_exact and wish.dates]
    rows = _one_of_each([*other, by_day[0], by_time, *by_day[1:PAGE]], spec, None)[:PAGE]
    return Offer("nearest", sorted(rows, key=start_of), windows=wish.windows)


def _one_of_each(rows: Sequence[Row], spec: DiarySpec, former: Row | None) -> list[Row]:
    """Of times that differ only in who or where, the one most like the caller's earlier choice."""

    def likeness(row: Row) -> tuple[int, int]:
        alike = sum(row[slot] == former.get(slot) for slot in spec.by) if former else 0
        return alike, -(row.get("seats") or 0)  # and the smallest table that will do

    best: dict[tuple[object, ...], Row] = {}
    for row in rows:
        key = (*start_of(row), *(row[slot] for slot in spec.services))
        if key not in best or likeness(row) > likeness(best[key]):
            best[key] = row
    return list(best.values())


def _minutes_apart(row: Row, clock: int) -> int:
    return abs(minute_of_day(row["clock"]) - minute_of_day(clock))
