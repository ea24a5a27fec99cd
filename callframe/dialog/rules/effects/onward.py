"""Steps along a timetable: "and the one after that"."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from callframe.db.query.builder import Inexpressible
from callframe.dialog.context.topics import slots_in, without
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.lookup.upcoming import moment_of
from callframe.dialog.rules.effects.registry import effect, move_to, set_frames
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.columns.spec import AFTER, ASKED, EXTREME, FROM_NOW, LEAST
from callframe.slu.semantics.frames import Frame, SlotValue


@effect
def step_on(call: TurnState, searches: Searches) -> None:
    """Asks for the next row after the one that was just told. Rows at several times have no one next."""
    held, frame = call.before.topic, call.frames[-1]
    with suppress(Inexpressible):
        told = searches.answers(held)
        if slots_in(frame.fills) - {ASKED, EXTREME} - _of_next(frame) or not told:
            return
        if found := moment_of(told[0].columns, told[0].fills, searches.now, told[0].distinct):
            _ask_after(call, searches, frame, *found)


def _of_next(frame: Frame) -> set[str]:
    """The date that "next" itself makes a condition."""
    said = {fill.words for fill in frame.fills if fill.slot == EXTREME}
    return {fill.slot for fill in frame.fills if fill.words in said}


def _ask_after(call: TurnState, searches: Searches, frame: Frame, slots: list[str], moment: datetime) -> None:
    held = call.before.topic
    move_to(call, replace(held, fills=without(held.fills, [*slots, str(searches.spec.identity)])))
    fills = (
        *(fill for fill in frame.fills if fill.slot == ASKED),
        SlotValue(EXTREME, EXTREME, {LEAST: slots[0]}, FROM_NOW),
        SlotValue(AFTER, AFTER, moment.isoformat()),
    )
    set_frames(call, [replace(frame, intent=held.task, fills=fills)])
