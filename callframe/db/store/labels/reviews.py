"""Keeps what a review of the labels found, and sees that only one server reviews at a time."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from callframe.db.engines import insert_missing
from callframe.db.store import tables
from callframe.db.store.core import utc_now
from callframe.db.store.labels.consensus import LabelState
from callframe.db.store.labels.utterances import TurnKey, Utterances, row, summary, utterance_id
from callframe.db.store.tables import label_reviews

LEASE = timedelta(seconds=60)  # renewed while a review runs, so a server that dies holds up no other for long


@dataclass(frozen=True)
class LabelReview:
    started_at: datetime | None = None  # of the last one that ordered the queue
    covers: str | None = None
    problem: str | None = None
    guide: dict[str, Any] | None = None


@dataclass(frozen=True)
class ClusterMember:
    """The utterances of a cluster that have the same words."""

    text: str
    versions: dict[str, int]


class LabelReviews:
    def __init__(self, utterances: Utterances) -> None:
        self._utterances, self._store = utterances, utterances.store
        self._change = label_reviews.update().where(utterances.scoped(label_reviews))

    def last(self) -> LabelReview:
        columns = (label_reviews.c[name] for name in LabelReview.__annotations__)
        found = self._store.rows(select(*columns).where(self._utterances.scoped(label_reviews)))
        return LabelReview(*found[0]) if found else LabelReview()

    def due(self, grammars: str) -> str | None:
        """What a review would cover now, if that is more than the last one did."""
        newest = [select(func.max(summary.created_at))] + [
            self._utterances.select(func.max(row.changed_at)).where(row.state == state)
            for state in LabelState
            if state is not LabelState.OPEN
        ]
        times = self._store.rows(select(*(query.scalar_subquery() for query in newest)))[0]
        covers = " ".join([grammars, *map(str, times)])
        return None if covers == self.last().covers else covers

    def begin(self) -> bool:
        """False while another runs, and in the rest after one."""
        now = utc_now()
        with self._store.transaction() as connection:
            insert_missing(connection, label_reviews, [self._utterances.scope | {"next_at": now}])
            lease = self._change.where(label_reviews.c.next_at <= now).values(next_at=now + LEASE)
            return bool(connection.execute(lease).rowcount)

    def postpone(self, time: timedelta, **outcome: Any) -> None:
        self.note(next_at=utc_now() + time, **outcome)

    def note(self, **values: Any) -> None:
        self._store.write(self._change.values(values))

    def keep_queue(self, keys: Sequence[TurnKey]) -> None:
        self._utterances.add_turns(keys)
        found = [{"name": utterance_id(key), "place": number} for number, key in enumerate(keys)]
        self._replace(("place",), found)

    def keep_suspects(self, suspects: Mapping[tuple[str, int], tuple[float, Sequence[str]]]) -> None:
        """By utterance and the version that was judged: the divergence, and the classifier's intents."""
        found = [
            {"name": name, "seen": version, "divergence": divergence, "suggested": list(intents)}
            for (name, version), (divergence, intents) in suspects.items()
        ]
        self._replace(("divergence", "suggested"), found, row.version == bindparam("seen"))

    def keep_clusters(self, clusters: Sequence[tuple[str, Sequence[TurnKey]]]) -> None:
        members = [(keywords, key) for keywords, keys in clusters for key in keys]
        self._utterances.add_turns(key for _, key in members)
        found = [
            {"name": utterance_id(key), "cluster": keywords, "cluster_place": number}
            for number, (keywords, key) in enumerate(members)
        ]
        self._replace(("cluster_place", "cluster"), found)
        with self._store.transaction() as connection:
            drop_unsaid_keywords(connection)  # a call may have been deleted during the review

    def clusters(self, available: ColumnElement[bool]) -> dict[str, list[ClusterMember]]:
        """By their keywords, with the members that are still unlabelled."""
        query = self._utterances.select(row.cluster, row.heard, row.id, row.version, row.state)
        query = query.where(row.cluster_place >= 0, available).order_by(row.cluster_place)
        clusters: dict[str, dict[str, ClusterMember]] = {}
        for keywords, heard, name, version, state in self._store.rows(query):
            if state == LabelState.OPEN:
                members = clusters.setdefault(keywords, {})
                members.setdefault(heard, ClusterMember(heard, {})).versions[name] = version
        return {keywords: list(members.values()) for keywords, members in clusters.items()}

    def _replace(
        self, columns: Sequence[str], found: list[dict[str, Any]], *conditions: ColumnElement[bool]
    ) -> None:
        change = self._utterances.update()
        with self._store.transaction() as connection:
            connection.execute(change.where(row[columns[0]] >= 0).values(dict.fromkeys(columns)))
            if found:
                connection.execute(change.where(row.id == bindparam("name"), *conditions), found)


def drop_unsaid_keywords(connection: Connection) -> None:
    """A cluster keeps only the keywords that its members have, so a word goes with the calls that said it."""
    for scope in connection.execute(select(row.domain, row.language).distinct()).all():
        ours = (row.domain == scope.domain) & (row.language == scope.language) & (row.cluster_place >= 0)
        said = defaultdict(list)
        for cluster, heard in connection.execute(select(row.cluster, row.heard).where(ours)).all():
            said[cluster].append(_letters(heard))
        for cluster, texts in said.items():
            kept = ", ".join(word for word in cluster.split(", ") if _letters(word) in " ".join(texts))
            if kept != cluster:
                values = {"cluster": kept} if kept else {"cluster": None, "cluster_place": None}
                members = tables.utterances.update().where(ours, row.cluster == cluster)
                connection.execute(members.values(values))
                connection.execute(label_reviews.update().filter_by(**scope._asdict()).values(covers=None))


def _letters(text: str) -> str:
    """Keywords are normalised, so they may have lost accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
