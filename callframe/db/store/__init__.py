"""The store: calls, bookings, labels, studies and trained versions."""

from callframe.db.store.core import Store
from callframe.errors import StoreError

__all__ = ["Store", "StoreError"]
