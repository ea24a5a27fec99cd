"""What a call shows to a caller who has a screen."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from callframe.turn import Turn


class Activity(StrEnum):
    WAITING = "waiting"
    HEARING = "hearing"
    SPEAKING = "speaking"


@dataclass(frozen=True)
class PartialResult:
    """The words so far of a turn that is being spoken. Empty when nothing came of a sound."""

    number: int
    text: str


@dataclass(frozen=True)
class TurnAnswered:
    """A turn that is taken back comes again under the same number."""

    number: int
    turn: Turn


@dataclass(frozen=True)
class TurnTimed:
    """A turn's timings, once its reply has made a sound."""

    number: int
    timings: dict[str, float]


class CallProblem(Enum):
    """Something went wrong, and the call goes on."""

    RECOGNISER = "Speech recognition failed, so that was not heard. Say it again, or type it."
    AGENT = "Something went wrong while answering that. Please try again."
    VOICE = "The voice failed, so this reply is only shown."
    STORE = "Part of this call could not be saved to the call log."
    TURN_TOO_LONG = "That was too long for one turn, so only its first part was heard."


ScreenEvent = Activity | PartialResult | TurnAnswered | TurnTimed | CallProblem
