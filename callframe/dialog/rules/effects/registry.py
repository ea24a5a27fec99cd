"""The effects by name, and the ways in which they change a turn."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from callframe.dialog.context.state import Topic
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.semantics.frames import Frame

Effect = Callable[[TurnState, Searches], None]
EFFECTS: dict[str, Effect] = {}


def effect(function: Effect) -> Effect:
    EFFECTS[function.__name__] = function
    return function


def change(call: TurnState, **changes: Any) -> None:
    call.after = replace(call.after, **changes)


def move_to(call: TurnState, topic: Topic) -> None:
    """Changes the topic that the turn's frames have yet to be merged into."""
    change(call, topic=topic)
    call.reconsider()


def set_frames(call: TurnState, frames: Iterable[Frame]) -> None:
    """Changes what the caller is taken to have said."""
    call.frames = list(frames)
    call.reconsider()


def failures_if(call: TurnState, failed: bool) -> int:
    return call.before.failures + 1 if failed else call.after.failures
