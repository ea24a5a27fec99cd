"""Labelled calls: for each turn, what the recogniser heard and what the caller really said."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from callframe.db.store.labels.consensus import MAX_TEXT_CHARACTERS
from callframe.errors import CallframeError
from callframe.nbest import MAX_HYPOTHESES, from_scores
from callframe.slu.confidence.claims import INTENT, ConceptClaim, claims_of, value_claim
from callframe.slu.confidence.simulation import TODAY, LabelledCall, LabelledTurn
from callframe.slu.frames.items import ITEMS
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import DialogState, SystemAct, expected_after
from callframe.tables.reading.fields import WrittenDate
from callframe.util.validation import first_mistake

_Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
ScoredText = tuple[_Text, FiniteFloat]  # an entry of an n-best list


class RecordedTurn(BaseModel):
    """A line of a labelled file that has `nbest`."""

    nbest: Annotated[list[ScoredText], Field(min_length=1, max_length=MAX_HYPOTHESES)]
    text: _Text  # empty for noise
    slots: dict[str, Any] | None = None  # by default, what the grammar finds in the text
    said: list[SystemAct] = []
    today: WrittenDate = TODAY
    session: Any = None
    caller: Any = None

    def dialog_state(self, task: str | None = None) -> DialogState:
        return DialogState(self.today, task, expected_after(self.said), system_acts=tuple(self.said))


def recorded_turn(record: dict[str, Any]) -> RecordedTurn:
    try:
        return RecordedTurn.model_validate(record)
    except ValidationError as error:
        raise first_mistake(error) from error


def labelled_calls(parser: Parser, turns: Sequence[tuple[str, RecordedTurn]]) -> list[LabelledCall]:
    """Each turn comes with its place in the file. Those of one session are one call, in the order given."""
    sessions: dict[str, list[RecordedTurn]] = {}
    for where, turn in turns:
        if unknown := sorted((turn.slots or {}).keys() - parser.rules.slots.keys()):
            raise CallframeError(f"{where}: the domain has no slot named {unknown[0]!r}")
        sessions.setdefault(where if turn.session is None else json.dumps(turn.session), []).append(turn)
    return [
        LabelledCall(
            name if own[0].caller is None else json.dumps(own[0].caller), list(_labelled(parser, own))
        )
        for name, own in sessions.items()
    ]


def _labelled(parser: Parser, turns: Sequence[RecordedTurn]) -> Iterator[LabelledTurn]:
    task = parser.rules.spec.default
    for turn in turns:
        state = turn.dialog_state(task)
        frames = parser.parse(parser.words(turn.text), state).frames
        truth = claims_of(frames, task)
        if turn.slots is not None:
            # A label holds plain values, so an order is always read from its words.
            read = {INTENT, *(name for name, slot in parser.rules.slots.items() if slot.type == ITEMS)}
            given = (claim for claim in _given(turn.slots) if claim.slot not in read)
            truth = frozenset([*(claim for claim in truth if claim.slot in read), *given])
        yield LabelledTurn(from_scores(turn.nbest), state, turn.text, truth)
        task = next((frame.intent for frame in reversed(frames) if frame.intent), task)


def _given(slots: dict[str, Any]) -> Iterator[ConceptClaim]:
    for slot, values in slots.items():
        yield from (value_claim(slot, value) for value in (values if isinstance(values, list) else [values]))
