"""What an utterance means, in words that the line knows: for what intents and slots cannot say."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import (
    ColumnElement,
    Connection,
    exists,
    select,
    true,
)

from callframe.db.engines import insert_missing
from callframe.db.store.core import utc_now
from callframe.db.store.labels.utterances import Utterances, row, summary
from callframe.db.store.tables import paraphrases, turn_summaries, turns, utterances
from callframe.errors import CallframeError

# For a query of utterances.
IS_PARAPHRASED = exists().where(
    *(paraphrases.c[name] == row[name] for name in ("domain", "language", "id"))
) | exists().where(
    summary.call_id == row.call_id, summary.number == row.turn, summary.wizard_mode == "paraphrase"
)


@dataclass(frozen=True)
class StoredParaphrase:
    id: str
    heard: str
    text: str
    author: str
    at: datetime


def give_paraphrase(own: Utterances, name: str, text: str, author: str) -> None:
    """It takes the place of any earlier one. With no text, that is only removed."""
    if not (found := own.get(name)):
        raise CallframeError("that utterance is no longer in the store")
    with own.store.transaction() as connection:
        put_paraphrase(connection, own, StoredParaphrase(name, found.heard, text, author, utc_now()))


def put_paraphrase(connection: Connection, own: Utterances, given: StoredParaphrase) -> None:
    new = own.scope | {"id": given.id, "text": given.text, "author": given.author, "created_at": given.at}
    connection.execute(paraphrases.delete().where(own.scoped(paraphrases), paraphrases.c.id == given.id))
    insert_missing(connection, paraphrases, [new] if given.text else [])


def given_paraphrases(
    own: Utterances, limit: int | None = None, names: Collection[str] | None = None
) -> list[StoredParaphrase]:
    """The newest first."""
    given = paraphrases.c
    query = select(given.id, row.heard, given.text, given.author, given.created_at)
    query = query.join_from(paraphrases, utterances).where(own.scoped(paraphrases), _among(names))
    return [
        StoredParaphrase(*found)
        for found in own.store.rows(query.order_by(given.created_at.desc()).limit(limit))
    ]


def wizards_paraphrases(own: Utterances, names: Collection[str] | None = None) -> list[StoredParaphrase]:
    """Those that ask for no task, and so are in no label."""
    turn = (turns.c.call_id == row.call_id) & (turns.c.number == row.turn)
    summarised = (summary.call_id == row.call_id) & (summary.number == row.turn)
    query = select(row.id, row.heard, turns.c.record, turns.c.created_at).select_from(
        utterances.join(turn_summaries, summarised).join(turns, turn)
    )
    query = query.where(
        own.in_scope, _among(names), summary.wizard_mode == "paraphrase", summary.intents == ""
    )
    return [
        StoredParaphrase(name, heard, record["wizard"]["paraphrase"], record["wizard"]["name"], at)
        for name, heard, record, at in own.store.rows(query)
        if record["wizard"].get("paraphrase")
    ]


def _among(names: Collection[str] | None) -> ColumnElement[bool]:
    return true() if names is None else row.id.in_(list(names))
