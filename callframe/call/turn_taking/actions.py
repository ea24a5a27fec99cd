"""What the state machine asks its driver to do."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from callframe.audio.prosody import FINISHED
from callframe.audio.samples import Samples
from callframe.call.screen import ScreenEvent
from callframe.call.turn_taking.events import CallEvent
from callframe.call.turn_taking.history import Background, PendingTurn
from callframe.call.wizard.session import WizardCommand, WizardView
from callframe.turn import Turn


class Decode(NamedTuple):
    """Its result is `PartlyRecognised`."""

    pieces: Sequence[Samples]


class Recognise(NamedTuple):
    """Ends the utterance, after any more audio. Its result is `Recognised`."""

    pieces: Sequence[Samples] = ()


class AskAgent(NamedTuple):
    """Changes nothing, so it may be done on a guess. Its result is `Answered` or `ParaphraseRejected`."""

    event: CallEvent
    background: Background
    asked_at: float | None  # when the caller finished, if it is their turn
    audio: Sequence[Samples] = ()  # the stretches of the whole turn
    doubt: str | None = None  # why a second opinion is sought, if it is
    finality: float = FINISHED  # of the sound of the caller's last words


class RunTransaction(NamedTuple):
    """Its result is `Answered`."""

    draft: PendingTurn


class Control(Enum):
    PLAY = auto()  # start the prepared reply, or go on with it
    PAUSE = auto()
    STOP = auto()
    TRANSFER = auto()
    HANG_UP = auto()


class PrepareReply(NamedTuple):
    """Drops any other, and synthesises this one's opening."""

    text: str
    slow: bool


class SayAside(NamedTuple):
    """At once, ahead of a reply that has not started and stays ready."""

    text: str
    slow: bool


class RecordAudio(NamedTuple):
    samples: Samples
    at: float
    in_turn: bool  # if not, any speech before it came to nothing


class MarkSpeechStart(NamedTuple):
    goes_on: bool  # it will be decoded together with what came before
    seconds_ago: float = 0


class Mark(Enum):
    SPEECH_ENDED = auto()
    NOTICE_HEARD = auto()  # the caller knows that the call is recorded


class MarkReplyStart(NamedTuple):
    at: float


class StoreTurn(NamedTuple):
    turn: Turn


class ReturnCommand(NamedTuple):
    """To the wizard. The caller has heard nothing of it."""

    command: WizardCommand
    why: Literal["overtaken", "unusable"]
    reply: str = ""


Job = Decode | Recognise | AskAgent | RunTransaction  # comes last, and its result is the next event
Report = (ScreenEvent | StoreTurn | WizardView | ReturnCommand) | (
    RecordAudio | MarkSpeechStart | MarkReplyStart | Mark
)
CallAction = Job | Control | PrepareReply | SayAside | Report
