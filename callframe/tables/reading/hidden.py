"""What a workbook hides, and what it shows as percentages. The reader of its cells knows neither."""

import io
import posixpath
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import product
from xml.etree.ElementTree import Element, ParseError, iterparse

import xlrd  # type: ignore[import-untyped]

MergedRange = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell and of its last

# [MS-XLSB] 2.3.2: BrtRowHdr, BrtColInfo and BrtBundleSh.
_ROW, _COLUMNS, _SHEET = 0, 60, 156
_BUILT_IN_PERCENTAGES = ("9", "10")
_MAX_REPEATS = 1000
_TRUE = ("1", "true")


@dataclass
class SheetLayout:
    """Rows and columns count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[MergedRange] = field(default_factory=list)  # OpenDocument's only; the reader has others'
    percentages: set[tuple[int, int]] = field(default_factory=set)  # the cells that show 0.25 as 25%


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
    formats = (book.format_map.get(style.format_key) for style in book.xf_list)
    styles = {at for at, shown in enumerate(formats) if shown and _is_percentage(shown.format_str or "")}
    cells = ((row, at) for row in range(sheet.nrows if styles else 0) for at in range(sheet.row_len(row)))
    return SheetLayout(
        [range(at, at + 1) for at, row in sheet.rowinfo_map.items() if row.hidden or not row.height],
        [range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden or not column.width],
        percentages={cell for cell in cells if sheet.cell_xf_index(*cell) in styles},
    )


def _xlsx(package: zipfile.ZipFile, book: str, name: str) -> SheetLayout:
    ids = {one["name"]: one["id"] for tag, one in _elements(package, book) if tag == "sheet"}
    layout, row, styles, cells = SheetLayout(), 0, _percentage_styles(package, book), []
    for tag, one in _elements(package, _related(package, book, "Id", ids[name])):
        if tag == "col" and (one.get("hidden") in _TRUE or float(one.get("width", 1)) == 0):
            layout.hidden_columns.append(range(int(one["min"]) - 1, int(one["max"])))
        elif tag == "c" and styles:
            cells.append(one)
        elif tag == "row":
            row, column = int(one.get("r", row + 1)), -1
            for cell in cells:
                letters = cell.get("r", "").rstrip("0123456789")
                column = (
                    reduce(lambda at, sign: 26 * (at + 1) + ord(sign) - ord("A"), letters, -1)
                    if letters
                    else column + 1
                )
                layout.percentages.update([(row - 1, column)] * (int(cell.get("s", 0)) in styles))
            cells.clear()
            if one.get("hidden") in _TRUE or float(one.get("ht", 1)) == 0:
                layout.hidden_rows.append(range(row - 1, row))
    return layout


def _percentage_styles(package: zipfile.ZipFile, book: str) -> set[int]:
    try:
        elements = list(_elements(package, _related(package, book, "Type", "/styles")))
    except LookupError:
        return set()
    own = {one["numFmtId"] for tag, one in elements if tag == "numFmt" and _is_percentage(one["formatCode"])}
    styles: list[str] = []
    for tag, one in elements:  # each comes after its children
        if tag == "cellXfs":
            break
        styles = [] if tag == "cellStyleXfs" else styles + [one.get("numFmtId", "")] * (tag == "xf")
    return {at for at, shown in enumerate(styles) if shown in own or shown in _BUILT_IN_PERCENTAGES}


def _is_percentage(number_format: str) -> bool:
    """A sign in quotes is only printed, and does not scale the number."""
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format)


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
                width = int(one.get("number-columns-repeated", 1))
                if one.get("value-type") == "percentage":
                    layout.percentages.update(
                        product(rows[:_MAX_REPEATS], range(cell, cell + min(width, _MAX_REPEATS)))
                    )
                cell += width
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
