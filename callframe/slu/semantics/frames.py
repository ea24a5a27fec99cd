"""What an utterance means: frames of filled slots."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from callframe.domain.spans import Value

ANY = "any"  # the value of a slot that the caller leaves open
UNKNOWN = "unknown"  # the kind of a value that no grammar knows
VERBATIM = "verbatim"  # the kind of a value that is a whole turn, word for word
OVERHEARD = "overheard"  # the kind of talk that a value was taken from, which makes it a guess
BEYOND = "beyond"  # the signal for something that the line cannot serve
MAX_BRANCHES_SHOWN = 5

# A loose value gives way to a better reading of its words, and a guess also needs the caller's yes.
Standing = Literal["firm", "loose", "guess", "purpose"]


@dataclass(frozen=True)
class SlotValue:
    """One value of one slot. Several on a slot are alternatives, or bounds if they have a relation."""

    slot: str
    kind: str  # the concept that gave the value, such as city or airport
    value: Value
    relation: str = "is"
    negated: bool = False
    joint: bool = False  # it must hold together with the slot's other values
    words: str = field(default="", compare=False)
    confidence: float = field(default=1.0, compare=False)
    standing: Standing = field(default="firm", compare=False)
    rivals: tuple["SlotValue", ...] = field(
        default=(), compare=False, repr=False
    )  # as likely, in other slots

    @property
    def plain(self) -> Value:
        """The value as records show it: bare, unless it is compared or negated."""
        value = self.value if self.relation == "is" else {self.relation: self.value}
        return {"not": value} if self.negated else value

    def to_json(self) -> dict[str, Any]:
        return {"slot": self.slot, "value": self.plain, "confidence": self.confidence}


@dataclass(frozen=True)
class ValueProblem:
    """Something the caller gave for a slot that cannot be its value."""

    slot: str
    reason: str
    words: str
    nearest: tuple[SlotValue, ...] = ()  # what the caller may have meant
    begun: str = field(default="", repr=False)  # the signs of a value that can go on; never recorded


@dataclass(frozen=True)
class Frame:
    intent: str | None  # None for a fragment, which continues whatever was being asked
    fills: tuple[SlotValue, ...] = ()
    problems: tuple[ValueProblem, ...] = ()
    leftovers: tuple[str, ...] = ()  # words that carry meaning but fit no slot
    unfinished: bool = False
    trace: tuple[str, ...] = field(default=(), compare=False)  # the rules that fired
    unmarked: tuple[str, ...] = field(default=(), compare=False)  # slots that only their value's kind chose
    talk: tuple[str, ...] = ()  # the kinds of talk that were passed over in the turn
    unrelated: bool = False  # it has a request's form, and is about something else
    table: str | None = None  # whose rows are asked for, where there are several

    def to_json(self) -> dict[str, Any]:
        return {
            "intent": self.intent,
            "slots": by_slot(self.fills),
            "values": [fill.to_json() for fill in self.fills],
            "problems": [
                {"slot": item.slot, "reason": item.reason, "words": item.words} for item in self.problems
            ],
            "leftovers": list(self.leftovers),
            "rules": [*self.trace, *(f"talk: {kind}" for kind in self.talk)],
        } | ({"table": self.table} if self.table else {})


@dataclass(frozen=True)
class Branch:
    """A node of the structured n-best list: a sequence of concepts, then of their values, then of words."""

    label: str
    posterior: float
    branches: tuple["Branch", ...] = ()

    def to_json(self, levels: Sequence[str] = ("concepts", "values", "words")) -> dict[str, Any]:
        below = [branch.to_json(levels[1:]) for branch in self.branches[:MAX_BRANCHES_SHOWN]]
        return {levels[0]: self.label, "posterior": self.posterior} | ({"from": below} if below else {})


@dataclass(frozen=True)
class Reading:
    """One way to understand a turn, with all the hypotheses that come to it."""

    text: str
    frames: tuple[Frame, ...]
    posterior: float = 1.0  # the recogniser's
    confidence: float = 1.0  # the calibrated probability that all of it is right
    reliability: int = 1
    structure: tuple[Branch, ...] = ()  # its part of the structured n-best list
    rejected: tuple[SlotValue, ...] = ()  # values of the recogniser's best hypothesis that it leaves out

    @property
    def fills(self) -> tuple[SlotValue, ...]:
        return fills_of(self.frames)

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "posterior": self.posterior,
            "confidence": self.confidence,
            "reliability": self.reliability,
            "frames": [frame.to_json() for frame in self.frames],
            "rejected": [fill.to_json() for fill in self.rejected],
            "structure": [branch.to_json() for branch in self.structure[:MAX_BRANCHES_SHOWN]],
        }


Frames = tuple[Frame, ...]


def fills_of(frames: Sequence[Frame]) -> tuple[SlotValue, ...]:
    return tuple([fill for frame in frames for fill in frame.fills])


def by_slot(fills: tuple[SlotValue, ...]) -> dict[str, Any]:
    """Attribute-value pairs, with a list where a slot has several values."""
    values: dict[str, list[Value]] = {}
    for fill in fills:
        values.setdefault(fill.slot, []).append(fill.plain)
    return {slot: found[0] if len(found) == 1 else found for slot, found in values.items()}
