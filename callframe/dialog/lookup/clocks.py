"""The time where a row starts, which may not be the time where the line is."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from callframe.dialog.lookup.answers import DataSource
from callframe.dialog.spec import TimeZones
from callframe.slu.semantics.frames import SlotValue
from callframe.turn import Row

MAX_PLACES_KEPT = 1024


class LocalClocks:
    """A moment with no zone, such as the start of a day that was given as today, is the same everywhere."""

    def __init__(self, spec: TimeZones | None, source: DataSource) -> None:
        self._spec, self._source = spec, source
        self._zones = lru_cache(MAX_PLACES_KEPT)(self._look_up)

    def by_zone(self, now: datetime, fills: Sequence[SlotValue]) -> dict[str, datetime]:
        """The time in each zone where this request's rows may start. It is empty where zones do not apply."""
        if not self._spec or not now.tzinfo:
            return {}
        places = self._zones(tuple(fill for fill in fills if fill.slot == self._spec.slot))
        return {zone: _in_zone(now, zone) for zone in sorted(set(places.values()))}

    def for_request(self, now: datetime, fills: Sequence[SlotValue]) -> datetime:
        """The line's own time, unless it is the same day wherever the rows start."""
        times = list(self.by_zone(now, fills).values())
        return times[0] if len({time.date() for time in times}) == 1 else now

    def for_row(self, now: datetime, row: Row) -> datetime:
        if not self._spec or not now.tzinfo:
            return now
        return _in_zone(now, self._zones(()).get(row[self._spec.column], ""))

    def _look_up(self, fills: tuple[SlotValue, ...]) -> dict[object, str]:
        assert self._spec
        return {row["place"]: row["zone"] for row in self._source.rows(self._spec.lookup, fills)}


def hhmm(moment: datetime) -> int:
    return moment.hour * 100 + moment.minute


def _in_zone(now: datetime, zone: str) -> datetime:
    return now.astimezone(ZoneInfo(zone)) if zone else now
