"""The operator's side of a line: its clock, its announcements and when people are in."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from callframe.dialog.rules.turn_state import DepartmentStatus, OperatorStatus
from callframe.domain.departments import UNNAMED, Department, read_hours
from callframe.errors import CallframeError
from callframe.settings import Settings


class OperatorSettings:
    def __init__(self, settings: Settings, departments: Sequence[Department]) -> None:
        self._settings = settings
        self.departments = _with_options(departments, settings)
        try:
            self._zone = ZoneInfo(settings.timezone) if settings.timezone else None
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            raise CallframeError(
                f"no time zone {settings.timezone!r}: name one such as America/Denver"
            ) from error

    def now(self, today: date | None) -> datetime:
        """On the line's own clock. A date has no zone: it is the start of that day everywhere."""
        given = today or self._settings.today or datetime.now(UTC)
        if not isinstance(given, datetime):
            return datetime.combine(given, time())
        return given.replace(tzinfo=given.tzinfo or self._zone).astimezone(self._zone)

    def operator(self, now: datetime) -> OperatorStatus:
        departments = tuple(DepartmentStatus(one.name, one.next_open(now)) for one in self.departments)
        agents_from = min((one.opens for one in departments if one.opens), default=None)
        return OperatorStatus(
            self._settings.greeting, self._settings.notice, agents_from, now.date(), departments
        )


def _with_options(departments: Sequence[Department], settings: Settings) -> tuple[Department, ...]:
    """`transfer_to` is where a call for a person goes, and `agent_hours` are for all that have none."""
    try:
        hours = read_hours(settings.agent_hours) if settings.agent_hours else None
    except ValueError as error:
        raise CallframeError(str(error)) from error
    if settings.transfer_to or (hours and not departments):
        unnamed = next((one for one in departments if one.name == UNNAMED), Department(UNNAMED, None))
        departments = [replace(unnamed, to=settings.transfer_to), *(one for one in departments if one.name)]
    return tuple(replace(one, hours=one.hours or hours) for one in departments)
