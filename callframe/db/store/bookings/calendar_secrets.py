"""The secret in the address of a line's calendar feed. With none, there is no feed."""

import secrets

from sqlalchemy import select

from callframe.db.engines import insert_missing
from callframe.db.store.core import Store, domain_name
from callframe.db.store.tables import calendar_secrets


class CalendarSecret:
    def __init__(self, store: Store, domain: str) -> None:
        self._store, self._key = store, {"domain": domain_name(domain)}

    def read(self) -> str | None:
        secret: str | None = self._store.scalar(select(calendar_secrets.c.secret).filter_by(**self._key))
        return secret

    def renew(self) -> None:
        with self._store.transaction() as connection:
            connection.execute(calendar_secrets.delete().filter_by(**self._key))
            insert_missing(connection, calendar_secrets, [self._key | {"secret": secrets.token_urlsafe(32)}])

    def remove(self) -> None:
        self._store.write(calendar_secrets.delete().filter_by(**self._key))
