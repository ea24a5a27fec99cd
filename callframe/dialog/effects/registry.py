"""The effects by name, and the two ways in which they change a turn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from callframe.dialog.context import Topic
from callframe.dialog.searches import Searches
from callframe.dialog.situation import Situation

Effect = Callable[[Situation, Searches], None]
EFFECTS: dict[str, Effect] = {}


def effect(function: Effect) -> Effect:
    EFFECTS[function.__name__] = function
    return function


def change(call: Situation, **changes: Any) -> None:
    call.after = replace(call.after, **changes)


def move_to(call: Situation, topic: Topic) -> None:
    """Changes the topic that the turn's frames have yet to be merged into."""
    change(call, topic=topic)
    call.reconsider()
