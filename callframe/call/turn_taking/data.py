"""All that the state machine remembers. Only the handlers in its table are given it."""

from collections import deque
from dataclasses import dataclass

from callframe.audio.echo_gate import EchoGate
from callframe.audio.endpointer import Endpointer, SpeechEnded
from callframe.audio.onset import OnsetDetector
from callframe.call.turn_taking.actions import AskAgent, CallAction
from callframe.call.turn_taking.barge_in import BACKCHANNEL_SECONDS, LineActivity
from callframe.call.turn_taking.dtmf import DtmfCollector
from callframe.call.turn_taking.events import CallEvent
from callframe.call.turn_taking.history import PendingTurn, TurnHistory
from callframe.call.turn_taking.position import ReplyPosition
from callframe.call.turn_taking.resumption import Resumption
from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.timers import READING_SECONDS, Timers
from callframe.call.turn_taking.wizard_hold import WizardHold
from callframe.domain.lexicon import Lexicon
from callframe.settings import Answerer


@dataclass(frozen=True)
class TurnTakingSettings:
    lexicon: Lexicon
    rate: int
    lead: float
    has_screen: bool
    end_silence: float
    max_turn_seconds: float
    answerer: Answerer
    masks_cards: bool
    apology: str  # for a turn that is lost to a fault
    notice: str  # that the call is recorded, if it is
    streams: bool = True  # the recogniser decodes as it goes, so ending an utterance at a breath costs little


@dataclass
class FinishedSpeech:
    """From its end until it has been answered or passed over."""

    end: SpeechEnded
    at: float  # of its last sound
    over: LineActivity
    decoding_seconds: float = 0
    draft: PendingTurn | None = None  # its answer, while it may yet prove to be a backchannel

    @property
    def is_short_over_reply(self) -> bool:
        """So it is likelier to be a hum, or "stop", than a request."""
        return self.over is LineActivity.TELLING and self.end.seconds < BACKCHANNEL_SECONDS


class CallData:
    speech: FinishedSpeech  # the latest

    def __init__(self, settings: TurnTakingSettings, now: float) -> None:
        self.settings = settings
        self.state = State.NEW
        self.at = now  # when the event in hand happened
        self.now = now  # the latest time given, which is later if that event had to wait
        self.actions: list[CallAction] = []
        self.queue: deque[tuple[CallEvent, float]] = deque()

        self.onset = OnsetDetector()
        self.echo = EchoGate(settings.rate, settings.lead + READING_SECONDS)
        self.endpointer = Endpointer(settings.max_turn_seconds, eager=settings.streams)
        self.resumption = Resumption()  # of the latest speech
        self.dtmf = DtmfCollector()
        self.timers = Timers(settings.end_silence)
        self.history = TurnHistory(ghost=settings.answerer is Answerer.GHOST)
        self.wizard = WizardHold(settings.answerer, now)
        self.reply = ReplyPosition("")

        self.audio_at = now  # when the latest audio arrived
        self.unframed = 0  # its last samples, which are not yet a frame
        self.notice = settings.notice  # opens every reply until the caller has heard it out
        self.partial = ""  # the words so far, as the screen has them
        self.shown_at = now  # when the latest reply was put on the screen
        self.is_ending = False  # what is in hand is still stored, but no timeout fires and nothing is booked

    @property
    def resting_state(self) -> State:
        """For when the caller is quiet and no job is in hand."""
        if self.dtmf.keys:
            return State.COLLECTING_DTMF
        return State.WAITING if self.reply.ended else State.READY

    def do(self, *actions: CallAction) -> None:
        self.actions += actions

    def then(self, *events: CallEvent, seconds_ago: float = 0) -> None:
        """Makes these the next events, after the result of any job."""
        for event in reversed(events):
            self.queue.appendleft((event, self.at - seconds_ago))

    def ask_agent(self, event: CallEvent, asked_at: float | None = None, doubt: str | None = None) -> None:
        background, audio = self.history.background(self.wizard.mode is not None), (*self.endpointer.earlier,)
        self.do(AskAgent(event, background, asked_at, audio, doubt, self.endpointer.finality))
