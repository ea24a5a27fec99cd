"""`callframe new`: a table or an FAQ in, a working line out."""

import shlex
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from callframe.cli.options import option, with_settings
from callframe.errors import CallframeError
from callframe.settings import Settings

if TYPE_CHECKING:
    from callframe.domain.line_file import IdentifyEntry
    from callframe.tables.deriving.folder import NewLine
    from callframe.tables.deriving.line_plan import LinePlan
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
        option(
            "from",
            "CSV, a workbook, a database or a GTFS feed. Repeat it for more tables, or an FAQ.",
            metavar="FILE|URL",
        ),
    ] = None,
    table: Annotated[list[str] | None, option("table", "A sheet or table to read.", metavar="NAME")] = None,
    opened: Annotated[
        list[str] | None, option("open", "Let any caller hear a table that would be closed.", metavar="TABLE")
    ] = None,
    identify: Annotated[
        str | None,
        option("identify", "Callers prove who they are by these columns.", metavar="TABLE:COLUMN,..."),
    ] = None,
    book: Annotated[
        str | None, option("book", "Each row of this table is a slot that can be booked.", metavar="TABLE")
    ] = None,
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
    """Write a line that answers questions about tables or a GTFS feed, or from an FAQ."""
    from callframe.domain.cell_notation import CellStyle
    from callframe.tables.deriving.derived import open_folder
    from callframe.tables.deriving.folder import write_domain
    from callframe.tables.deriving.plan import OwnerChoices
    from callframe.tables.deriving.refreshing import refresh_folder
    from callframe.transit.feed import is_feed

    style = CellStyle.model_validate({"date_order": date_order, "decimal": decimal})
    kinds = {
        header.strip(): said.strip() for header, _, said in (item.rpartition("=") for item in kind or [])
    }
    choices = OwnerChoices(
        name, noun, tuple(include or ()), tuple(exclude or ()), kinds, opened=tuple(opened or ())
    )
    if (refresh or like) and choices != OwnerChoices():
        raise CallframeError("columns can be chosen only for a new folder, and not with --like")
    if refresh and (identify or book or len(table or ()) > 1):
        raise CallframeError("--refresh only renews rows: to change the line, edit its line.yaml")
    if not refresh and (feeds := [origin for origin in origins or () if is_feed(Path(origin).expanduser())]):
        if feeds[1:]:
            raise CallframeError("a line can have only one feed: merge them, or write a line for each")
        if table or like or identify or book or date_order or decimal or choices != OwnerChoices():
            raise CallframeError("these options are for a table, and not for a GTFS feed")
        _new_transit(folder, feeds[0], [origin for origin in origins or () if origin not in feeds], settings)
        return
    has_feed = False
    if refresh:
        sheets, faq, notes, has_feed = refresh_folder(
            folder, origins or (), table[0] if table else None, style, settings.language
        )
        for note in notes:
            print(note)
    elif not origins:
        raise CallframeError("say where the table is, with --from FILE or --from URL")
    else:
        language, zone = settings.language, settings.timezone
        line = write_domain(
            folder,
            origins,
            table,
            style,
            choices,
            language,
            like=like and like.value,
            timezone=zone,
            identify=_identify(identify),
            book=book,
        )
        served = line.several.plan if line.several else None
        sheets = (
            [served.sheets[name] for name in served.plans] if served else [line.table] if line.table else []
        )
        sheets += [line.diary.sheet] if line.diary else []
        faq = line.faq
        _report(line, choices, settings)
        print(f"Wrote {folder / 'line.yaml'}, where you can change any of this.")
        open_folder(str(folder.resolve()), language)  # far cheaper now, with all it needs loaded, than later
    path = shlex.quote(str(folder.resolve()))
    counts = [(sum(len(sheet.rows) for sheet in sheets), "row")] * bool(sheets)
    counts += [(len(faq.rows), "FAQ question")] if faq else []
    copied = " and ".join(
        ["the feed"] * has_feed + [f"{count:,} {what}{'s' * (count != 1)}" for count, what in counts]
    )
    print(f"Copied {copied or 'nothing'}. Try: callframe chat --domain {path}")


