"""What every kind of line is to a call. A line holds its wire format and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from dataclasses import dataclass
from enum import StrEnum

from callframe.audio.samples import Samples
from callframe.call.options import CallOptions
from callframe.call.screen import ScreenEvent
from callframe.domain.departments import Department


@dataclass(frozen=True)
class AudioInput:
    samples: Samples


@dataclass(frozen=True)
class DtmfInput:
    digit: str


@dataclass(frozen=True)
class TextInput:
    text: str


@dataclass(frozen=True)
class MicrophoneState:
    """Whether the caller means to speak. On a line that never says, they do."""

    in_use: bool


LineInput = AudioInput | DtmfInput | TextInput | MicrophoneState


class EndReason(StrEnum):
    """Why a call ended, as the store and the caller's screen are told."""

    HUNG_UP = "hung_up"
    GOODBYE = "goodbye"
    TRANSFERRED = "transferred"
    BUSY = "busy"
    TIME_LIMIT = "time_limit"
    TOO_FAST = "too_fast"
    BAD_MESSAGE = "bad_message"
    NOT_READING = "not_reading"
    SHUTDOWN = "shutdown"
    FAILED = "failed"

    @property
    def message(self) -> str:
        return {
            EndReason.TRANSFERRED: "The call was put through to a person.",
            EndReason.BUSY: "All lines are busy. Please try again in a moment.",
            EndReason.TIME_LIMIT: "The call reached its time limit.",
            EndReason.TOO_FAST: "The call was ended because messages came too fast.",
            EndReason.BAD_MESSAGE: "The call was ended because a message could not be read.",
            EndReason.NOT_READING: "The call was ended because its replies were not being received.",
            EndReason.SHUTDOWN: "The call was ended because callframe is shutting down.",
            EndReason.FAILED: "The call was ended by a fault in callframe.",
        }.get(self, "The call has ended.")


class LineError(Exception):
    """The line cannot go on."""

    def __init__(self, reason: EndReason) -> None:
        super().__init__(reason)
        self.reason = reason


class Line(ABC):
    """Only the coroutines may wait: a caller who is slow to listen must not hold up the call."""

    kind: str  # as the store names it
    rate: int  # of the audio, both ways
    lead: float  # seconds of a reply to send ahead of the ear; at least two packets
    can_transfer: bool = False
    has_screen: bool = False  # whoever presses its keys has each reply before their eyes
    after_failed_transfer: bool = False  # the caller is back, on a line that could not hold their call
    unreached: str = ""  # the name of the department that they are back from
    options = CallOptions()

    async def pick_up(self) -> None:  # noqa: B027
        """For lines that ring. Called once there is room, and before `rate` is read."""

    @abstractmethod
    def inputs(self) -> AsyncIterator[LineInput]:
        """Ends when the caller hangs up, or raises LineError."""

    def defer_inputs(self, until: float) -> None:  # noqa: B027
        """Nothing more is needed before this time, by `monotonic`. To wake for each packet costs much."""

    @abstractmethod
    def play(self, samples: Samples) -> None:
        """Queues whole 20 ms packets. They come at the pace of speech, `lead` ahead."""

    @abstractmethod
    def stop_playing(self) -> None:
        """Drops what is queued."""

    @abstractmethod
    async def hang_up(self, reason: EndReason) -> None:
        """Called once, last, whoever ended the call."""

    async def transfer(self, department: Department) -> bool:
        """Puts the caller through to its address, and says whether that worked.

        It may take as long as a telephone rings. `inputs` does not end meanwhile, unless the caller leaves.
        After a success, end the call with `EndReason.TRANSFERRED`; after a failure it can go on.
        """
        return False

    def show(self, screen_event: ScreenEvent) -> None:  # noqa: B027
        """For lines with a screen."""
