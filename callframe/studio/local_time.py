"""The store's times are in UTC, and pages show the line's own."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from callframe.settings import Settings


class LocalTime:
    def __init__(self, settings: Settings) -> None:
        self._zone = ZoneInfo(settings.timezone) if settings.timezone else None

    def local(self, stored: datetime) -> datetime:
        return stored.replace(tzinfo=UTC).astimezone(self._zone)

    def stored(self, local: datetime) -> datetime:
        """For a time with no zone on the line's clock."""
        return local.replace(tzinfo=local.tzinfo or self._zone).astimezone(UTC).replace(tzinfo=None)

    def start_of(self, day: date) -> datetime:
        """As it is stored."""
        return self.stored(datetime.combine(day, time()))

    def now(self) -> datetime:
        return datetime.now(UTC).astimezone(self._zone)
