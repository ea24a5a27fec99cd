"""The running servers that share a store, so that a wizard on one can take a call on another."""

from dataclasses import asdict, dataclass, field
from datetime import timedelta

from sqlalchemy import select

from callframe.db.store.core import Store, utc_now
from callframe.db.store.tables import servers

RENEW_SECONDS = 30
_LIFE = timedelta(seconds=3 * RENEW_SECONDS)


@dataclass(frozen=True)
class Peer:
    id: str
    address: str  # host and port
    key: str = field(repr=False)  # that it asks for; whoever can read the store can read every call anyway
    fingerprint: str | None = None  # of its certificate, if it speaks TLS


class Servers:
    def __init__(self, store: Store) -> None:
        self._store = store

    def announce(self, peer: Peer) -> None:
        """It lapses unless this is done again every RENEW_SECONDS."""
        stale = (servers.c.id == peer.id) | (servers.c.seen_at < utc_now() - _LIFE)
        with self._store.transaction() as connection:
            connection.execute(servers.delete().where(stale))
            connection.execute(servers.insert(), asdict(peer) | {"seen_at": utc_now()})

    def withdraw(self, peer: Peer) -> None:
        self._store.write(servers.delete().where(servers.c.id == peer.id))

    def running(self) -> list[Peer]:
        query = select(*servers.c["id", "address", "key", "fingerprint"])
        return [Peer(*row) for row in self._store.rows(query.where(servers.c.seen_at >= utc_now() - _LIFE))]
