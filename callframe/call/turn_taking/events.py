"""What the state machine is told."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from callframe.audio.endpointer import EndpointerEvent
from callframe.audio.samples import Samples
from callframe.audio.vad import VadFrame
from callframe.call.line import DtmfInput, MicrophoneState, TextInput
from callframe.call.turn_taking.history import PendingTurn
from callframe.call.turn_taking.timers import Timeout
from callframe.call.wizard.session import WizardChanged, WizardCommand
from callframe.nbest import Hypothesis
from callframe.tts.phrasing import Passage


class CallSignal(Enum):
    START = auto()
    TICK = auto()  # the deadline has come, and no other event waits
    PLAYBACK_ENDED = auto()
    ASIDE_ENDED = auto()
    TRANSFER_FAILED = auto()
    END_REQUESTED = auto()  # given at once, ahead of any input that waits
    INPUT_ENDED = auto()  # after that input
    CLOSED = auto()


class AudioHeard(NamedTuple):
    samples: Samples
    frames: Sequence[VadFrame]  # those that it completes


class KeysEntered(NamedTuple):
    keys: str


class PartlyRecognised(NamedTuple):
    text: str


class Recognised(NamedTuple):
    hypotheses: Sequence[Hypothesis] | None  # None if the recogniser failed
    seconds: float = 0  # that it took


class Answered(NamedTuple):
    draft: PendingTurn | None  # None if the agent failed


class ParaphraseRejected(NamedTuple):
    command: WizardCommand
    reply: str  # what the line would have said


class PlaybackStarted(NamedTuple):
    synthesis_seconds: float


class PlaybackProgress(NamedTuple):
    """Audio has been given to the line. It never causes an action."""

    samples: Samples
    passages: Mapping[Passage, float] | None  # the seconds of each that has been made; None for an aside
    heard_seconds: float
    sent_seconds: float


CallEvent = (
    (CallSignal | AudioHeard | DtmfInput | TextInput | MicrophoneState | WizardCommand | WizardChanged)
    | (PartlyRecognised | Recognised | Answered | ParaphraseRejected | PlaybackStarted | PlaybackProgress)
    | (Timeout | VadFrame | EndpointerEvent | KeysEntered)  # the machine gives itself these
)
