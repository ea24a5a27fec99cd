import io
from datetime import date, time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from callframe.domain.cell_notation import CellStyle
from callframe.domain.folder import Folder
from callframe.domain.watch import stamp
from callframe.errors import CallframeError
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
from callframe.tables.deriving.refreshing import refresh_folder
from callframe.tables.deriving.templates import to_yaml
from callframe.tables.embedded import data_notes
from tests.tables.conftest import stored

PLAIN = "Dish,Price,Served from,Vegan\nCrêpe,1250.5,2027-03-14,yes\nTea,2,2027-01-02,no\n"
ROWS = [("Crêpe", 1250.5, "2027-03-14", "yes"), ("Tea", 2, "2027-01-02", "no")]


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Menu")
    for row in [["Our menu"], [], ["Dish", "Price", "Served from", "Vegan", "Ready"]]:
        sheet.append(row)
    sheet.append(["Crêpe", 1250.5, date(2027, 3, 14), True, time(9, 30)])
    sheet.append(["Tea", 2, date(2027, 1, 2), False, time(17)])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        "\ufeffsep=;\nOur menu;;;\n;;;\nDish;Price;Served from;Vegan\n"
        "Crêpe;1.250,50 €;14.03.2027;x\nTea;2;02.01.2027;no\n",
        "Dish,Price,Served from,Vegan\nSweets,,,\n"
        'Crêpe,"$1,250.50",3/14/27,Y\n\nTea,$2,1/2/27,N\nTotal,1252.5,,\n',
        "Dish|Price|Served from|Vegan\nCrêpe|1 250.5|14th March 2027|TRUE\nTea|2.0|Sat, Jan 2, 2027|FALSE",
        "Dish,Price,Date,Vegan\nCrêpe,1.2505E+03,46460,1\nTea,2,46389,0\n",
    ],
)
def test_tables_as_people_save_them_give_the_same_rows(make, content):
    assert stored(make(content)[0]) == ROWS


def test_a_blank_beside_ticks_is_no_answer(make):
    assert stored(make("Dish,Nuts\nPie,x\nTea,\n")[0]) == [("Pie", "yes"), ("Tea", None)]


