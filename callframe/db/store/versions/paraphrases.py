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
from callframe.db.store import tables
from callframe.db.store.core import utc_now
from callframe.db.store.labels.utterances import Utterances, row, summary
from callframe.db.store.tables import SUMMARY_OF_TURN, paraphrases, turn_summaries, turns
from callframe.errors import CallframeError

_SUMMARY_OF_UTTERANCE = (summary.call_id == row.call_id) & (summary.number == row.turn)
_GIVEN = exists().where(*(paraphrases.c[name] == row[name] for name in ("domain", "language", "id")))
# For a query of utterances.
IS_PARAPHRASED = _GIVEN | exists().where(_SUMMARY_OF_UTTERANCE, summary.wizard_mode == "paraphrase")


@dataclass(frozen=True)
class StoredParaphrase:
    id: str
    heard: str
    text: str
    author: str
    at: datetime


def give_paraphrase(utterances: Utterances, name: str, text: str, author: str) -> None:
    """It takes the place of any earlier one. With no text, that is only removed."""
    if not (found := utterances.get(name)):
        raise CallframeError("that utterance is no longer in the store")
    with utterances.store.transaction() as connection:
        put_paraphrase(connection, utterances, StoredParaphrase(name, found.heard, text, author, utc_now()))


def put_paraphrase(connection: Connection, utterances: Utterances, given: StoredParaphrase) -> None:
    key = utterances.scope | {"id": given.id}
    connection.execute(paraphrases.delete().filter_by(**key))
    new = key | {"text": given.text, "author": given.author, "created_at": given.at}
    insert_missing(connection, paraphrases, [new] if given.text else [])


def given_paraphrases(
    utterances: Utterances, limit: int | None = None, names: Collection[str] | None = None
) -> list[StoredParaphrase]:
    """The newest first."""
    given = paraphrases.c
    query = select(given.id, row.heard, given.text, given.author, given.created_at)
    query = query.join_from(paraphrases, tables.utterances).where(utterances.scoped(paraphrases))
    query = query.where(_among(names)).order_by(given.created_at.desc()).limit(limit)
    return [StoredParaphrase(*found) for found in utterances.store.rows(query)]


def wizards_paraphrases(
    utterances: Utterances, names: Collection[str] | None = None
) -> list[StoredParaphrase]:
    """Those that ask for no task, and so are in no label."""
    query = utterances.select(row.id, row.heard, turns.c.record, turns.c.created_at).select_from(
        tables.utterances.join(turn_summaries, _SUMMARY_OF_UTTERANCE).join(turns, SUMMARY_OF_TURN)
    )
    query = query.where(_among(names), summary.wizard_mode == "paraphrase", summary.intents == "")
    return [
        StoredParaphrase(name, heard, record["wizard"]["paraphrase"], record["wizard"]["name"], at)
        for name, heard, record, at in utterances.store.rows(query)
        if record["wizard"].get("paraphrase")
    ]


def _among(names: Collection[str] | None) -> ColumnElement[bool]:
    return true() if names is None else row.id.in_(list(names))
