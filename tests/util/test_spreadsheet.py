import csv
from io import StringIO

from hypothesis import given
from hypothesis import strategies as st

from callframe.util.spreadsheet import write_rows


def written(*cells):
    write_rows([cells], file := StringIO(newline=""))
    return next(csv.reader(StringIO(file.getvalue().removeprefix("\ufeff"), newline="")))


def test_formulas_are_marked_and_numbers_are_not():
    assert written("=1+1", "\t@a", "-3", -3, None, "a=b") == ["'=1+1", "'\t@a", "'-3", "-3", "", "a=b"]


@given(st.text("=+-@' \t\r\n\",;a"))
def test_no_cell_starts_a_formula_or_loses_its_text(text):
    (cell,) = written(text)
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(tuple("=+-@"))
