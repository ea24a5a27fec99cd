"""What a call knows so far. It is immutable: keeping the old one takes a turn back."""

from dataclasses import dataclass, field
from typing import Any

from callframe.slu.frames import Fill, Frame, by_slot
from callframe.slu.moment import Beliefs, Said
from callframe.turn import Row

MAX_HISTORY = 20  # steps that "go back" can undo


@dataclass(frozen=True)
class Topic:
    """A request and its attribute-value pairs."""

    task: str | None = None
    fills: tuple[Fill, ...] = ()
    aside: tuple[Fill, ...] = ()  # those of a side question, which leaves the main ones alone


@dataclass(frozen=True)
class Context:
    topic: Topic = Topic()
    history: tuple[Topic, ...] = ()
    expected: str | None = None  # the slot just asked for
    pending: tuple[Frame, ...] = ()  # what the caller was asked to confirm
    listed: tuple[Row, ...] = field(
        default=(), repr=False
    )  # the rows last read out, which "the second one" means
    next_row: int = 0  # where reading goes on from
    failures: int = 0  # turns in a row that were not understood
    silences: int = 0
    last_reply: str = ""
    said: tuple[Said, ...] = ()
    denied: tuple[Fill, ...] = ()
    beliefs: Beliefs = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        state = by_slot(self.topic.aside) | by_slot(self.topic.fills)
        notes = {"task": self.topic.task, "expected": self.expected}
        pending = {"pending": [frame.to_json() for frame in self.pending]} if self.pending else {}
        return state | {name: value for name, value in notes.items() if value} | pending
