from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.hours.weekdays import read_weekdays
from callframe.tables.reading.dates import read_date, read_date_and_time, read_hours, read_time


@given(
    st.dates(date(1961, 1, 1), date(2059, 1, 1)),
    st.sampled_from(["%Y/%m/%d", "%d.%m.%y", "%b %d, %Y", "%A %d %B %Y"]),
)
def test_written_dates_read_back(day, form):
    assert read_date(day.strftime(form), "dmy") == day.isoformat()


def test_times_and_days():
    assert [read_time(cell) for cell in ("12 a.m.", "9.05", "17h30", "12:15 PM")] == [
        "00:00",
        "09:05",
        "17:30",
        "12:15",
    ]
    assert [read_hours(cell) for cell in ("9-5", "2-4pm", "22:00 to 02:00")] == [
        "09:00-17:00",
        "14:00-16:00",
        "22:00-02:00",
    ]
    assert [read_weekdays(cell) for cell in ("Fri-Mon", "TTh", "weekdays except Wed")] == [
        [1, 5, 6, 7],
        [2, 4],
        [1, 2, 4, 5],
    ]


def test_a_serial_dates_fraction_is_its_time_of_day():
    assert read_date_and_time("46447.4375", None) == "2027-03-01 10:30"
    assert read_date_and_time("46447.0", None) == "2027-03-01"
