"""`callframe export` and `callframe import`: the store's labels, to and from files."""

import getpass
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from callframe.cli.options import option, with_settings
from callframe.errors import CallframeError
from callframe.learn.exchange.formats import SUFFIXES, Format
from callframe.settings import Settings


@with_settings("domain", "language", "store")
def export(
    settings: Settings,
    out: Annotated[
        Path, typer.Argument(metavar="FILE|DIR", help="Ends in .jsonl, .csv, .yml (Rasa) or .zip (Kaldi).")
    ],
    format: Annotated[Format | None, option("format", "For another name, such as a Kaldi folder's.")] = None,
    disputed: Annotated[bool, option("disputed", "Include disputed labels.")] = False,
) -> None:
    """Write the store's labels as JSON Lines, CSV, Rasa NLU YAML or a Kaldi data folder."""
    from callframe.learn.exchange.exporting import export_labels

    format = format or SUFFIXES.get(out.suffix.lower())
    if format is None:
        raise CallframeError(f"end the name in one of {', '.join(SUFFIXES)}, or give --format")
    print(export_labels(settings, format, out, disputed))


@with_settings("domain", "language", "store")
def import_(
    settings: Settings,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="JSON Lines, a table, or Rasa NLU YAML.")
    ] = None,
    author: Annotated[
        str | None, option("author", "Of labels that name none. By default, your login.", metavar="NAME")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the imports so far.")] = False,
    undo: Annotated[
        int | None,
        typer.Option("--undo", help="Take an import back.", metavar="NUMBER", min=1, max=2**31 - 1),
    ] = None,
) -> None:
    """Add the labelled sentences of a file to the store, or take them back."""
    if (file is not None) + listing + (undo is not None) != 1:
        raise CallframeError("give one of a file, --list and --undo NUMBER")
    if file:
        from callframe.learn.exchange.importing import import_labels

        print(*import_labels(settings, file, author or getpass.getuser()), sep="\n")
        return
    from callframe.db.store.core import Store
    from callframe.db.store.imports import list_imports, undo_import
    from callframe.db.store.labels.utterances import Utterances

    with closing(Store(settings.store)) as store:
        utterances = Utterances(store, settings.domain, settings.language)
        if undo:
            print(undo_import(utterances, undo))
        else:
            print("\n".join(map(str, list_imports(utterances))) or "There are no imports.")
