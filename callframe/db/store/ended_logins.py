"""Logins to the studio that were logged out, so that no server which shares the store takes them."""

from datetime import timedelta
from hashlib import sha256

from callframe.db.engines import insert_missing
from callframe.db.store.core import Store, utc_now
from callframe.db.store.tables import ended_logins

_KEPT = timedelta(days=2)  # well past any login's own lapse, whatever the servers' clocks say


def end_login(store: Store, secret: str) -> None:
    with store.transaction() as connection:
        connection.execute(ended_logins.delete().where(ended_logins.c.ended_at < utc_now() - _KEPT))
        insert_missing(connection, ended_logins, [{"digest": _digest(secret), "ended_at": utc_now()}])


def has_ended(store: Store, secret: str) -> bool:
    return bool(store.rows(ended_logins.select().filter_by(digest=_digest(secret))))


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
