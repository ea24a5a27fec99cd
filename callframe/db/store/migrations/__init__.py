"""Brings a store's tables up to date. Importing this is slow, so it waits until there is work to do."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from callframe.db.store.migrations.derived import DERIVED_REVISION, derive_again, fold_bookings


def known_revisions() -> set[str]:
    return {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}


def upgrade(connection: Connection, revision: str | None) -> None:
    """From this revision, which is None for an empty database. Runs inside the connection's transaction."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if revision is not None and revision < DERIVED_REVISION:
        derive_again(connection)
    fold_bookings(connection)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
