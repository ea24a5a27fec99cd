"""What each import changed, so that it can be taken back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select

from callframe.db.store import tables
from callframe.db.store.core import utc_now
from callframe.db.store.deletion.wiping import RemainingCopies, wipe
from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.utterances import AT_ONCE, Utterance, Utterances, row
from callframe.db.store.tables import import_changes, imports, paraphrases
from callframe.db.store.versions.paraphrases import StoredParaphrase, put_paraphrase
from callframe.db.store.versions.versions import erase, versions_trained_since
from callframe.errors import CallframeError

change = import_changes.c


@dataclass(frozen=True)
class Import:
    number: int
    name: str | None  # None for all that came before imports were noted
    author: str | None
    created_at: datetime
    new: int  # utterances, as far as they are still in the store
    changed: int

    def __str__(self) -> str:
        source = f"{self.name} by {self.author}" if self.name else "all imports of earlier releases"
        counts = f"{self.new:,} new, {self.changed:,} changed"
        return f"{self.number}. {source}, {self.created_at:%Y-%m-%d %H:%M} UTC: {counts}"


@dataclass(frozen=True)
class ImportChange:
    """To one utterance."""

    id: str
    is_new: bool
    labels: Sequence[Label]  # that were added
    paraphrase: StoredParaphrase | None
    replaced: StoredParaphrase | None

    def __bool__(self) -> bool:
        return bool(self.is_new or self.labels or self.paraphrase)


@dataclass(frozen=True)
class UndoResult:
    removed: int
    restored: int
    versions: int  # that were erased
    copies: RemainingCopies | None

    def __str__(self) -> str:
        erased = f" Trained versions erased: {self.versions}." if self.versions else ""
        return f"Taken back: {self.removed:,} removed, {self.restored:,} restored.{erased}"


class ImportLog:
    """Of one import, which gets a number with its first change."""

    def __init__(self, utterances: Utterances, name: str, author: str) -> None:
        self._utterances = utterances
        self._entry = utterances.scope | {"name": name, "author": author, "created_at": utc_now()}
        self._number: int | None = None

    def note(self, connection: Connection, changes: Sequence[ImportChange]) -> None:
        if changes:
            entering = imports.insert().values(self._entry).returning(imports.c.number)
            self._number = self._number or connection.scalar(entering)
            same = self._utterances.scope | {"number": self._number}
            connection.execute(import_changes.insert(), [same | _row(item) for item in changes])


def list_imports(utterances: Utterances) -> list[Import]:
    """The newest first."""
    counts = func.count().filter(change.is_new), func.count().filter(~change.is_new)
    query = select(*imports.c["number", "name", "author", "created_at"], *counts).join(import_changes)
    query = query.where(utterances.scoped(imports)).group_by(imports.c.number)
    return [Import(*found) for found in utterances.store.rows(query.order_by(imports.c.number.desc()))]


def imported_paraphrases(utterances: Utterances, names: Collection[str]) -> set[tuple[str, str]]:
    """Each that an import gave one of these utterances, after the utterance's id."""
    query = select(change.id, change.paraphrase).filter_by(**utterances.scope).where(change.id.in_(names))
    return {(name, text) for name, text in utterances.store.rows(query) if text}


def undo_import(utterances: Utterances, number: int) -> UndoResult:
    """Its sentences go, with all that was done to them since. Others lose only what it gave them."""
    store, this = utterances.store, utterances.scoped(imports) & (imports.c.number == number)
    if not (created_at := store.scalar(select(imports.c.created_at).where(this))):
        raise CallframeError(f"there is no import {number} for this domain and language")
    removed = restored = 0
    while changes := store.rows(import_changes.select().where(change.number == number).limit(AT_ONCE)):
        new = [item.id for item in changes if item.is_new]
        older = [item for item in changes if not item.is_new]
        with store.transaction() as connection:  # short, so that calls never wait long
            connection.execute(tables.utterances.delete().where(utterances.in_scope, row.id.in_(new)))
            _restore(connection, utterances, older)
            done = change.id.in_([item.id for item in older])
            connection.execute(import_changes.delete().where(change.number == number, done))
        removed, restored = removed + len(new), restored + len(older)
    with store.transaction() as connection:
        connection.execute(imports.delete().where(this))
        trained = versions_trained_since(connection, **utterances.scope, since=created_at)
        erase(connection, trained)
    return UndoResult(removed, restored, len(trained), wipe(store))


def _row(item: ImportChange) -> dict[str, Any]:
    return {
        "id": item.id,
        "is_new": item.is_new,
        "labels": None if item.is_new else list(map(vars, item.labels)),
        "paraphrase": item.paraphrase and item.paraphrase.text,
        "replaced": item.replaced and vars(item.replaced) | {"at": item.replaced.at.isoformat()},
    }


def _restore(connection: Connection, utterances: Utterances, changes: Sequence[Any]) -> None:
    added = {item.id: list(map(Label.from_json, item.labels)) for item in changes}

    def without_added(utterance: Utterance) -> list[Label]:
        return [label for label in utterance.labels if label not in added[utterance.id]]

    utterances.change(connection, list(added), without_added)
    for item in (item for item in changes if item.paraphrase):
        removal = paraphrases.delete().filter_by(**utterances.scope, id=item.id, text=item.paraphrase)
        if connection.execute(removal).rowcount and item.replaced:
            at = datetime.fromisoformat(item.replaced["at"])
            put_paraphrase(connection, utterances, StoredParaphrase(**item.replaced | {"at": at}))
        # Or taking back a later import would bring this one's paraphrase back.
        later = utterances.scoped(import_changes) & (change.id == item.id) & (change.number > item.number)
        for number, replaced in connection.execute(select(change.number, change.replaced).where(later)).all():
            if replaced and replaced["text"] == item.paraphrase:
                following = import_changes.update().where(later, change.number == number)
                connection.execute(following.values(replaced=item.replaced))
