"""Puts a plain table behind a shipped domain, through views in that domain's own schema."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from callframe.domain.cell_notation import CellStyle, notation
from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import SHIPPED
from callframe.errors import DomainError
from callframe.tables.csv_tables import NumberedRows, SchemaColumn, served_rows
from callframe.tables.deriving.copies import write_served
from callframe.tables.deriving.facets import quoted
from callframe.tables.deriving.inference import KINDS, CellSample, infer
from callframe.tables.deriving.plan import key_of
from callframe.tables.deriving.templates import template, to_yaml
from callframe.tables.deriving.vocabulary import TEMPLATES, finds, read_vocabulary
from callframe.tables.reading.grid import Sheet
from callframe.tables.schema import table_columns


class WantedColumn(Spec):
    header: str
    kind: str
    optional: bool = False


class TimetableLayout(Spec):
    columns: dict[str, WantedColumn]
    copied: dict[str, str]
    views: list[str]


@dataclass(frozen=True)
class TimetableSheet:
    columns: dict[str, SchemaColumn]  # by role
    unit: str  # of the durations
    rows: NumberedRows


def read_timetable(sheet: Sheet, style: CellStyle) -> TimetableSheet:
    layout = _layout()
    headers = _headers(sheet, layout)
    unit = _duration_unit(sheet, headers.get("duration"))
    columns = {
        role: SchemaColumn(header, KINDS[layout.columns[role].kind] + f' "{unit}"' * (role == "duration"))
        for role, header in headers.items()
    }
    noted, rows = len(sheet.notes), served_rows(sheet, list(columns.values()), style)
    if sheet.notes[noted:]:
        raise sheet.notes[noted]  # days that were misread would pass for every day
    for line, values in rows:
        for role, value in zip(headers, values, strict=True):
            if value is None and not layout.columns[role].optional:
                sheet.note(line, f"left out a row with no {headers[role]}")
    return TimetableSheet(columns, unit, rows)


def write_timetable(target: Path, like: str, timetable: TimetableSheet, title: str) -> None:
    layout, shipped, columns = _layout(), SHIPPED / like, timetable.columns
    # The shipped dialog tests are about the shipped rows, and so is the notice.
    ignored = shutil.ignore_patterns("data", "dialogs")
    shutil.copytree(shipped, target, ignore=ignored, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for wording in target.glob("*/wording.yaml"):
        text = re.sub(
            r"(?m)^(title|notice|suggestions):.*\n(?: .*\n)*", "", wording.read_text(encoding="utf-8")
        )
        wording.write_text(f"{text}\ntitle: {to_yaml(title)}\n", encoding="utf-8")
    data, tables = target / "data", table_columns(shipped / "data")
    write_served(data / "timetable.csv", [column.name for column in columns.values()], timetable.rows)
    for name, new_name in layout.copied.items():
        shutil.copyfile(shipped / "data" / f"{name}.csv", data / f"{new_name}.csv")
    schema = template("timetable.sql").render(
        {role: quoted(key_of(columns[role].name)) if role in columns else None for role in layout.columns},
        definitions=[f"{quoted(key_of(column.name))} {column.type}" for column in columns.values()],
        copied={new_name: tables[name] for name, new_name in layout.copied.items()},
        empty={name: tables[name] for name in tables if name not in (*layout.copied, *layout.views)},
        minutes=notation().units[timetable.unit].size,
        weekdays=[notation().day_name(day) for day in range(1, 8)],
    )
    (data / "schema.sql").write_text(schema, encoding="utf-8")


def _layout() -> TimetableLayout:
    return read_spec([TEMPLATES / "timetable.yaml"], TimetableLayout)


def _duration_unit(sheet: Sheet, header: str | None) -> str:
    cells = CellSample(sheet.column(sheet.header.index(header)) if header else [])
    unit = infer(header, cells, read_vocabulary("en"), "number").unit if header else None
    return "hour" if unit == "hour" else "minute"


def _headers(sheet: Sheet, layout: TimetableLayout) -> dict[str, str]:
    headers: dict[str, str] = {}
    for place, header in enumerate(sheet.header):
        timed = CellSample(sheet.column(place)).mostly(
            lambda cell: cell[0].isdecimal() or cell.lower() in notation().clocks
        )
        roles = (
            role
            for role, wanted in layout.columns.items()
            if role not in headers and finds(wanted.header, header) and (timed or wanted.kind != "time")
        )
        if role := next(roles, None):
            headers[role] = header
        else:
            sheet.note(sheet.header_line, f"left out the column {header}, which the line has no use for")
    needed = [role for role, wanted in layout.columns.items() if not wanted.optional]
    if lacking := [role for role in needed if role not in headers]:
        problem = f"no column for {', '.join(lacking)}: name them {', '.join(layout.columns)}"
        raise DomainError(sheet.path, sheet.header_line, problem)
    return headers
