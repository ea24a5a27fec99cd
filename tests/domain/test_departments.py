import contextlib
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.departments import Department, read_hours
from callframe.domain.line_file import read_line
from callframe.errors import CallframeError


def next_open(hours, now):
    return Department("", None, read_hours(hours)).next_open(now)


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
        ("weekdays 9am to 5pm, Mar 1 closed", march(1, 10), march(2, 9)),
        ("00:00-24:00", march(7, 23), march(7, 23)),
    ],
)
def test_next_open(hours, now, opens):
    assert next_open(hours, now) == opens


@pytest.mark.parametrize(
    "hours", ["", "Mon-Fri", "Mon 25:00-26:00", "by appointment", "9-5, closed bank holidays"]
)
def test_unclear_hours_are_refused(hours):
    with pytest.raises(ValueError, match="the hours"):
        read_hours(hours)


@given(st.text("MonFri -:,0129", max_size=20))
def test_any_text_is_refused_or_opens_within_a_week(text):
    with contextlib.suppress(ValueError):
        assert 0 <= (next_open(text, march(1, 12)) - march(1, 12)).days <= 7


@pytest.mark.parametrize(
    ("written", "to"),
    [
        ('"sip:desk@pbx"', {"": "sip:desk@pbx"}),
        ("{to: tel:+15550123, hours: 9-5}", {"": "tel:+15550123"}),
        ('{front_desk: "+44 20 7946 0958"}', {"front desk": "tel:+442079460958"}),
    ],
)
def test_short_forms(tmp_path, written, to):
    (tmp_path / "line.yaml").write_text(f"faq: faq.csv\ntransfer: {written}\n")
    found = [entry.department(name) for name, entry in read_line(tmp_path).transfer.items()]
    assert {one.name: one.to for one in found} == to


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        ("billing: 02079460958", ":4: .*in quotes"),
        ('billing: "sip:a@b\\r\\nVia: c"', ":4: .*in quotes"),
        ('billing: {to: "sip:a@b", hours: whenever}', ":4: .*cannot read the hours"),
        ('billing: {to: "sip:a@b", also: Desk}', "two departments are called 'Desk'"),
        ('"a | b": "sip:a@b"', "as a caller would say it"),
    ],
)
def test_a_mistake_is_named(tmp_path, written, problem):
    (tmp_path / "line.yaml").write_text(f'faq: faq.csv\ntransfer:\n  desk: "sip:d@b"\n  {written}\n')
    with pytest.raises(CallframeError, match=problem):
        read_line(tmp_path)
