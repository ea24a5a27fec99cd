"""`data/source.yaml`: the file that a folder's table was copied from, so that changes to it are followed."""

from pathlib import Path

from callframe.cache import content_key
from callframe.db.sheets.notation import Style
from callframe.domain.files import read_spec
from callframe.errors import CallframeError

SOURCE_FILE = "source.yaml"


class Source(Style):
    file: str | None = None  # absolute, or relative to the data folder; None for a database
    table: str | None = None  # the sheet, or the database's table
    copied: list[str] = []  # digests of the file and of its copy, when the copy was made


def read_source(data: Path) -> Source | None:
    return read_spec([data / SOURCE_FILE], Source) if (data / SOURCE_FILE).is_file() else None


def current_file(source: Source, copy: Path) -> Path:
    """The original once it has changed, and otherwise the copy, with any edits of its own."""
    original = copy.parent / source.file if source.file else None
    if not original or not original.is_file() or content_key(original) in source.copied:
        return copy
    if content_key(copy) not in source.copied:
        raise CallframeError(
            f"both {original} and its copy {copy} have changed: to keep the original's rows, "
            f"run `callframe new {copy.parent.parent} --refresh`; to keep the copy's, "
            f"remove `file` from {copy.parent / SOURCE_FILE}"
        )
    return original
