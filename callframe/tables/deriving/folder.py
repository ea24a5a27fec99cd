"""Writes a domain folder for a table, and copies its rows again when asked."""

import csv
import io
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from callframe.domain.cell_notation import CellStyle
from callframe.domain.watch import SOURCE_FILE
from callframe.errors import CallframeError
from callframe.tables.csv_tables import NumberedRows, served_rows
from callframe.tables.deriving.plan import OwnerChoices, TablePlan, plan_table
from callframe.tables.deriving.templates import render_folder, to_yaml
from callframe.tables.deriving.vocabulary import header_words, read_vocabulary
from callframe.tables.embedded import table_columns
from callframe.tables.reading.grid import Sheet, tidy
from callframe.tables.reading.source import SourceFile, read_source, read_table, source_file
from callframe.util.cache import content_key

_SOURCE_HEADING = "# Where the rows came from. While `file` exists, changes to it are picked up.\n"


def write_domain(
    target: Path, origin: str, table: str | None, style: CellStyle, choices: OwnerChoices, language: str
) -> tuple[TablePlan, Sheet]:
    with new_folder(target) as draft:
        vocabulary, sheet = read_vocabulary(language), tidy(read_table(origin, table))
        plan = plan_table(sheet, style, choices, vocabulary)
        title = " ".join(header_words(target.resolve().name)).capitalize() or plan.nouns[1]
        for name, text in render_folder(plan, title, language):
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_text(text, encoding="utf-8")
        header = [column.header for column in plan.columns]
        copy_rows(draft / "data" / f"{plan.table}.csv", header, plan.rows, origin, sheet, style)
    return plan, sheet


def refresh_table(root: Path, source: SourceFile, origin: str) -> Sheet:
    """Replaces the rows, and leaves the rest of the folder as its owner has it."""
    data, sheet = root / "data", tidy(read_table(origin, source.table))
    if not (columns := table_columns(data).get(source.into)):
        raise CallframeError(f"{data / 'schema.sql'} has no table {source.into!r} for the rows")
    rows = served_rows(sheet, columns, source)
    copy_rows(data / f"{source.into}.csv", [column.name for column in columns], rows, origin, sheet, source)
    return sheet


def recorded_source(root: Path, origin: str | None) -> tuple[SourceFile, str]:
    source = read_source(root / "data")
    if source is None:
        raise CallframeError(f"{root} was not written by `callframe new`, so there is nothing to refresh")
    if not origin and not source.file:
        raise CallframeError(
            "give the database's URL again with --from: it is not kept, as it may hold a password"
        )
    return source, origin or str(root / "data" / str(source.file))


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """A folder to fill, which takes the target's place only once it is whole."""
    draft = target.absolute().with_name(f".{uuid4().hex}")
    try:
        if target.is_symlink() or (target.exists() and (not target.is_dir() or any(target.iterdir()))):
            raise CallframeError(
                f"{target} exists already; name a new folder, or give --refresh to renew its rows"
            )
        draft.mkdir(parents=True)
        yield draft
        target.mkdir(exist_ok=True)
        for part in draft.iterdir():
            part.rename(target / part.name)
    except OSError as error:
        raise CallframeError(f"cannot write {target}: {error.strerror}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def copy_rows(
    copy: Path, header: Sequence[str], rows: NumberedRows, origin: str, sheet: Sheet, style: CellStyle
) -> None:
    """Writes the rows, and beside them where they came from."""
    text, file = io.StringIO(), source_file(origin)
    csv.writer(text, lineterminator="\n").writerows([header, *(values for _, values in rows)])
    _replace(copy, text.getvalue())
    source = SourceFile(
        file=str(file) if file else None,
        table=sheet.name,
        date_order=style.date_order,
        decimal=style.decimal,
        into=copy.stem,
        digests=[content_key(path) for path in (file, copy) if path],
    )
    lines = (f"{key}: {to_yaml(value)}\n" for key, value in source.model_dump().items() if value)
    _replace(copy.with_name(SOURCE_FILE), _SOURCE_HEADING + "".join(lines))


def _replace(path: Path, text: str) -> None:
    """At once, since a server may be watching."""
    draft = path.with_name(f".{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise CallframeError(f"cannot write {path}: {error.strerror}") from error
