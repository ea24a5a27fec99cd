"""Puts a recorded line's replies into the context, so that recorded callers can be heard again.

Those callers answered what that line said to them, not what this one would have said.
"""

from collections.abc import Sequence
from dataclasses import replace

from callframe.dialog.context.state import Context
from callframe.dialog.context.topics import without
from callframe.slu.semantics.dialog_state import SystemAct, expected_after
from callframe.slu.semantics.frames import Frame, SlotValue


def believed(context: Context) -> tuple[SlotValue, ...]:
    """The request's values, with those that this line has heard and that wait to be confirmed."""
    waiting = [fill for frame in context.pending for fill in frame.fills if fill.confidence > 0]
    kept = without(context.topic.fills, (fill.slot for fill in waiting))
    return (*(fill for fill in kept if fill not in context.denied), *waiting)


def after_reply(context: Context, said: Sequence[SystemAct]) -> Context:
    """The context as if the line had said this. A confirmation that it never asked for counts as given.

    A value that only the recorded line heard has no confidence, so it takes a yes.
    """
    fills = believed(context)
    held = {(fill.slot, str(fill.value)): fill for fill in fills}
    asked = tuple(
        held.get((item.slot, str(item.value))) or SlotValue(item.slot, item.slot, item.value, confidence=0)
        for item in said
        if item.act == "confirm" and item.slot
    )
    still_open = {fill.slot for fill in asked if fill in fills}
    earlier = (fill for fill in context.topic.fills if fill.slot in still_open and fill not in context.denied)
    return replace(
        context,
        topic=replace(context.topic, fills=(*without(fills, still_open), *earlier)),
        pending=(Frame(None, asked),) if asked else (),
        expected=expected_after(said),
        said=tuple(said),
        candidates=(),
        asked=None,
        listed=(),
        next_row=0,
        failures=0,
    )
