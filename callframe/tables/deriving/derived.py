"""Opens a domain's folder. What is derived from a line.yaml is cached by all that it comes from."""

from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from callframe.domain.files import read_text
from callframe.domain.folder import DERIVED, LINE_FILE, Folder, find_folder
from callframe.domain.line_file import LineFile, Source, read_line
from callframe.errors import CallframeError
from callframe.tables.deriving.copies import (
    FAQ_COPY,
    FEED_COPY,
    current_file,
    file_key,
)
from callframe.tables.deriving.findings import at_source
from callframe.util.cache import cached_folder, code_key, content_key

_CODE = (
    "tables/**/*.py",
    "domain/*.py",
    "domain/hours/*.py",
    "db/query/*.py",
    "slu/*/spec.py",
    "slu/identity/*.py",
    "db/caller_records.py",
    "util/decoding.py",
    "transit/*.py",
    "transit/*.sql",
    "grammars/tables/**/*.*",
    "grammars/common/*.yaml",
    "grammars/common/*/frames.yaml",
    "grammars/common/*/names.yaml",
    "grammars/common/*/identity.yaml",
)


def open_folder(domain: str, language: str) -> Folder:
    """A shipped domain by its name, or any domain by its path, with all its files ready to read."""
    return with_derived(find_folder(domain, language))


def with_derived(folder: Folder) -> Folder:
    if folder.derived or not folder.is_line:
        return folder
    root, line = folder.root, read_line(folder.root)
    sources: dict[str, Source] = {
        name: table for name, table in line.tables.items() if is_read(root, name, line)
    } | ({FAQ_COPY: line.faq} if line.faq else {})
    sources |= {FEED_COPY: line.transit} if line.transit else {}
    likes = [f"grammars/{table.like}/**/*.*" for table in line.tables.values() if table.like]
    files, parts = {}, [code_key(*_CODE, *likes), str(root), folder.language, read_text(root / LINE_FILE)]
    for name, source in sources.items():
        try:
            files[name] = current_file(root, name, source)
            parts += [str(files[name]), file_key(files[name])]
        except OSError as error:
            raise at_source(root, name, f"cannot read {error.filename}: {error.strerror}") from error

    def build(target: Path) -> None:
        from callframe.tables.deriving.building import derive  # a warm start does without it

        derive(target, folder, line, files)

    return replace(folder, derived=cached_folder(DERIVED, content_key(*parts), build), timezone=line.timezone)


def prepare_to_derive(language: str) -> None:
    """Loads what a warm start does without, and the first change of a row would wait for."""
    import_module("callframe.tables.deriving.building")
    from callframe.tables.deriving.vocabulary import read_vocabulary

    with suppress(CallframeError):  # a line with no table can be in a language that has none
        read_vocabulary(language)


def is_read(root: Path, name: str, line: LineFile) -> bool:
    """A closed table is read only to find callers and their own rows, and only if it is at hand."""
    table = line.tables[name]
    if table.open is not False or name in line.apart or (line.identify and line.identify.table == name):
        return True
    original = table.original(root)
    return bool(line.identify and (table.copied or (original and original.is_file())))
