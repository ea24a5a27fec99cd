"""`callframe load`: a domain's data, copied into PostgreSQL."""

from pathlib import Path
from typing import Annotated

import typer

from callframe.cli.options import option, with_settings
from callframe.settings import Settings


@with_settings("domain", "language")
def load(
    settings: Settings,
    url: Annotated[str, typer.Argument(metavar="URL", envvar="CALLFRAME_DB", show_default=False)],
    source: Annotated[
        Path | None,
        option("from", "An SQLite file, in place of the domain's own data.", metavar="FILE"),
    ] = None,
) -> None:
    """Copy a domain's data into a PostgreSQL database, for --db URL."""
    from callframe.db.query.loading import load_database
    from callframe.domain.folder import find_folder
    from callframe.tables.embedded import embedded_database

    counts = load_database(source or embedded_database(find_folder(settings.domain, settings.language)), url)
    print(f"Loaded {sum(counts.values()):,} rows into {len(counts)} tables.")
