"""What the dialog knows that bears on the meaning of the next words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from callframe.slu.frames import Fill
from callframe.slu.spans import Value

Beliefs = Mapping[str, Mapping[str, float]]  # for each slot, how likely each value is after the turns so far


@dataclass(frozen=True)
class Said:
    """One thing that the line's last reply did."""

    act: Literal["greet", "request", "confirm", "mention", "select", "offer", "no_match", "reject"]
    slot: str | None = None
    value: Value = None


@dataclass(frozen=True)
class Moment:
    today: date
    task: str | None = None  # the intent that a fragment continues
    expected: str | None = None  # the slot just asked for
    known: tuple[Fill, ...] = ()
    said: tuple[Said, ...] = ()
    denied: tuple[Fill, ...] = ()  # values that the caller has said no to
    beliefs: Beliefs = field(default_factory=dict)
    yes_or_no: bool = False  # the last reply asked a question that a no would answer
    rows: int = 0  # how many there are to pick from, if they are being read out
