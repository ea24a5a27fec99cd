"""The operator's side of a line: its clock, its announcements and when people are in."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from callframe.dialog.hours import parse_hours
from callframe.dialog.rules.turn_state import OperatorStatus
from callframe.errors import CallframeError
from callframe.settings import Settings


class OperatorSettings:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        hours = settings.agent_hours or (settings.transfer_to and "00:00-24:00")
        self._hours = parse_hours(hours) if hours else None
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
        agents_from = self._hours.next_open(now) if self._hours else None
        return OperatorStatus(self._settings.greeting, self._settings.notice, agents_from, now.date())
