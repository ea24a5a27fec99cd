"""The rows and columns that a workbook hides, of which the reader of its cells knows nothing."""

import io
import posixpath
import struct
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError, iterparse

import xlrd  # type: ignore[import-untyped]

MergedRange = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell and of its last

# [MS-XLSB] 2.3.2: BrtRowHdr, BrtColInfo and BrtBundleSh.
_ROW, _COLUMNS, _SHEET = 0, 60, 156
_TRUE = ("1", "true")


@dataclass
class SheetLayout:
    """Rows and columns count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[MergedRange] = field(default_factory=list)  # OpenDocument's only; the reader has others'


def read_layout(content: bytes, sheet: str) -> SheetLayout:
    """Raises ValueError if it cannot tell, since a guess could publish what was hidden."""
    try:
        if not content.startswith(b"PK"):
            return _xls(content, sheet)
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            if "content.xml" in package.namelist():
                return _ods(package, sheet)
            book = _related(package, "", "Type", "/officeDocument")
            return (_xlsb if book.endswith(".bin") else _xlsx)(package, book, sheet)
    except (LookupError, ParseError, struct.error, zlib.error, xlrd.XLRDError) as error:
        raise ValueError(f"cannot tell which of its rows are hidden: {error}") from error


def _xls(content: bytes, name: str) -> SheetLayout:
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    sheet = book.sheet_by_name(name)
    return SheetLayout(
        [range(at, at + 1) for at, row in sheet.rowinfo_map.items() if row.hidden or not row.height],
        [range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden or not column.width],
    )


def _xlsx(package: zipfile.ZipFile, book: str, name: str) -> SheetLayout:
    ids = {one["name"]: one["id"] for tag, one in _elements(package, book) if tag == "sheet"}
    layout, row = SheetLayout(), 0
    for tag, one in _elements(package, _related(package, book, "Id", ids[name])):
        if tag == "col" and (one.get("hidden") in _TRUE or float(one.get("width", 1)) == 0):
            layout.hidden_columns.append(range(int(one["min"]) - 1, int(one["max"])))
        elif tag == "row":
            row = int(one.get("r", row + 1))
            if one.get("hidden") in _TRUE or float(one.get("ht", 1)) == 0:
                layout.hidden_rows.append(range(row - 1, row))
    return layout


def _xlsb(package: zipfile.ZipFile, book: str, name: str) -> SheetLayout:
    sheets = (_strings(body[8:]) for kind, body in _records(package.read(book)) if kind == _SHEET)
    ids, layout = {title: link for link, title, *_ in sheets}, SheetLayout()
    for kind, body in _records(package.read(_related(package, book, "Id", ids[name]))):
        if kind == _ROW:
            row, height, flags = struct.unpack_from("<I4xHxB", body)
            layout.hidden_rows += [range(row, row + 1)] if flags & 0x10 or not height else []
        elif kind == _COLUMNS:
            first, last, width, flags = struct.unpack_from("<III4xB", body)
            layout.hidden_columns += [range(first, last + 1)] if flags & 0x01 or not width else []
    return layout


def _ods(package: zipfile.ZipFile, name: str) -> SheetLayout:
    layout, inside = SheetLayout(), False
    rows, columns, cell = range(0), range(0), 0
    folded: list[bool] = []  # for each open group of rows or columns
    with package.open("content.xml") as file:
        for event, element in iterparse(file, ("start", "end")):
            tag, one = _local(element)
            if event == "end":
                folded = folded[:-1] if tag in ("table-row-group", "table-column-group") else folded
                element.clear()
                continue
            hidden = any(folded) or one.get("visibility", "visible") != "visible"
            if tag in ("table-row-group", "table-column-group"):
                folded.append(one.get("display") == "false")
            elif tag == "table":
                inside = one.get("name") == name
            elif inside and tag == "table-column":
                columns = range(columns.stop, columns.stop + int(one.get("number-columns-repeated", 1)))
                layout.hidden_columns += [columns] * hidden
            elif inside and tag == "table-row":
                rows, cell = range(rows.stop, rows.stop + int(one.get("number-rows-repeated", 1))), 0
                layout.hidden_rows += [rows] * hidden
            elif inside and tag in ("table-cell", "covered-table-cell"):
                down, across = (int(one.get(f"number-{way}-spanned", 1)) - 1 for way in ("rows", "columns"))
                layout.merges += [((rows.start, cell), (rows.start + down, cell + across))] if down else []
                cell += int(one.get("number-columns-repeated", 1))
    return layout


def _related(package: zipfile.ZipFile, part: str, key: str, ending: str) -> str:
    """The part that one of this part's relationships leads to."""
    folder, name = posixpath.split(part)
    links = _elements(package, posixpath.join(folder, "_rels", f"{name}.rels"))
    targets = [
        one["Target"]
        for _, one in links
        if key in one and (one[key] == ending if key == "Id" else one[key].endswith(ending))
    ]
    return posixpath.normpath(posixpath.join("/", folder, targets[0])).lstrip("/")


def _elements(package: zipfile.ZipFile, part: str) -> Iterator[tuple[str, dict[str, str]]]:
    with package.open(part) as file:
        for _, element in iterparse(file):
            yield _local(element)
            element.clear()


def _local(element: Element) -> tuple[str, dict[str, str]]:
    """Without namespaces, which differ between a format's strict and usual forms."""
    return element.tag.rpartition("}")[2], {key.rpartition("}")[2]: value for key, value in element.items()}


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(part):
        kind, at = _varint(part, at)
        size, at = _varint(part, at)
        yield kind, part[at : at + size]
        at += size


def _varint(part: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, lowest first, and where it ends."""
    number = 0
    for place in range(4):
        number |= (part[at + place] & 0x7F) << 7 * place
        if part[at + place] < 0x80:
            break
    return number, at + place + 1


def _strings(body: bytes) -> Iterator[str]:
    while body:
        end = 4 + 2 * struct.unpack_from("<I", body)[0]
        yield body[4:end].decode("utf-16-le")
        body = body[end:]
