"""Puts a plain table behind a shipped domain, through views in that domain's own schema."""

import re
import shutil
from pathlib import Path

from callframe.domain.cell_notation import CellStyle, notation
from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import SHIPPED
from callframe.errors import DomainError
from callframe.tables.csv_tables import SchemaColumn, served_rows
from callframe.tables.deriving.facets import quoted
from callframe.tables.deriving.folder import copy_rows, new_folder
from callframe.tables.deriving.inference import KINDS, CellSample, infer
from callframe.tables.deriving.plan import key_of
from callframe.tables.deriving.templates import template
from callframe.tables.deriving.vocabulary import TEMPLATES, finds, read_vocabulary
from callframe.tables.embedded import table_columns
from callframe.tables.reading.grid import Sheet, tidy
from callframe.tables.reading.source import read_table


class WantedColumn(Spec):
    header: str
    kind: str
    optional: bool = False


class TimetableLayout(Spec):
    columns: dict[str, WantedColumn]
    copied: dict[str, str]
    views: list[str]


def write_timetable(target: Path, like: str, origin: str, table: str | None, style: CellStyle) -> Sheet:
    layout, shipped = read_spec([TEMPLATES / "timetable.yaml"], TimetableLayout), SHIPPED / like
    with new_folder(target) as draft:
        sheet = tidy(read_table(origin, table))
        headers = _headers(sheet, layout)
        unit = _duration_unit(sheet, headers.get("duration"))
        columns = [
            SchemaColumn(header, KINDS[layout.columns[role].kind] + f' "{unit}"' * (role == "duration"))
            for role, header in headers.items()
        ]
        # The shipped dialog tests are about the shipped rows, and so is the notice.
        shutil.copytree(shipped, draft, ignore=shutil.ignore_patterns("data", "dialogs"), dirs_exist_ok=True)
        for wording in draft.glob("*/wording.yaml"):
            text = re.sub(
                r"(?m)^(notice|suggestions):.*\n(?: .*\n)*", "", wording.read_text(encoding="utf-8")
            )
            wording.write_text(text, encoding="utf-8")
        data, tables = draft / "data", table_columns(shipped / "data")
        data.mkdir()
        for name, new_name in layout.copied.items():
            shutil.copyfile(shipped / "data" / f"{name}.csv", data / f"{new_name}.csv")
        schema = template("timetable.sql").render(
            {role: quoted(key_of(headers[role])) if role in headers else None for role in layout.columns},
            definitions=[f"{quoted(key_of(column.name))} {column.type}" for column in columns],
            copied={new_name: tables[name] for name, new_name in layout.copied.items()},
            empty={name: tables[name] for name in tables if name not in (*layout.copied, *layout.views)},
            minutes=notation().units[unit].size,
            weekdays=[notation().day_name(day) for day in range(1, 8)],
        )
        (data / "schema.sql").write_text(schema, encoding="utf-8")
        noted, rows = len(sheet.notes), served_rows(sheet, columns, style)
        if sheet.notes[noted:]:
            raise sheet.notes[noted]  # days that were misread would pass for every day
        for line, values in rows:
            for role, value in zip(headers, values, strict=True):
                if value is None and not layout.columns[role].optional:
                    sheet.note(line, f"left out a row with no {headers[role]}")
        copy_rows(data / "timetable.csv", list(headers.values()), rows, origin, sheet, style)
    return sheet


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
