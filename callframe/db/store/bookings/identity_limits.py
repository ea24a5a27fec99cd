"""Limits guessing at who a caller is, over all calls and all servers."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select

from callframe.db.store.bookings.lookup_limits import Counter, LockedOut, LookupLimit, limited
from callframe.db.store.core import Store, domain_name
from callframe.db.store.tables import calls
from callframe.db.transactions import IdentityTry

# Of tries that have all of a record's facts right but one. A call that fails takes up to seven.
BY_RECORD = {"who_day": LookupLimit(20, timedelta(days=1)), "who_month": LookupLimit(60, timedelta(days=30))}
MAX_SHARING = 10  # records with those facts in common pool their tries, up to so many
BY_NUMBER = LookupLimit(30, timedelta(hours=1))


def is_admitted(store: Store, call_id: str, attempt: IdentityTry) -> bool:
    """Being locked out looks like wrong facts, or it would show that the others are some record's."""
    found = store.rows(select(calls.c.domain, calls.c.caller).where(calls.c.id == call_id))
    domain, number = found[0] if found else ("", None)
    counters = [
        Counter(kind, f"{domain_name(domain)}|{facts}", LookupLimit(tries, limit.within))
        for facts, sharing in attempt.known.items()
        for kind, limit in BY_RECORD.items()
        for tries in [limit.tries * min(sharing, MAX_SHARING)]
    ]
    counters += [Counter("who_from", number, BY_NUMBER)] if number else []
    with suppress(LockedOut):
        return limited(store, counters, lambda: attempt.fits)
    return False
