"""`cells.yaml`, the words that stand in cells, and the choices that a table's own cells may leave open."""

import re
from functools import cache, cached_property
from typing import Literal

from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import COMMON

NOTATION_FILE = COMMON / "cells.yaml"


class CellStyle(Spec):
    date_order: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None


class Ambiguous(Exception):
    """A cell has two readings, and nothing else in its column chooses. The message says how to."""


class MeasureUnit(Spec):
    measure: str
    size: float = 1
    written: list[str]


class ClaimWords(Spec):
    hedge: str
    denial: str
    idle: str
    carried: str
    every: str


class Allergen(Spec):
    names: list[str]
    kinds: list[str] = []


class SecretWords(Spec):
    names: str
    also_things: list[str]
    passwords: str
    no_value: str
    guarded: str
    codes: str
    links: str


class HoursWords(Spec):
    closed: str
    shut_down: str
    pause: str
    always: str
    all_day: str
    loose: str
    unsure: str
    remark: str
    idle: str
    season: str
    opening: str
    closing: str
    plain: str
    days: str
    days_off: str
    notices: str


class VariantWords(Spec):
    option: re.Pattern[str]
    no_option: re.Pattern[str]
    published: re.Pattern[str]
    unpublished: re.Pattern[str]
    picture: re.Pattern[str]
    per_variant: re.Pattern[str]


class Notation(Spec):
    yes: list[str]
    no: list[str]
    empty: list[str]
    nothing: list[str]
    zero: list[str]
    inexact: str
    totals: list[str]
    claims: ClaimWords
    allergens: list[Allergen]
    secrets: SecretWords
    variants: VariantWords
    months: list[list[str]]
    weekdays: list[list[str]]
    day_sets: dict[str, list[str]]
    through: list[str]
    joining: list[str]
    excepting: list[str]
    clocks: dict[str, str]
    hours: HoursWords
    units: dict[str, MeasureUnit]

    @cached_property
    def unit_written(self) -> dict[str, str]:
        return {written: name for name, unit in self.units.items() for written in unit.written}

    @cached_property
    def month_written(self) -> dict[str, int]:
        return {word: number for number, words in enumerate(self.months, 1) for word in words}

    @cached_property
    def weekday_written(self) -> dict[str, int]:
        return {word: number for number, words in enumerate(self.weekdays, 1) for word in words}

    def day_name(self, number: int) -> str:
        return self.weekdays[number - 1][0].title()


@cache
def notation() -> Notation:
    return read_spec([NOTATION_FILE], Notation)


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    """A pattern of a YAML file, whose alternatives may be on several lines."""
    return re.compile(rf"\b(?:{pattern.replace('| ', '|')})\b", re.IGNORECASE)