def _new_transit(folder: Path, feed: str, others: list[str], settings: Settings) -> None:
    from callframe.tables.deriving.folder import write_transit_line
    from callframe.transit.expiry import expiry_warnings

    read, faq = write_transit_line(folder, feed, others, settings.language)
    network, calendar = read.network, read.network.calendar
    print(f"{Path(feed).name} is a GTFS feed.", "\n".join(read.summary))
    if faq:
        print(f"{faq.path.name} is an FAQ. Questions: {len(faq.rows):,}.")
    for note in (*read.notes, *expiry_warnings(network, datetime.now(calendar.zone).date())):
        print(note)
    print(f"Wrote {folder / 'line.yaml'}. Try: callframe chat --domain {shlex.quote(str(folder.resolve()))}")


def _report(line: "NewLine", choices: "OwnerChoices", settings: Settings) -> None:
    from callframe.tables.deriving.doubts import doubts_of, doubts_of_several
    from callframe.tables.deriving.vocabulary import read_vocabulary

    plan, table, faq, several, diary = line
    vocabulary, doubts = read_vocabulary(settings.language), list[str]()
    sheets = [sheet for sheet in (table, faq) if sheet]
    if several:
        _show_several(several.plan)
        sheets += [several.plan.sheets[name] for name in several.plan.tables]
        doubts += doubts_of_several(several.plan, several.choices, settings.timezone, vocabulary)
    if diary:
        print(diary.report())
        sheets.append(diary.sheet)
    if plan:
        _show(plan)
    if faq:
        answers = len(set(faq.column(1)))
        print(f"{faq.path.name} is an FAQ. Answers: {answers:,}. Questions: {len(faq.rows):,}.")
    for note in (str(note) for sheet in sheets for note in sheet.notes):
        print(note)
    if plan and table:
        doubts += doubts_of(plan, table, choices, settings.timezone, vocabulary)
    if doubts:
        print("Unsure of:", *doubts, sep="\n  ")


def _identify(given: str | None) -> "IdentifyEntry | None":
    from callframe.domain.line_file import IdentifyEntry

    if given is None:
        return None
    table, _, columns = given.partition(":")
    try:
        return IdentifyEntry(
            table=table.strip(), by=[one.strip() for one in columns.split(",") if one.strip()]
        )
    except ValueError as error:
        raise CallframeError("write --identify as TABLE:COLUMN,COLUMN, with one to six columns") from error


def _show_several(line: "LinePlan") -> None:
    for name, plan in line.plans.items():
        parents = [link.parent for link in line.served_links if link.table == name]
        if not plan.facets:
            print(f"{name} pairs {' with '.join(parents)}.")
            continue
        print(f"{name}{' (each caller hears only their own rows)' * plan.private}:", end=" ")
        links = {
            header: f"from {link.parent}" for link, header in line.named_links.items() if link.table == name
        }
        _show(
            plan,
            links | {header: f"counted in {child}" for child, header in line.tallies.get(name, {}).items()},
        )
    if closed := [f"{name}: {why}" for name, why in line.closed.items() if name not in line.plans]:
        print("Closed to callers (--open TABLE opens one):", *closed, sep="\n  ")


def _show(plan: "TablePlan", related: dict[str, str] | None = None) -> None:
    units = {facet.header: facet.said_unit for facet in plan.facets if facet.form != "tally"}
    lines = {
        column.header: "name"
        if column.header == plan.name.header
        else KIND_NAMES.get(column.kind, column.kind)
        + (f", in {unit}" if (unit := units.get(column.header)) else "")
        for column in plan.columns
    }
    lines |= related or {}
    lines |= {header: f"left out: {why}" for header, why in plan.left_out.items()}
    width = max(map(len, lines))
    print(f"Each row is one {plan.nouns[0]}, and the columns are:")
    print("\n".join(f"  {header:<{width}}  {line}" for header, line in lines.items()))
    if plan.of_people and not plan.private:
        print(
            "This table is about people, so only what is plainly public is on. Any caller can hear it,"
            " names too."
        )
