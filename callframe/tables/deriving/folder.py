"""Writes a new line's folder: line.yaml, a copy of the columns that are on, and starter tests."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from callframe.domain.cell_notation import CellStyle
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import HIDDEN, IdentifyEntry, LineFile, TableEntry
from callframe.errors import CallframeError
from callframe.tables.deriving.building import title_of
from callframe.tables.deriving.copies import FAQ_COPY, copy_path, replace_text, write_copy
from callframe.tables.deriving.diary.listing import NewDiary
from callframe.tables.deriving.facets import slug_of
from callframe.tables.deriving.inference import CellSample
from callframe.tables.deriving.listing import NewTables
from callframe.tables.deriving.plan import OwnerChoices, TablePlan, plan_table
from callframe.tables.deriving.several import copied_headers
from callframe.tables.deriving.sources import SourceSheet, find_table, read_sources
from callframe.tables.deriving.templates import render_starter, template
from callframe.tables.deriving.timetable import read_timetable
from callframe.tables.deriving.transit import ReadFeed, keep_feed
from callframe.tables.deriving.vocabulary import read_vocabulary
from callframe.tables.faq import faq_sheet
from callframe.tables.reading.grid import Sheet, column_key
from callframe.tables.reading.source import source_file


class NewLine(NamedTuple):
    plan: TablePlan | None  # of a line's only table; a timetable has none
    table: Sheet | None
    faq: Sheet | None
    several: NewTables | None = None
    diary: NewDiary | None = None


def write_domain(
    target: Path,
    origins: str | Sequence[str],
    table: str | Sequence[str] | None,
    style: CellStyle,
    choices: OwnerChoices,
    language: str,
    *,
    like: str | None = None,
    timezone: str | None = None,
    identify: IdentifyEntry | None = None,
    book: str | None = None,
) -> NewLine:
    """`book` names the table whose rows are slots."""
    origins = [origins] if isinstance(origins, str) else origins
    wanted = [table] if isinstance(table, str) else table or []
    _check_zone(timezone)
    with _new_folder(target, origins) as draft:
        sources, questions = read_sources(origins, wanted, language)
        plan, several, tables, keys = None, None, dict[str, Any](), dict[str, Any]()
        apart, diary = [_table_of_slots(book, sources)] if book else [], None
        data = next(iter(sources.values()), None)
        if identify:
            identify = identify.model_copy(update={"table": find_table(identify.table, list(sources))})
            keys["identify"] = identify.model_dump(exclude_defaults=True)
        if like and (len(sources) > 1 or identify or apart):
            raise CallframeError("a timetable must be its line's only table: choose it with --table")
        if len(sources) > 1 or identify or apart:
            several, data = (
                NewTables(sources, style, choices, read_vocabulary(language), identify, apart),
                None,
            )
            if not (several.plan.tables or questions or apart):
                why = "; ".join(map(": ".join, several.plan.closed.items()))
                raise CallframeError(f"every table is closed ({why}): give --open TABLE, or --identify")
            for name in several.in_order(named=bool(wanted)):
                headers = copied_headers(several.plan, name, identify, language)
                tables[name] = _keep(draft, target, name, sources[name], headers, True) | several.entry(name)
            for name in apart:
                entry = TableEntry.model_validate(tables[name] | style.model_dump())
                diary = NewDiary(several.plan, name, entry, language, timezone)
                keys["book"] = diary.entry(slug_of(target.resolve().name))
            plan = next(
                (one for name in tables if (one := several.plan.tables.get(name)) and not one.private), None
            )
        elif data and like:
            headers = [column.name for column in read_timetable(data.sheet, style).columns.values()]
            tables["timetable"] = _keep(draft, target, "timetable", data, headers) | {"like": like}
        elif data:
            plan = plan_table(data.sheet, style, choices, read_vocabulary(language))
            headers = [column.header for column in plan.columns]
            tables[plan.table] = _keep(draft, target, plan.table, data, headers) | _entry(
                plan, data.sheet, choices
            )
        elif like or choices != OwnerChoices():
            raise CallframeError("these options are for a table, and the only source is an FAQ")
        faq = faq_sheet(questions.sheet) if questions else None
        text = template(LINE_FILE).render(
            name=title_of(target),
            timezone=timezone,
            tables={name: entry | style.model_dump(exclude_none=True) for name, entry in tables.items()},
            transit=None,
            closed=several and several.plan.closed,
            more=keys,
            faq=questions
            and faq
            and _keep(draft, target, FAQ_COPY, questions._replace(sheet=faq), faq.header),
        )
        replace_text(draft / LINE_FILE, text)
        if plan or not like:
            read_vocabulary(language)
            starter = render_starter(plan, faq.rows[0][1][0] if faq else None, language, bool(diary))
            replace_text(draft / language / "dialogs" / "starter.txt", starter)
    return NewLine(None if several else plan, data.sheet if data else None, faq, several, diary)


def write_transit_line(
    target: Path, feed: str, others: Sequence[str], language: str
) -> tuple[ReadFeed, Sheet | None]:
    """The other source may be an FAQ."""
    path = Path(feed).expanduser()
    with _new_folder(target, [feed, *others]) as draft:
        tables, questions = read_sources(others, [], language)
        if tables:
            raise CallframeError(
                f"a feed can share a line with an FAQ, but not with the table {next(iter(tables))}"
            )
        read, faq = ReadFeed(path, language), faq_sheet(questions.sheet) if questions else None
        text = template(LINE_FILE).render(
            name=read.agency or title_of(target),
            timezone=None,
            transit=keep_feed(path, target, draft),
            tables={},
            closed=None,
            more={},
            faq=questions
            and faq
            and _keep(draft, target, FAQ_COPY, questions._replace(sheet=faq), faq.header),
        )
        replace_text(draft / LINE_FILE, text)
        read.write_starter(draft)
    return read, faq


def _table_of_slots(given: str, sources: Mapping[str, SourceSheet]) -> str:
    """It may be named by its file or its sheet."""
    named = (name for name, one in sources.items() if given in (one.sheet.name, one.sheet.path.name))
    return next(named, None) or find_table(given, list(sources))


def _check_zone(timezone: str | None) -> None:
    try:
        LineFile(timezone=timezone)
    except ValueError as error:
        raise CallframeError(f"no time zone {timezone!r}: name one such as America/Denver") from error


def _keep(
    draft: Path, target: Path, name: str, source: SourceSheet, headers: Sequence[str], brief: bool = False
) -> dict[str, Any]:
    """Copies a source, unless it is in the folder, and gives the keys that say where it is."""
    file, root = source_file(source.origin), target.resolve()
    if file and file.is_relative_to(root):
        keys: dict[str, Any] = {"from": file.relative_to(root).as_posix(), "table": source.sheet.name}
    else:
        copied = headers and write_copy(copy_path(draft, name), source.sheet, headers, file)
        keys = {"from": str(file) if file else None, "table": source.sheet.name, "copied": copied}
    if brief and source.of_database and column_key(source.sheet.name or "") == column_key(name):
        del keys["table"]
    return {key: value for key, value in keys.items() if value}


def _entry(plan: TablePlan, sheet: Sheet, choices: OwnerChoices) -> dict[str, Any]:
    """All that was inferred is written down, so that no edit of a row can change it."""
    on: dict[str, Any] = {}
    for column in plan.columns:
        more = {key: value for key in ("unit", "public") if (value := getattr(column, key))}
        on[column.header] = {"kind": column.kind} | more if more else column.kind
    excluded = set(map(column_key, choices.exclude))
    # An empty column is left unlisted, to be reviewed once it has cells.
    headers = [
        header
        for place, header in enumerate(sheet.header)
        if header in on or column_key(header) in excluded or CellSample(sheet.column(place)).counts
    ]
    headers += [header for header in sheet.hidden if column_key(header) in excluded]
    named = {"name_column": plan.name.header} if plan.name.header in on else {}
    return {
        "row": choices.noun or plan.nouns[0],
        **named,
        "columns": {header: on.get(header, HIDDEN) for header in headers},
    }


@contextmanager
def _new_folder(target: Path, origins: Sequence[str]) -> Iterator[Path]:
    """A folder to fill, whose files go to the target only once all are written."""
    draft = target.absolute().with_name(f".{uuid4().hex}")
    taken = CallframeError(f"{target} exists already; name a new folder, or give --refresh to renew its rows")
    try:
        holds_data = any(file and file.is_relative_to(target.resolve()) for file in map(source_file, origins))
        is_used = target.exists() and (not target.is_dir() or (any(target.iterdir()) and not holds_data))
        if target.is_symlink() or is_used or (target / "sql.yaml").exists():
            raise taken
        draft.mkdir(parents=True)
        yield draft
        moves = {path: target / path.relative_to(draft) for path in draft.rglob("*") if path.is_file()}
        if any(path.exists() for path in moves.values()):
            raise taken
        for path, moved in moves.items():
            moved.parent.mkdir(parents=True, exist_ok=True)
            path.rename(moved)
    except OSError as error:
        raise CallframeError(f"cannot write {target}: {error.strerror}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
