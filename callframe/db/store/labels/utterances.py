"""One domain's utterances in one language: adding turns, and reading and changing their labels."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, Table, Update, bindparam, exists, select, tuple_

from callframe.db.engines import insert_missing
from callframe.db.store.core import Store, domain_name, utc_now
from callframe.db.store.labels.consensus import (
    MAX_LABELS_OF_ONE,
    MAX_TEXT_CHARACTERS,
    Consensus,
    Label,
    LabelState,
    consensus,
    plain_text,
    second_opinion,
    timestamp,
)
from callframe.db.store.summaries import summary_of
from callframe.db.store.tables import SUMMARY_OF_TURN, calls, turn_summaries, turns, utterances
from callframe.errors import CallframeError

AT_ONCE = 400  # rows named in one statement
PARAPHRASES_AT_ONCE = 40  # that a page adds; a review or an export adds the rest

TurnKey = tuple[str, int]  # a call, and the number of one of its turns
NBest = list[tuple[str, float]]
T = TypeVar("T")

row, summary = utterances.c, turn_summaries.c


@dataclass(frozen=True)
class Utterance:
    id: str
    call_id: str | None
    turn: int | None
    session: str | None
    version: int
    heard: str
    labels: tuple[Label, ...]
    nbest: NBest | None
    suggested: list[str] | None  # the classifier's intents, where it doubts the label's

    @property
    def consensus(self) -> Consensus:
        return consensus(self.labels)

    @property
    def paraphrase(self) -> str | None:
        return next((label.paraphrase for label in reversed(self.labels) if label.paraphrase), None)


_READ = select(*(row[name] for name in Utterance.__annotations__))


def utterance_id(key: TurnKey) -> str:
    return f"{key[0]}-{key[1]}"


def turn_key_of(name: str) -> TurnKey | None:
    """None if the id cannot be a turn's."""
    found = re.fullmatch(r"(.+)-([1-9][0-9]{0,8})", name)
    return (found[1], int(found[2])) if found else None


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + AT_ONCE] for start in range(0, len(items), AT_ONCE))


