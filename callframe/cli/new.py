"""`callframe new`: a table or an FAQ in, a working line out."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from callframe.cli.options import option, with_settings
from callframe.errors import CallframeError
from callframe.settings import Settings

if TYPE_CHECKING:
    from callframe.tables.deriving.folder import NewLine
    from callframe.tables.deriving.plan import OwnerChoices, TablePlan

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


@with_settings("language", "timezone")
def new(
    settings: Settings,
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    origins: Annotated[
        list[str] | None,
        option("from", "CSV, a workbook or a database. Repeat it to add an FAQ.", metavar="FILE|URL"),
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
    """Write a line that answers questions about a table, or from an FAQ."""
    from callframe.domain.cell_notation import CellStyle
    from callframe.tables.deriving.folder import write_domain
    from callframe.tables.deriving.plan import OwnerChoices
    from callframe.tables.deriving.refreshing import refresh_folder

    style = CellStyle.model_validate({"date_order": date_order, "decimal": decimal})
    kinds = {
        header.strip(): said.strip() for header, _, said in (item.rpartition("=") for item in kind or [])
    }
    choices = OwnerChoices(name, noun, tuple(include or ()), tuple(exclude or ()), kinds)
    if (refresh or like) and choices != OwnerChoices():
        raise CallframeError("columns can be chosen only for a new folder, and not with --like")
    if refresh:
        rows, faq, notes = refresh_folder(folder, origins or (), table, style, settings.language)
        for note in notes:
            print(note)
    elif not origins:
        raise CallframeError("say where the table is, with --from FILE or --from URL")
    else:
        language, zone = settings.language, settings.timezone
        line = write_domain(
            folder, origins, table, style, choices, language, like=like and like.value, timezone=zone
        )
        rows, faq = line.table, line.faq
        _report(line, choices, settings)
        print(f"Wrote {folder / 'line.yaml'}, where you can change any of this.")
    path = shlex.quote(str(folder.resolve()))
    counts = [(len(sheet.rows), what) for sheet, what in ((rows, "row"), (faq, "FAQ question")) if sheet]
    copied = " and ".join(f"{count:,} {what}{'s' * (count != 1)}" for count, what in counts)
    print(f"Copied {copied or 'nothing'}. Try: callframe chat --domain {path}")


def _report(line: "NewLine", choices: "OwnerChoices", settings: Settings) -> None:
    from callframe.tables.deriving.doubts import doubts_of
    from callframe.tables.deriving.vocabulary import read_vocabulary

    plan, table, faq = line
    if table and table.guess:
        print(f"Read the table {table.name!r}.")
    if plan:
        _show(plan)
    if faq:
        answers = len(set(faq.column(1)))
        print(f"{faq.path.name} is an FAQ. Answers: {answers:,}. Questions: {len(faq.rows):,}.")
    guesses = tuple(sheet.guess for sheet in (table, faq) if sheet and sheet.guess)
    for note in (str(note) for sheet in (table, faq) if sheet for note in sheet.notes):
        if not note.endswith(guesses):
            print(note)
    doubts = [f"Which table to use. It {guess}." for guess in guesses]
    if plan and table:
        vocabulary = read_vocabulary(settings.language)
        doubts += doubts_of(plan, table, choices, settings.timezone, vocabulary)
    if doubts:
        print("Unsure of:", *doubts, sep="\n  ")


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
            " names too."
        )
