from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.cell_notation import Ambiguous
from callframe.domain.hours.weekdays import read_weekdays
from callframe.tables.reading.dates import read_date, read_hours, read_time
from callframe.tables.reading.numbers import read_number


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
