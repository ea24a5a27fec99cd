"""A database's address, as a user gives it."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from callframe.errors import CallframeError


def database_url(location: str) -> URL:
    """An SQLAlchemy URL as it is, and anything else as the path of an SQLite file."""
    if "://" not in location:
        try:
            return URL.create("sqlite", database=str(Path(location).expanduser().resolve()))
        except (RuntimeError, ValueError) as error:  # such as ~name with no such user
            raise CallframeError(f"the database's path cannot be followed: {error}") from error
    try:
        url = make_url(location)
    except (ArgumentError, ValueError) as error:
        # The text may hold a password, so it is not repeated.
        raise CallframeError(
            "the database URL is not of the form dialect://user:password@host/name"
        ) from error
    # libpq takes either name, and hosting services hand out the short one.
    return url.set(drivername="postgresql") if url.drivername == "postgres" else url


def shown_name(url: URL) -> str:
    """For messages. A URL's query may hold a password too, so it is left out."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.set(query={}).render_as_string(hide_password=True)
