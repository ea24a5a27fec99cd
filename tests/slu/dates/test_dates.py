"""The shapes that the resolver gives. What phrases resolve to is tested with the grammar."""

from datetime import date

import pytest

from callframe.slu.dates.resolution import resolve_dates
from callframe.slu.values import ImpossibleValue

TODAY = date(2025, 7, 16)  # a Wednesday


def test_shapes_of_alternatives():
    assert resolve_dates([{"days": 1}], TODAY) == [{"date": "2025-07-17", "weekday": 4}]
    assert resolve_dates([{"weekday": 2, "every": 1}], TODAY) == [{"weekday": 2}]
    assert resolve_dates([{"set": "weekend"}], TODAY) == [{"weekday": day, "of": "weekend"} for day in (6, 7)]
    assert resolve_dates([{"days": 0, "until": {"days": 1}}], TODAY) == [
        {"date": "2025-07-16", "weekday": 3, "of": "range"},
        {"date": "2025-07-17", "weekday": 4, "of": "range"},
    ]


def test_a_mismatch_offers_both_readings():
    with pytest.raises(ImpossibleValue) as refusal:
        resolve_dates([{"weekday": 4}, {"month": 7, "day": 23}], TODAY)
    assert refusal.value.by_date == {"date": "2025-07-23", "weekday": 3}
    assert refusal.value.by_weekday == {"date": "2025-07-17", "weekday": 4}


def test_a_missing_day_says_which():
    with pytest.raises(ImpossibleValue) as refusal:
        resolve_dates([{"month": 6, "day": 31}], TODAY)
    assert refusal.value.details == {"month": 6, "day": 31}


@pytest.mark.parametrize(
    ("fields", "today", "reason"),
    [
        ({"days": 1}, date.max, "no_such_date"),
        ({"months": 1}, date.max, "no_such_date"),
        ({"days": 0, "until": {"month": 1, "day": 1, "year": 2030}}, TODAY, "range_too_long"),
    ],
)
def test_limits(fields, today, reason):
    with pytest.raises(ImpossibleValue) as refusal:
        resolve_dates([fields], today)
    assert refusal.value.reason == reason
