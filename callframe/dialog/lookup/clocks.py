"""The time where a row starts, which may not be the time where the line is."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from callframe.db.query.builder import QueryBuilder
from callframe.db.query.fetching import RowRequest
from callframe.dialog.spec import TimeZones
from callframe.slu.semantics.frames import SlotValue
from callframe.turn import Row

MAX_PLACES_KEPT = 1024
LAST_MINUTE = 2359


class LocalClocks:
    """A moment with no zone, such as the start of a day that was given as today, is the same everywhere."""

    def __init__(self, spec: TimeZones | None, builder: QueryBuilder) -> None:
        self._spec, self._builder = spec, builder
        self._zones = lru_cache(MAX_PLACES_KEPT)(self._request_zones)  # with their rows, for later turns

    def by_zone(self, now: datetime, fills: Sequence[SlotValue]) -> dict[str, datetime]:
        """The time in each zone where this request's rows may start. It is empty where zones do not apply."""
        if not self._spec or not now.tzinfo:
            return {}
        places = self._zones(tuple(fill for fill in fills if fill.slot == self._spec.slot))
        return {zone: _in_zone(now, zone) for zone in sorted({row["zone"] for row in places.rows()})}

    def for_request(self, now: datetime, fills: Sequence[SlotValue]) -> datetime:
        """The line's own time, unless it is the same day wherever the rows start."""
        times = list(self.by_zone(now, fills).values())
        return times[0] if len({time.date() for time in times}) == 1 else now

    def for_row(self, now: datetime, row: Row) -> datetime:
        if not self._spec or not now.tzinfo:
            return now
        zones = {place["place"]: place["zone"] for place in self._zones(()).rows()}
        return _in_zone(now, zones.get(row[self._spec.column], ""))

    def _request_zones(self, fills: tuple[SlotValue, ...]) -> RowRequest:
        assert self._spec
        query = self._builder.build(self._spec.lookup, fills)
        return RowRequest(query.sql, query.params)


def hhmm(moment: datetime) -> int:
    return moment.hour * 100 + moment.minute


def _in_zone(now: datetime, zone: str) -> datetime:
    return now.astimezone(ZoneInfo(zone)) if zone else now
