"""Cells as programs export them. The tables are model-written."""

import openpyxl
import pytest

from callframe.domain.folder import Folder
from callframe.tables.embedded import data_notes
from callframe.tables.reading.grid import read_sheet, tidy
from tests.tables.conftest import stored

EXPORT = """Handle,Title,Body (HTML),Published,Option1 Name,Option1 Value,Variant Price,Image,Cost per item
mug,Mug,<h2>Tall</h2><p>Cups &amp; <b>mugs</b></p>,true,Size,Small,4.50,https://example.org/a.jpg,1
mug,,,,,Large,6,https://example.org/b.jpg,2
mug,,,,,,,https://example.org/c.jpg,
jug,Jug,Holds < 2 litres,true,Title,Default Title,9,https://example.org/d.jpg,3
urn,Urn,Not yet,false,Title,Default Title,30,https://example.org/e.jpg,4
"""


def test_a_shops_export_gives_a_whole_row_for_each_variant(make):
    root, plan = make(EXPORT)
    assert stored(root) == [
        ("Mug", "Tall. Cups & mugs", 4.5, "Small"),
        ("Mug", "Tall. Cups & mugs", 6, "Large"),
        ("Jug", "Holds < 2 litres", 9, None),
    ]
    assert set(plan.left_out) == {"Handle", "Image", "Cost per item"}
    assert "6: left out a product that is not published" in data_notes(Folder(root, "en"))[0]


def test_coordinates_are_off_until_they_are_asked_for(make):
    _, plan = make('Park,Location,Latitude\nElm,"(41.97545, -87.71409)",41.97\n', include=["Latitude"])
    assert list(plan.left_out) == ["Location"]


def test_serial_dates_under_a_header_that_tells_of_a_date(make):
    assert stored(make("Product,Added,Views\nMug,46460,46460\n")[0]) == [("Mug", "2027-03-14", 46460)]


def test_a_workbooks_percentages_are_as_it_shows_them(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Off", "Tax", "Plain", "Printed"])
    book.active.append(["Fern", 0.25, 0.075, 0.25, 25])
    for cell, shown in {"B2": "0%", "C2": "0.0%", "E2": '0"%"'}.items():
        book.active[cell].number_format = shown
    book.save(tmp_path / "book.xlsx")
    sheet = read_sheet(tmp_path / "book.xlsx", visible_only=True)
    assert sheet.rows == [(2, ["Fern", "25%", "7.5%", "0.25", "25"])]


@pytest.mark.parametrize(
    ("content", "names", "note"),
    [
        ("José,2\n".encode("cp1252"), ["José"], "read as windows-1252: if 'José' is wrong"),
        ("Zoë,1\n".encode() + "José,2\n".encode("cp1252"), ["ZoÃ«", "José"], "if 'ZoÃ«' is wrong, save"),
        ("Jiří,2\n".encode("cp1250"), ["Jiøí"], "if 'Jiøí' is wrong, save the file again as CSV UTF-8"),
        ("JosÃ©,1\n".encode(), ["JosÃ©"], "accents look garbled"),
    ],
)
def test_accents_that_may_be_misread_are_noted_with_the_remedy(tmp_path, content, names, note):
    (tmp_path / "table.csv").write_bytes(b"Name,Price\n" + content)
    sheet = tidy(read_sheet(tmp_path / "table.csv"))
    assert sheet.column(0) == names and note in str(sheet.notes[0])
