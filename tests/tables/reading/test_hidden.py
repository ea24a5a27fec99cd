"""Hidden rows, columns and sheets, in each format of workbook."""

import io
import struct
import zipfile

import openpyxl
import pytest
import xlwt

from callframe.domain.folder import Folder
from callframe.errors import CallframeError
from callframe.tables.deriving.refreshing import refresh_folder
from callframe.tables.embedded import data_notes
from callframe.tables.reading.grid import read_sheet
from callframe.tables.reading.source import read_table
from tests.tables.conftest import stored

# The second column and the third row are hidden.
ROWS = [
    ["Tool", "Bought at", "Colour"],
    ["Rake", "Aldgate", "red"],
    ["Prototype", "Bow", "tan"],
    ["Hoe", "Cray", "blue"],
]


def xlsx(columns="B", rows=(3,)):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    drafts = book.create_sheet("Drafts", 0)
    drafts.sheet_state, book.active = "hidden", 1
    for row in ROWS:
        book.active.append(row)
        drafts.append(row * 2)
    if columns:
        book.active.column_dimensions.group(columns[0], columns[-1], hidden=True)
    for row in rows:
        book.active.row_dimensions[row].hidden = True
    book.save(saved)
    return saved.getvalue()


def xls():
    book, saved = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Tools")
    for at, row in enumerate(ROWS):
        for place, cell in enumerate(row):
            sheet.write(at, place, cell)
    sheet.col(1).hidden = sheet.row(2).hidden = True
    book.save(saved)
    return saved.getvalue()


def packed(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return saved.getvalue()


def ods(merged=False):
    def cells(row):
        return "".join(
            "<table:covered-table-cell/>"
            if merged and cell in ("tan", "blue")
            else f'<table:table-cell office:value-type="string" table:number-rows-spanned='
            f'"{3 if merged and cell == "red" else 1}"><text:p>{cell}</text:p></table:table-cell>'
            for cell in row
        )

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    rows = "".join(
        f'<table:table-row table:visibility="{"filter" if at == 2 else "visible"}">'
        f"{cells(row)}</table:table-row>"
        for at, row in enumerate(ROWS)
    )
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="Tools"><table:table-column/>'
            '<table:table-column table:visibility="collapse"/><table:table-column/>'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        }
    )


def xlsb():
    def record(kind, body=b""):
        return (
            (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7]))
            + bytes([len(body)])
            + body
        )

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    def link(kind, target):
        kind = f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
        return f'<Relationships><Relationship Id="rId1" Type="{kind}" Target="{target}"/></Relationships>'

    sheet = record(129) + record(148, struct.pack("<4I", 0, 3, 0, 2))
    sheet += record(390) + record(60, struct.pack("<4IH", 1, 1, 2000, 0, 1)) + record(391) + record(145)
    for at, row in enumerate(ROWS):
        sheet += record(0, struct.pack("<IIHBBBI", at, 0, 300, 0, 0x10 * (at == 2), 0, 0))
        sheet += b"".join(
            record(6, struct.pack("<II", place, 0) + text(cell)) for place, cell in enumerate(row)
        )
    book = record(131) + record(143) + record(156, struct.pack("<II", 0, 1) + text("rId1") + text("Tools"))
    return packed(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.bin"),
            "xl/_rels/workbook.bin.rels": link("worksheet", "worksheets/sheet1.bin"),
            "xl/workbook.bin": book + record(144) + record(157, bytes(26)) + record(132),
            "xl/worksheets/sheet1.bin": sheet + record(146) + record(130),
        }
    )


@pytest.mark.parametrize("write", [xlsx, xls, ods, xlsb])
def test_what_is_hidden_is_left_out_with_a_note(make, tmp_path, write):
    root, _ = make(write(), f"tools.{write.__name__}")
    assert stored(root) == [("Rake", "red"), ("Hoe", "blue")]
    notes = " ".join(map(str, read_table(str(tmp_path / f"tools.{write.__name__}"), None).notes))
    assert ":1: left out the hidden column 'Bought at'" in notes and ":3: left out a hidden row" in notes


def test_a_merged_cell_of_an_open_document_holds_for_each_of_its_rows(make):
    assert stored(make(ods(merged=True), "tools.ods")[0]) == [("Rake", "red"), ("Hoe", "red")]


def test_what_is_hidden_later_is_left_out_from_then_on(make, tmp_path):
    root, _ = make(xlsx("", ()), "tools.xlsx")
    assert len(stored(root)) == 3
    (tmp_path / "tools.xlsx").write_bytes(xlsx("BC", (2, 3)))
    assert stored(root) == [("Hoe",)]
    notes = " ".join(data_notes(Folder(root, "en")))
    assert "2 hidden rows" in notes and "hidden column 'Colour'" in notes and "hidden sheet 'Drafts'" in notes
    refresh_folder(root)
    assert "Cray" not in (root / "data" / "sheet.csv").read_text()


@pytest.mark.parametrize("choice", [{"table": "Drafts"}, {"include": ["Bought at"]}])
def test_asking_for_what_is_hidden_names_the_cause(make, choice):
    with pytest.raises(CallframeError, match="is hidden"):
        make(xlsx(), "tools.xlsx", **choice)


def test_a_filter_loses_nothing_from_a_workbook_that_is_not_for_callers(tmp_path):
    (tmp_path / "labels.xlsx").write_bytes(xlsx())
    assert [cells for _, cells in read_sheet(tmp_path / "labels.xlsx").rows] == ROWS[1:]
