"""Reads a file's rows for a table of the schema."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from callframe.domain.cell_notation import CellStyle
from callframe.errors import DomainError
from callframe.tables.reading.columns import CellValue, cell_error, read_column
from callframe.tables.reading.grid import Sheet, column_key, read_sheet, tidy
from callframe.tables.reading.secrets import withhold_secrets
from callframe.tables.reading.source import SourceFile, read_table

MAX_NOTES_ON_A_COLUMN, MAX_LINES_IN_A_NOTE = 20, 20
PUBLIC = "PUBLIC "  # before a column's type: its owner wants it heard, though it looks secret
_AS_WRITTEN = "callers hear this as it stands, with no yes or no; write "

NumberedRows = list[tuple[int, tuple[CellValue, ...]]]  # each with its line


@dataclass(frozen=True)
class SchemaColumn:
    name: str
    type: str  # as the schema declares it
    is_key: bool = False

    @property
    def is_public(self) -> bool:
        return self.type.startswith(PUBLIC)


def read_rows(
    path: Path, columns: Sequence[SchemaColumn], source: SourceFile | None
) -> tuple[NumberedRows, list[DomainError]]:
    """Rows with their values in the order of `columns`, and notes on what was left out.

    A table with a source is kept by people: other columns are ignored, and a cell that cannot be read is
    empty. In any other table both are mistakes.
    """
    if source:
        sheet = tidy(read_table(str(path), source.table))
        return served_rows(sheet, columns, source), sheet.notes
    sheet = read_sheet(path)
    places = _places(sheet, columns)
    known = {column_key(column.name) for column in columns}
    for name in filter(None, map(column_key, sheet.header)):
        if name not in known or list(map(column_key, sheet.header)).count(name) > 1:
            problem = f"{name} twice" if name in known else f"the unknown column {name[:40]!r}"
            raise DomainError(path, sheet.header_line, f"the header has {problem}")
    keys = [place for place, column in zip(places, columns, strict=True) if column.is_key]
    for line, cells in sheet.rows:
        if problem := _row_problem(sheet.header, cells, keys):
            raise DomainError(path, line, problem)
    notes, sheet.notes = sheet.notes, []
    rows = typed_rows(sheet, columns, CellStyle())
    if sheet.notes:
        raise sheet.notes[0]
    return rows, notes


def served_rows(sheet: Sheet, columns: Sequence[SchemaColumn], style: CellStyle) -> NumberedRows:
    """Of a table that people keep: without secrets, and empty in a column that they have since hidden."""
    if gone := [name for name in sheet.hidden if column_key(name) not in map(column_key, sheet.header)]:
        sheet.header = [*sheet.header, *gone]
        sheet.rows = [(line, cells + [""] * len(gone)) for line, cells in sheet.rows]
    places = dict(zip(_places(sheet, columns), columns, strict=True))
    withhold_secrets(sheet, places, [place for place, column in places.items() if column.is_public])
    return typed_rows(sheet, columns, style)


def typed_rows(sheet: Sheet, columns: Sequence[SchemaColumn], style: CellStyle) -> NumberedRows:
    """A cell that cannot be read has no value, and gets a note on the sheet."""
    typed = []
    for place, column in zip(_places(sheet, columns), columns, strict=True):
        values = read_column(sheet, place, column.type.removeprefix(PUBLIC), style)
        advice = {cell: f"{advice}, or leave the cell empty" for cell, advice in values.unreadable.items()}
        _note_cells(
            sheet, place, advice | {cell: _AS_WRITTEN + one for cell, one in values.as_written.items()}
        )
        typed.append([values.of[cell] for cell in sheet.column(place)])
    return list(zip((line for line, _ in sheet.rows), zip(*typed, strict=True), strict=True))


def _note_cells(sheet: Sheet, place: int, advice: dict[str, str]) -> None:
    for cell in list(advice)[:MAX_NOTES_ON_A_COLUMN]:
        sheet.notes.append(cell_error(sheet, place, cell, advice[cell]))
    if unnamed := set(list(advice)[MAX_NOTES_ON_A_COLUMN:]):
        lines = [line for line, cells in sheet.rows if cells[place] in unnamed]
        listed = ", ".join(map(str, lines[:MAX_LINES_IN_A_NOTE]))
        listed += "..." if len(lines) > MAX_LINES_IN_A_NOTE else ""
        sheet.note(lines[0], f"{sheet.header[place]} cannot be read on {len(lines):,} more lines: {listed}")


def _places(sheet: Sheet, columns: Sequence[SchemaColumn]) -> list[int]:
    given, wanted = list(map(column_key, sheet.header)), [column_key(column.name) for column in columns]
    if lacking := [name for name in wanted if name not in given]:
        problem = f"the header lacks {lacking[0]}; it must name {', '.join(wanted)}"
        raise DomainError(sheet.path, sheet.header_line, problem)
    return [given.index(name) for name in wanted]


def _row_problem(header: list[str], cells: list[str], keys: list[int]) -> str:
    if len(cells) != len(header):
        return f"the row has {len(cells)} cells and the header has {len(header)}"
    if "" in header and any(cell for name, cell in zip(header, cells, strict=True) if not name):
        return "the row has a value in a column with no name"
    if cells == header:
        return "the header is repeated here"
    return next(
        (f"{header[place]} is a key, so it cannot be empty" for place in keys if not cells[place]), ""
    )
