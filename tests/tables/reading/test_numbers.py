import pytest

from callframe.tables.reading.numbers import read_number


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


@pytest.mark.parametrize("cell", ["($1,204.50)", "$(1,204.50)", "(1,204.50) USD", "1,204.50-", "-$1204.5"])
def test_amounts_below_zero_as_accounts_write_them(cell):
    assert read_number(cell, "dollar", "point") == -1204.5
