"""`callframe new`: a table in, a working domain folder out."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from callframe.cli.options import option, with_settings
from callframe.errors import CallframeError
from callframe.settings import Settings

if TYPE_CHECKING:
    from callframe.tables.deriving.plan import TablePlan

KIND_NAMES = {
    "flag": "yes or no",
    "datetime": "date and time",
    "hours": "opening hours",
    "contact": "email or web address",
}

DateOrder = StrEnum("DateOrder", ["dmy", "mdy"])
DecimalMark = StrEnum("DecimalMark", ["point", "comma"])
Like = StrEnum("Like", ["flights"])
ColumnNames = list[str] | None


@with_settings("language")
def new(
    settings: Settings,
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    origin: Annotated[
        str | None, option("from", "CSV, a workbook or a database.", metavar="FILE|URL")
    ] = None,
    table: Annotated[str | None, option("table", "The sheet or table to read.", metavar="NAME")] = None,
    name: Annotated[
        str | None, option("name-column", "The column that names a row.", metavar="COLUMN")
    ] = None,
    noun: Annotated[
        str | None, option("noun", "What one row is called, such as dish.", metavar="WORD")
    ] = None,
    include: Annotated[
        ColumnNames, option("include", "Let callers hear a column that is off.", metavar="COLUMN")
    ] = None,
    exclude: Annotated[ColumnNames, option("exclude", "Leave a column out.", metavar="COLUMN")] = None,
    kind: Annotated[ColumnNames, option("kind", "Say what a column holds.", metavar="COLUMN=KIND")] = None,
    date_order: Annotated[DateOrder | None, option("date-order", "How 01/02/2027 is meant.")] = None,
    decimal: Annotated[
        DecimalMark | None, option("decimal", "The decimal mark, for numbers like 1.250.")
    ] = None,
    like: Annotated[Like | None, option("like", "Put a plain timetable behind the flights line.")] = None,
    refresh: Annotated[bool, option("refresh", "Copy the rows again, and keep the rest of DIR.")] = False,
) -> None:
    """Write a domain folder that answers questions about a table."""
    from callframe.domain.cell_notation import CellStyle
    from callframe.tables.deriving.folder import recorded_source, refresh_table, write_domain
    from callframe.tables.deriving.plan import OwnerChoices
    from callframe.tables.deriving.timetable import write_timetable

    style = CellStyle.model_validate({"date_order": date_order, "decimal": decimal})
    kinds = {
        header.strip(): said.strip() for header, _, said in (item.rpartition("=") for item in kind or [])
    }
    choices = OwnerChoices(name, noun, tuple(include or ()), tuple(exclude or ()), kinds)
    if (refresh or like) and choices != OwnerChoices():
        raise CallframeError("columns can be chosen only for a new folder, and not with --like")
    if refresh:
        source, origin = recorded_source(folder, origin)
        source = source.model_copy(
            update=style.model_dump(exclude_none=True) | ({"table": table} if table else {})
        )
        sheet = refresh_table(folder, source, origin)
    elif origin is None:
        raise CallframeError("say where the table is, with --from FILE or --from URL")
    elif like:
        sheet = write_timetable(folder, like, origin, table, style)
    else:
        plan, sheet = write_domain(folder, origin, table, style, choices, settings.language)
        _show(plan)
    for note in sheet.notes:
        print(note)
    path = shlex.quote(str(folder.resolve()))
    print(f"Copied {len(sheet.rows):,} rows. Try: callframe chat --domain {path}")


def _show(plan: "TablePlan") -> None:
    units = {facet.header: facet.said_unit for facet in plan.facets if facet.form != "tally"}
    lines = {
        column.header: "name"
        if column.header == plan.name.header
        else KIND_NAMES.get(column.kind, column.kind)
        + (f", in {unit}" if (unit := units.get(column.header)) else "")
        for column in plan.columns
    }
    lines |= {header: f"left out: {why}" for header, why in plan.left_out.items()}
    width = max(map(len, lines))
    print(f"Each row is one {plan.nouns[0]}, and the columns are:")
    print("\n".join(f"  {header:<{width}}  {line}" for header, line in lines.items()))
    if plan.of_people:
        print(
            "This table is about people, so only what is plainly public is on. Any caller can hear it,"
            " names too.\nTo change that, delete the folder and run this again with --include or --exclude."
        )