def has_utterance(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """For a query of turns' summaries."""
    return exists().where(row.call_id == summary.call_id, row.turn == summary.number, *conditions)


class Utterances:
    def __init__(self, store: Store, domain: str, language: str) -> None:
        self.store = store
        self.scope = {"domain": domain_name(domain), "language": language}
        self.in_scope = self.scoped(utterances)

    def scoped(self, table: Table) -> ColumnElement[bool]:
        return (table.c.domain == self.scope["domain"]) & (table.c.language == self.scope["language"])

    def heard_turns(self, *columns: Any) -> Select[Any]:
        """Of the summaries of turns with words, the newest first."""
        of_line = exists().where(calls.c.id == summary.call_id, self.scoped(calls))
        query = select(*(columns or (summary.call_id, summary.number))).where(summary.heard, of_line)
        return query.order_by(summary.created_at.desc())

    def unlabelled_turns(self, *columns: Any) -> Select[Any]:
        paraphrased = (summary.wizard_mode == "paraphrase") & (summary.intents != "")
        no_wizard_label = summary.wizard_mode.is_(None) | ~paraphrased
        return self.heard_turns(*columns).where(no_wizard_label, ~has_utterance(row.state != LabelState.OPEN))

    def select(self, *columns: Any) -> Select[Any]:
        return select(*columns).where(self.in_scope)

    def update(self, *conditions: ColumnElement[bool]) -> Update:
        return utterances.update().where(self.in_scope, *conditions)

    def find(
        self, *conditions: ColumnElement[bool], order: Any = (), limit: int | None = None
    ) -> list[Utterance]:
        query = _READ.where(self.in_scope, *conditions).order_by(*order).limit(limit)
        return list(map(_utterance, self.store.rows(query)))

    def get(self, name: str) -> Utterance | None:
        return next(iter(self.find(row.id == name)), None)

    def record(self, call_id: str, number: int) -> dict[str, Any] | None:
        found = self.store.scalars(select(turns.c.record).filter_by(call_id=call_id, number=number))
        return found[0] if found else None

    def add_turns(self, keys: Iterable[TurnKey]) -> None:
        """Makes each turn an utterance, if it has words and is not one yet."""
        for batch in batches([(call_id, number) for call_id, number in keys]):
            wanted = self.heard_turns(summary.call_id, summary.number, summary.created_at, turns.c.record)
            query = wanted.join(turns, SUMMARY_OF_TURN)
            query = query.where(summary.call_id.in_({call_id for call_id, _ in batch}), ~has_utterance())
            query = query.where(tuple_(summary.call_id, summary.number).in_(batch)).order_by(None)
            rows = [self._from_turn(*found) for found in self.store.rows(query)]
            with self.store.transaction() as connection:
                insert_missing(connection, utterances, rows)

    def add_paraphrased_turns(self, limit: int | None = None) -> None:
        new = self.heard_turns().where(summary.wizard_mode == "paraphrase", ~has_utterance())
        self.add_turns(self.store.rows(new.limit(limit)))

    def new_row(self, name: str, heard: str, labels: Sequence[Label], **more: Any) -> dict[str, Any]:
        fixed = {"id": name, "heard": heard, "version": 0, "created_at": utc_now()}
        return self.scope | fixed | _summary(labels) | more

    def change(
        self, connection: Connection, names: Sequence[str], edit: Callable[[Utterance], Sequence[Label]]
    ) -> dict[str, int]:
        """Gives each its labels by `edit`, under a lock. The result has the version of all that exist."""
        versions = {}
        for batch in batches(sorted(set(names))):
            named = row.id.in_(batch)
            connection.execute(self.update(named).values(version=row.version))
            changes = []
            for utterance in map(_utterance, connection.execute(_READ.where(self.in_scope, named)).all()):
                labels = tuple(edit(utterance))
                versions[utterance.id] = version = utterance.version + (labels != utterance.labels)
                if len(labels) > MAX_LABELS_OF_ONE:
                    raise CallframeError(f"an utterance is over the limit of {MAX_LABELS_OF_ONE} labels")
                if labels != utterance.labels:
                    cleared = dict.fromkeys(("claimed_by", "claimed_until", "divergence", "suggested"))
                    changes.append(_summary(labels) | cleared | {"name": utterance.id, "version": version})
            if changes:
                connection.execute(self.update(row.id == bindparam("name")), changes)
        return versions

    def _from_turn(
        self, call_id: str, number: int, created_at: datetime, record: dict[str, Any]
    ) -> dict[str, Any]:
        text = _kept(record["transcript"])
        wizard, labels = record.get("wizard") or {}, []
        if wizard.get("mode") == "paraphrase" and record["intents"]:
            intents, paraphrase = tuple(record["intents"]), _kept(wizard.get("paraphrase", "")) or None
            labels = [Label(wizard["name"], text, intents, None, True, timestamp(created_at), paraphrase)]
        nbest = [(heard["text"], _log(heard["posterior"])) for heard in record["hypotheses"]]
        recognised = summary_of(record)["spoken"] or len(nbest) > 1
        return self.new_row(
            utterance_id((call_id, number)),
            text,
            labels,
            call_id=call_id,
            turn=number,
            session=call_id,
            created_at=created_at,
            changed_at=created_at,
            nbest=nbest if nbest and recognised else None,
        )


def _kept(text: str) -> str:
    return plain_text(text)[:MAX_TEXT_CHARACTERS].strip()


def _log(posterior: float) -> float:
    """Posteriors are on the scale that the line hears with, which a recogniser's own scores are not."""
    return round(math.log(max(posterior, 1e-30)), 4)


def _utterance(found: Any) -> Utterance:
    values = found._asdict()
    nbest = values["nbest"] and [(text, score) for text, score in values["nbest"]]
    return Utterance(**values | {"labels": tuple(map(Label.from_json, values["labels"])), "nbest": nbest})


def _summary(labels: Sequence[Label]) -> dict[str, Any]:
    outcome, pair = consensus(labels), second_opinion(labels)
    return {
        "labels": [vars(label) for label in labels],
        "state": outcome.state.value,
        "person": outcome.label and outcome.label.person,
        "intents": outcome.label and outcome.label.intents_key,
        "first_intents": pair and pair[0].intents_key,
        "second_intents": pair and pair[1].intents_key,
        "changed_at": utc_now(),
    }
