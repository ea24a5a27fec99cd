"""What an utterance means, in words that the line knows: for what intents and slots cannot say."""

from dataclasses import dataclass

from sqlalchemy import Column, DateTime, ForeignKeyConstraint, String, Table, Text, select

from callframe.db.engines import insert_missing
from callframe.db.labels.tables import utterances
from callframe.db.labels.utterances import Utterances
from callframe.db.store import utc_now
from callframe.db.tables import metadata
from callframe.errors import CallframeError

paraphrases = Table(
    "paraphrases",
    metadata,
    Column("domain", Text, primary_key=True),
    Column("language", Text, primary_key=True),
    Column("id", String(100), primary_key=True),
    Column("text", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
    ForeignKeyConstraint(
        ["domain", "language", "id"],
        ["utterances.domain", "utterances.language", "utterances.id"],
        ondelete="CASCADE",
    ),
)


@dataclass(frozen=True)
class Given:
    id: str
    heard: str
    text: str
    author: str


def give_paraphrase(own: Utterances, name: str, text: str, author: str) -> None:
    """It takes the place of any earlier one. With no text, that is only removed."""
    if not own.get(name):
        raise CallframeError("that utterance is no longer in the store")
    new = own.scope | {"id": name, "text": text, "author": author, "created_at": utc_now()}
    with own.store.transaction("write to") as connection:
        connection.execute(paraphrases.delete().where(own.own(paraphrases), paraphrases.c.id == name))
        insert_missing(connection, paraphrases, [new] if text else [])


def given_paraphrases(own: Utterances, limit: int | None = None) -> list[Given]:
    """The newest first."""
    row = paraphrases.c
    query = select(row.id, utterances.c.heard, row.text, row.author).join_from(paraphrases, utterances)
    query = query.where(own.own(paraphrases)).order_by(row.created_at.desc()).limit(limit)
    return [Given(*found) for found in own.rows(query)]