def test_a_merged_cell_holds_for_each_of_its_rows(make, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Name", "Type"], ["Tea", "Drink"], ["Milk"]]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "book.xlsx")
    assert stored(make(None, "book.xlsx")[0]) == [("Tea", "Drink"), ("Milk", "Drink")]


def test_a_workbook_gives_its_fullest_sheet(make):
    root, plan = make(workbook(), "book.xlsx")
    assert [row[:5] for row in stored(root)] == [(*ROWS[0], "09:30"), (*ROWS[1], "17:00")]
    assert plan.table == "menu"


@pytest.mark.parametrize(
    ("header", "cells", "kind", "unit"),
    [
        ("Fee", ["5", "Free"], "money", None),
        ("Cost (EUR)", ["5", "7"], "money", "euro"),
        ("weight_kg", ["5", "700 g"], "number", "kilogram"),
        ("Length", ["1h 30m", "45 min"], "number", "minute"),
        ("Top speed (mph)", ["50", "70"], "number", "mph"),
        ("Stops", ["0", "1"], "number", None),
        ("Parking", ["0", "1"], "flag", None),
        ("Accepts credit card", ["yes", "no"], "flag", None),
        ("Zip", ["02134", "10001"], "code", None),
        ("Check-in", ["3 pm", "noon"], "time", None),
        ("Departs", ["0930", "1715"], "time", None),
        ("Open", ["9am-5pm", "10:00 to 14:00"], "hours", None),
        ("When", ["2027-03-01 19:30", "2027-03-02T20:00:00"], "datetime", None),
        ("Runs", ["MWF", "Daily except Sunday"], "weekday", None),
        ("Light", ["Full sun", "Shade"], "category", None),
        ("Sex", ["M", "F"], "category", None),
        ("Town", ["York", "Hull"], "place", None),
        ("Tags", ["red; blue", "red"], "list", None),
        ("Contact", ["+44 113 496 0000", "(555) 010-0001"], "phone", None),
        ("Write to", ["a@example.com", "b@example.com"], "contact", None),
    ],
)
def test_kinds(make, header, cells, kind, unit):
    _, plan = make(f"Name,{header}\n" + "".join(f"Row {'AB'[at]},{cell}\n" for at, cell in enumerate(cells)))
    assert (plan.name.header, plan.columns[1].kind, plan.columns[1].unit) == ("Name", kind, unit)


@pytest.mark.parametrize(
    ("name", "noun"),
    [
        ("plants.csv", "plant"),
        ("menu.csv", "dish"),
        ("acme.csv", "item"),
        ("library.csv", "book"),
        ("libraries.csv", "library"),
        ("shop.csv", "product"),
    ],
)
def test_what_the_rows_are_called(make, name, noun):
    assert make("Name,Price\nFern,3\n", name)[1].nouns[0] == noun


def test_first_and_last_names_make_one_name(make):
    root, plan = make("ID,First name,Last name\n1,Ann,Lee\n2,Tom,\n")
    assert (plan.name.column, stored(root, 'SELECT name FROM "table"')) == ("name", [("Ann Lee",), ("Tom",)])


@pytest.mark.parametrize(
    ("content", "problem", "style", "value"),
    [
        (
            "Name,Due\nA,01/02/2027\n",
            "2: Due is '01/02/2027'.*--date-order",
            CellStyle(date_order="dmy"),
            "2027-02-01",
        ),
        ("Name;Size\nA;1.250\n", "2: Size is '1.250'.*--decimal", CellStyle(decimal="comma"), 1250),
    ],
)
def test_what_is_ambiguous_names_its_column_and_option(make, tmp_path, content, problem, style, value):
    with pytest.raises(CallframeError, match=problem):
        make(content)
    assert [path.name for path in tmp_path.iterdir()] == ["table.csv"]
    assert stored(make(content, style=style)[0]) == [("A", value)]


@pytest.mark.parametrize(
    ("content", "choices", "problem"),
    [
        ("", {}, "no table here"),
        ("Name,Price\n", {}, "no table here"),
        ("Name,name\nA,B\n", {}, "two columns are named"),
        ("Name,Price\nA,1\nB,2\nC,1,50\n", {}, "4: the row has 3 cells"),
        (b"PK\x03\x04broken", {}, "cannot be read as a workbook"),
        (PLAIN, {"include": ["Nope"]}, "no column 'Nope'"),
        (PLAIN, {"kinds": {"Price": "colour"}}, "no kind 'colour'"),
    ],
)
def test_refusals(make, content, choices, problem):
    with pytest.raises(CallframeError, match=problem):
        make(content, **choices)


def test_every_cell_that_cannot_be_read_is_accounted_for(make):
    prices = [*range(1, 101), *(f"ask at desk {letter}" for letter in "abcdefghijklmnopqrstuv")]
    root, _ = make("Dish,Price\n" + "".join(f"Pie {at},{price}\n" for at, price in enumerate(prices)))
    (root.parent / "table.csv").write_text((root.parent / "table.csv").read_text() + "Tea,2\n")
    *named, rest = data_notes(Folder(root, "en"))
    assert len(named) == 20 and rest.endswith("Price cannot be read on 2 more lines: 122, 123")


def test_a_header_may_have_no_word_to_say(make):
    assert len(make("Dish,45\nSoup,hot\nPie,cold\n")[1].facets) == 2


def test_an_existing_folder_is_never_overwritten(make):
    root, _ = make(PLAIN)
    before = stamp(root)
    with pytest.raises(CallframeError, match="exists already"):
        make(None)
    assert stamp(root) == before


def test_changes_to_the_source_or_the_copy_are_picked_up(make, tmp_path):
    root, _ = make(PLAIN)
    source, copy, stamps = tmp_path / "table.csv", root / "data" / "table.csv", {stamp(root)}
    (root / "frames.yaml").write_text("# mine")
    stamps.add(stamp(root))
    source.write_text(PLAIN + "Pie,lots,,yes\n")
    stamps.add(stamp(root))
    assert len(stamps) == 3 and stored(root)[-1] == ("Pie", None, None, "yes")
    assert "table.csv:4: Price is 'lots'" in data_notes(Folder(root, "en"))[0]
    copy.write_text(PLAIN + "Jam,1,,no\n")
    with pytest.raises(CallframeError, match=r"both .* have changed"):
        stored(root)
    refresh_folder(root)
    source.unlink()
    assert stored(root)[-1][0] == "Pie" and (root / "frames.yaml").read_text() == "# mine"
    copy.write_text(PLAIN + "Jam,1,,no\n")
    assert stored(root)[-1][0] == "Jam"


def test_a_timetable_shows_in_the_flights_schema(tmp_path):
    (tmp_path / "ours.csv").write_text(
        "Airline,Flight,From,To,Departs,Arrives,Days,Fare,Duration\n"
        "Delta,DL 101,BOS,Denver,7:30 AM,10:05 AM,Sat/Sun,$189,\nSkyhop,5,Denver,Aspen,23:30,00:15,,,0:45\n"
        "Skyhop,6,Aspen,BOS,8:00,14:00,,,\n"
    )
    write_domain(
        tmp_path / "line", str(tmp_path / "ours.csv"), None, CellStyle(), OwnerChoices(), "en", like="flights"
    )
    columns = "airline_code, flight_number, from_airport, departure_time, flight_days, time_elapsed"
    assert stored(tmp_path / "line", f"SELECT {columns} FROM flight ORDER BY flight_id") == [
        ("DL", 101, "BOS", 730, "SA SU", 275),
        ("Skyhop", 5, "Denver", 2330, "DAILY", 45),
        ("Skyhop", 6, "Aspen", 800, "DAILY", None),
    ]
    cities = stored(tmp_path / "line", "SELECT city_name FROM city")
    assert {name.title() for (name,) in cities} == {"Boston", "Denver", "Aspen"}
    assert stored(tmp_path / "line", "SELECT one_direction_cost FROM fare") == [(189,)]


@given(
    st.dictionaries(
        st.text(max_size=12), st.lists(st.text(max_size=12) | st.integers(), max_size=3), max_size=3
    )
)
def test_any_text_stays_text_in_yaml(value):
    assert YAML(typ="safe", pure=True).load(to_yaml(value)) == value
