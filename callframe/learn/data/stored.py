"""What a store has to learn from: labels, paraphrases and unlabelled turns, each in its place in its call."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import select, tuple_

from callframe.db.store.labels.audio import speech_times
from callframe.db.store.labels.consensus import MAX_TEXT_CHARACTERS, LabelState
from callframe.db.store.labels.labels import TrainingLabel, training_labels
from callframe.db.store.labels.utterances import TurnKey, Utterances, batches, row, summary
from callframe.db.store.summaries import summary_of
from callframe.db.store.tables import turns
from callframe.db.store.versions.paraphrases import IS_PARAPHRASED, given_paraphrases
from callframe.learn.data.calls import RecordedTurn
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.data.pool import MAX_CANDIDATES
from callframe.nbest import MAX_HYPOTHESES
from callframe.slu.semantics.dialog_state import DialogState, SystemAct
from callframe.turn import TurnRecord
from callframe.util.cache import content_key

HELD_OUT_ONE_IN = 5
MAX_LABELS = 50_000  # the newest
_MIN_POSTERIOR = 1e-30


def is_held_out(key: str) -> bool:
    """A call never changes sides, so no version's trial has seen a call that a later one is scored on."""
    return int(content_key(key), 16) % HELD_OUT_ONE_IN == 0


@dataclass(frozen=True)
class TrainingItem:
    line: LabelledLine  # `where` is the utterance's id
    key: str
    place: TurnKey | None  # None if it was imported
    times: tuple[float, float] | None = None  # where in the call's recording, if its transcript was checked


def read_items(utterances: Utterances, only_calls: Collection[str] | None = None) -> list[TrainingItem]:
    """Imported sentences are always among them."""
    labels = training_labels(utterances)  # which adds wizards' paraphrases too
    labels = [*_paraphrased_commands(utterances), *labels][-MAX_LABELS:]
    given = {item.id: item.text for item in given_paraphrases(utterances)}
    items = []
    for batch in batches([item for item in labels if _is_allowed(item.call_id, only_calls)]):
        records = _records(utterances, [place for label in batch if (place := _place(label))])
        items += [item for label in batch if (item := _item(label, given.get(label.id), records))]
    return items


def read_pool(utterances: Utterances, only_calls: Collection[str] | None = None) -> list[tuple[str, str]]:
    """The call and words of the newest unlabelled turns, but for those of held-out calls."""
    found = utterances.store.rows(
        utterances.unlabelled_turns(summary.call_id, summary.words).limit(MAX_CANDIDATES)
    )
    return [(call, words) for call, words in found if not is_held_out(call) and _is_allowed(call, only_calls)]


def _is_allowed(call_id: str | None, only_calls: Collection[str] | None) -> bool:
    return call_id is None or only_calls is None or call_id in only_calls


def _place(label: TrainingLabel) -> TurnKey | None:
    return (label.call_id, label.turn) if label.call_id and label.turn else None


def _paraphrased_commands(utterances: Utterances) -> Iterator[TrainingLabel]:
    """A paraphrase that asks for no task gives its utterance no label, but still says what it means."""
    for found in utterances.find(
        row.state == LabelState.OPEN, IS_PARAPHRASED, order=(row.created_at, row.id)
    ):
        key = found.session or found.heard.casefold()
        yield TrainingLabel(found.id, found.heard, (), None, None, found.call_id, found.turn, key)


def _records(utterances: Utterances, places: Sequence[TurnKey]) -> dict[TurnKey, tuple[date, TurnRecord]]:
    """Of these turns and of the ones before them."""
    wanted = {(call, number - back) for call, number in places for back in (0, 1)}
    turn = turns.c
    query = select(turn.call_id, turn.number, turn.created_at, turn.record).where(
        turn.call_id.in_({call for call, _ in places}), tuple_(turn.call_id, turn.number).in_(wanted)
    )
    return {(call, number): (at.date(), record) for call, number, at, record in utterances.store.rows(query)}


def _item(
    label: TrainingLabel, given: str | None, records: Mapping[TurnKey, tuple[date, TurnRecord]]
) -> TrainingItem | None:
    paraphrase, nbest, times = given or label.paraphrase, label.nbest, None
    line = LabelledLine(label.id, label.text, label.intents or None, label.tags, paraphrase=paraphrase)
    if place := _place(label):
        if place not in records:  # deleted just now
            return None
        today, record = records[place]
        _, before = records.get((place[0], place[1] - 1), (today, {"state": {}}))
        line = replace(
            line,
            paraphrase=given or (record.get("wizard") or {}).get("paraphrase"),
            dialog_state=_dialog_state(today, before["state"]),
            checked=bool(nbest) or not summary_of(record)["spoken"],
        )
        if nbest:
            # Posteriors are on the scale that the line hears with, which the recogniser's scores are not.
            heard = record["hypotheses"]
            nbest = [(item["text"], math.log(max(item["posterior"], _MIN_POSTERIOR))) for item in heard]
            times = speech_times(record)
    if nbest:
        turn = RecordedTurn(
            nbest=[(text[:MAX_TEXT_CHARACTERS], score) for text, score in nbest[:MAX_HYPOTHESES]],
            text=label.text,
            said=list(line.dialog_state.system_acts),
            today=line.dialog_state.today,
            session=label.key,
        )
        line = replace(line, turn=turn)
    return TrainingItem(line, label.key, place, times)


def _dialog_state(today: date, before: TurnRecord) -> DialogState:
    """As far as the state after the turn before tells it."""
    pending, expected = before.get("pending", []), before.get("expected")
    said = [
        SystemAct("confirm", value["slot"], value["value"]) for frame in pending for value in frame["values"]
    ]
    task = next((frame["intent"] for frame in reversed(pending) if frame["intent"]), before.get("task"))
    return DialogState(
        today, task, expected, system_acts=(*said, *([SystemAct("request", expected)] if expected else []))
    )
