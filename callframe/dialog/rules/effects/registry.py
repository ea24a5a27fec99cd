"""The effects by name, and the two ways in which they change a turn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from callframe.dialog.context.state import Topic
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.turn_state import TurnState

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
