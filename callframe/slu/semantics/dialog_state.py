"""What the dialog knows that bears on the meaning of the next words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from callframe.domain.spans import Value
from callframe.slu.semantics.frames import SlotValue

Beliefs = Mapping[str, Mapping[str, float]]  # for each slot, how likely each value is after the turns so far


@dataclass(frozen=True)
class SystemAct:
    """One thing that the line's last reply did."""

    act: Literal["greet", "request", "confirm", "mention", "select", "offer", "no_match", "reject"]
    slot: str | None = None
    value: Value = None


@dataclass(frozen=True)
class DialogState:
    today: date
    task: str | None = None  # the intent that a fragment continues
    expected: str | None = None  # the slot just asked for
    known: tuple[SlotValue, ...] = ()
    system_acts: tuple[SystemAct, ...] = ()  # of the last reply
    denied: tuple[SlotValue, ...] = ()  # values that the caller has said no to
    beliefs: Beliefs = field(default_factory=dict)
    yes_or_no: bool = False  # the last reply asked a question that a no would answer
    rows: int = 0  # how many there are to pick from, if they are being read out
    table: str | None = None  # of the request in hand, where there are several
    minute: int = 0  # of the day, on the same clock
    begun: str = ""  # the signs of the value asked for that earlier turns gave
    caller_id: str = ""
    collected: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each form's slots, by its frame


def expected_after(said: Sequence[SystemAct]) -> str | None:
    """The slot that a reply asked about."""
    return next((item.slot for item in said if item.act in ("request", "confirm", "select")), None)
