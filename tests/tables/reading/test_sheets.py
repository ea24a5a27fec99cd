from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.cell_notation import Ambiguous
from callframe.tables.reading.dates import read_date, read_hours, read_time, read_weekdays
from callframe.tables.reading.numbers import read_number
from callframe.util.jsonlines import read_objects


@pytest.mark.parametrize(
    ("cell", "unit", "value"),
    [
        ("-$1,234.50", "dollar", -1234.5),
        ("1.234,5 €", "euro", 1234.5),
        ("CHF 1'200", "franc", 1200),
        ("£20/night", "pound", 20),
        ("750 g", "kilogram", 0.75),
        ("1:45", "minute", 105),
        ("4.5/5", "star", 4.5),
        ("12k", None, 12000),
    ],
)
def test_numbers(cell, unit, value):
    assert read_number(cell, unit, "point") == value


@pytest.mark.parametrize(
    ("cell", "unit"), [("€5", "dollar"), ("5 kg", "metre"), ("5-10", None), ("1e999", None)]
)
def test_what_is_no_number_of_the_column(cell, unit):
    with pytest.raises(ValueError):
        read_number(cell, unit, "point")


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


@given(st.text("0123456789 .,:-/+$eapmhMon²٣", max_size=16) | st.text(max_size=30))
def test_any_cell_is_read_or_refused(cell):
    for read in (
        read_time,
        read_hours,
        read_weekdays,
        lambda text: read_date(text, None),
        lambda text: read_number(text, "minute", None),
    ):
        with suppress(ValueError, Ambiguous):
            read(cell)


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "é"}\r{"id": 2}'.encode("cp1252"),
        '{"text": "é"}\r\n\r\n{"id": 2}\r\n'.encode("utf-16"),
        '[\n  {\n    "text": "é"\n  },\n  {"id": 2}\n]\n'.encode("utf-8-sig"),
        '```json\n// two\n{"text": "é"},\n{"id": 2}\n```'.encode(),
    ],
)
def test_batch_files_as_people_save_them(tmp_path, content):
    (tmp_path / "batch").write_bytes(content)
    assert [found for _, found in read_objects(tmp_path / "batch")] == [{"text": "é"}, {"id": 2}]
