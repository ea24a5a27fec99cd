"""What a reading claims, piece by piece. Each claim is right or wrong on its own: the papers' concepts."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from callframe.domain.spans import Value
from callframe.slu.frames.items import ITEMS, gist_of
from callframe.slu.semantics.frames import Frame, SlotValue

INTENT = "#intent"
PROBLEM = "?"  # in place of a value


class ConceptClaim(NamedTuple):
    slot: str
    value: str  # as JSON
    frame: int = 0

    @property
    def label(self) -> str:
        return f"{self.slot}={self.value}"

    @property
    def is_value(self) -> bool:
        return self != LEFTOVER and self.slot != INTENT and self.value != PROBLEM


LEFTOVER = ConceptClaim("#leftover", "")  # the caller said something that fits no slot


def value_claim(slot: str, plain: Value, frame: int = 0) -> ConceptClaim:
    return ConceptClaim(slot, json.dumps(plain, sort_keys=True), frame)


def fill_claim(fill: SlotValue, frame: int = 0) -> ConceptClaim:
    is_order = fill.kind == ITEMS and isinstance(fill.value, dict)
    return value_claim(fill.slot, gist_of(fill.value) if is_order else fill.plain, frame)


def claims_of(frames: Sequence[Frame], task: str) -> frozenset[ConceptClaim]:
    """`task` is the intent that a fragment would continue, so naming it claims nothing."""
    return frozenset(claim for number, frame in enumerate(frames) for claim in _claims(frame, number, task))


def _claims(frame: Frame, number: int, task: str) -> Iterator[ConceptClaim]:
    if frame.intent not in (None, task):
        yield value_claim(INTENT, frame.intent, number)
    yield from (fill_claim(fill, number) for fill in frame.fills)
    yield from (ConceptClaim(problem.slot, PROBLEM, number) for problem in frame.problems)
    if frame.leftovers:
        yield LEFTOVER
