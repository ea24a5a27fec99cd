"""The people whom a call can be put through to: the key `transfer` of `line.yaml`."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from callframe.domain.files import Spec
from callframe.domain.hours.parser import read_schedule
from callframe.domain.hours.schedule import Schedule

MAX_DEPARTMENTS = 30
UNNAMED = ""  # the one that a caller gets by asking for a person

SIP_ADDRESS = re.compile(r"(sips?|tel):[^\s<>\"\0-\x1f]+")
_NUMBER = re.compile(r"\+\d[\d ().-]{5,}")
_NAME = re.compile(r"\w[\w &'-]{0,59}")
_DAYS_CHECKED = 371  # every weekday of every season


@dataclass(frozen=True)
class Department:
    name: str
    to: str | None
    hours: Schedule | None = None  # None is always
    also: tuple[str, ...] = ()

    def next_open(self, now: datetime) -> datetime | None:
        """Now, if it is open."""
        minute = now.hour * 60 + now.minute
        if self.hours is None or self.hours.is_open(now.date(), minute, minute):
            return now
        for day, opens in self.hours.openings(now.date(), minute):
            return datetime.combine(day, time(), now.tzinfo) + timedelta(minutes=opens)
        return None


def read_hours(text: str) -> Schedule:
    """Raises ValueError unless they say, for every minute, whether somebody is in."""
    hours, first = read_schedule(text), date(2000, 1, 1)
    if hours.remarks:
        raise ValueError(
            f"cannot keep to {hours.remarks[0]!r} in the hours: write dates, as in Dec 25 closed"
        )
    if any(hours.on(first + timedelta(ahead)).spans is None for ahead in range(_DAYS_CHECKED)):
        raise ValueError(f"cannot read the hours {text!r}: write them as Mon-Fri 09:00-17:00")
    return hours


class DepartmentEntry(Spec):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    to: str
    hours: str | None = None
    also: Annotated[list[str], BeforeValidator(lambda said: [said] if isinstance(said, str) else said)] = []

    @model_validator(mode="before")
    @classmethod
    def _from_address(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"to": given}

    @field_validator("to")
    @classmethod
    def _is_an_address(cls, to: str) -> str:
        if _NUMBER.fullmatch(to):
            return f"tel:+{''.join(filter(str.isdecimal, to))}"
        if not SIP_ADDRESS.fullmatch(to):
            raise ValueError('write "sip:desk@pbx.example.org" or "tel:+15550123", in quotes')
        return to

    @field_validator("hours")
    @classmethod
    def _are_hours(cls, hours: str | None) -> str | None:
        if hours is not None:
            read_hours(hours)
        return hours

    def department(self, name: str) -> Department:
        return Department(
            spoken_name(name), self.to, read_hours(self.hours) if self.hours else None, tuple(self.also)
        )


def _by_name(given: Any) -> Any:
    """A lone address, perhaps with its hours, needs no name."""
    is_lone = isinstance(given, str) or (isinstance(given, dict) and "to" in given)
    return {UNNAMED: given} if is_lone else given


def _are_distinct(entries: dict[str, DepartmentEntry]) -> dict[str, DepartmentEntry]:
    owners: dict[str, str] = {}
    for name, entry in entries.items():
        for said in filter(None, [name, *entry.also]):
            if not _NAME.fullmatch(said):
                raise ValueError(f"write {said!r} as a caller would say it, in letters and digits")
            if owners.setdefault(spoken_name(said).lower(), name) != name:
                raise ValueError(f"two departments are called {said!r}")
    return entries


def spoken_name(name: str) -> str:
    return " ".join(name.replace("_", " ").split())


Departments = Annotated[
    dict[str, DepartmentEntry],
    BeforeValidator(_by_name),
    Field(max_length=MAX_DEPARTMENTS),
    AfterValidator(_are_distinct),
]
