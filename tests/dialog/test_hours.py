import contextlib
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.dialog.hours import parse_hours
from callframe.errors import CallframeError


def march(day, hour):
    """The first is a Monday."""
    return datetime(2027, 3, day, hour)


@pytest.mark.parametrize(
    ("hours", "now", "opens"),
    [
        ("Mon-Fri 09:00-17:00", march(1, 10), march(1, 10)),
        ("Mon-Fri 09:00-17:00", march(1, 17), march(2, 9)),
        ("monday - friday 9-17, Sat 10:00-14:00", march(5, 20), march(6, 10)),
        ("Fri-Mon 22:00-06:00", march(2, 3), march(2, 3)),
        ("Fri-Mon 22:00-06:00", march(2, 7), march(5, 22)),
        ("00:00-24:00", march(7, 23), march(7, 23)),
    ],
)
def test_next_open(hours, now, opens):
    assert parse_hours(hours).next_open(now) == opens


@pytest.mark.parametrize("hours", ["", "Mon-Fri", "9-5", "Mon 25:00-26:00", "9am-5pm"])
def test_unclear_hours_are_refused(hours):
    with pytest.raises(CallframeError, match="cannot read the hours"):
        parse_hours(hours)


@given(st.text("MonFri -:,0129", max_size=20))
def test_any_text_is_refused_or_opens_within_a_week(text):
    with contextlib.suppress(CallframeError):
        assert 0 <= (parse_hours(text).next_open(march(1, 12)) - march(1, 12)).days <= 7
