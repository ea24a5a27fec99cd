"""Drives the state machine on a pretend clock, with the real agent and a scripted recogniser and player."""

from math import inf
from types import SimpleNamespace

import numpy as np

from callframe.audio.vad import FRAME_SECONDS, VadFrame
from callframe.call.line import DtmfInput, TextInput
from callframe.call.options import CallOptions
from callframe.call.responder import Responder
from callframe.call.screen import TurnAnswered
from callframe.call.turn_taking.actions import (
    AskAgent,
    Control,
    Decode,
    PrepareReply,
    Recognise,
    RunTransaction,
    StoreTurn,
)
from callframe.call.turn_taking.data import TurnTakingSettings
from callframe.call.turn_taking.events import (
    AudioHeard,
    CallSignal,
    PartlyRecognised,
    PlaybackProgress,
    PlaybackStarted,
    Recognised,
)
from callframe.call.turn_taking.machine import TurnTaking
from callframe.call.turn_taking.timers import END_SILENCE_SECONDS
from callframe.db.transactions import TransactionResult
from callframe.hearing.listener import Listener
from callframe.nbest import Hypothesis
from callframe.settings import Answerer
from callframe.tts.phrasing import split_passages

APOLOGY = "Sorry, something went wrong."
TO_THE_READ_BACK = ("book the earliest flight from boston to denver on friday", "my name is Okafor")


class Simulator:
    """Each passage of a reply lasts `passage_seconds`. Jobs take no time."""

    def __init__(self, agent, passage_seconds=1.0, can_transfer=True, **settings):
        defaults = {"rate": 8000, "lead": 0.1, "has_screen": False, "end_silence": END_SILENCE_SECONDS}
        defaults |= {"max_turn_seconds": 30, "answerer": Answerer.SYSTEM, "masks_cards": True, "notice": ""}
        self.now = 0.0
        self.machine = TurnTaking(
            TurnTakingSettings(agent.lexicon, apology=APOLOGY, **defaults | settings), 0
        )
        self.passage_seconds = passage_seconds
        self.log = []  # each action, with its time
        self.last_sound = 0.0
        self.ends_at = inf  # of the reply that is playing
        self._responder = Responder(
            agent,
            Listener(agent, SimpleNamespace(second=None)),
            SimpleNamespace(
                rate=8000, can_transfer=can_transfer, after_failed_transfer=False, options=CallOptions()
            ),
            lambda _: TransactionResult("sold_out"),
        )
        self._words = [""]  # a frame's one sample is the place here of what it says
        self._decoded = []
        self._passages, self._left, self._has_started = {}, 0.0, False
        self.give(CallSignal.START)

    def give(self, event):
        for action in self.machine.handle(event, self.now):
            self.log.append((self.now, action))
            self.perform(action)

    def say(self, words, seconds=1.0, then=0.5):
        """The recogniser fails on None. `then` is the silence that follows."""
        self._words.append(words)
        self._stream(len(self._words) - 1, seconds)
        self.last_sound = self.now
        self.listen(then)

    def listen(self, seconds):
        self._stream(0, seconds)

    def press(self, keys):
        for key in keys:
            self.give(DtmfInput(key))
        self.wait(0)

    def type(self, *texts):
        for text in texts:
            self.give(TextInput(text))
        self.wait(0)

    def wait(self, seconds):
        """With no audio."""
        until = self.now + seconds
        while True:
            deadline = self.machine.deadline
            if (soonest := min(self.ends_at, inf if deadline is None else deadline)) > until:
                break
            self.now = max(self.now, soonest)
            if soonest == self.ends_at:
                self.ends_at = inf
                self.give(CallSignal.PLAYBACK_ENDED)
            else:
                self.give(CallSignal.TICK)
        self.now = until

    def hear_out(self):
        self.wait(0)
        self.wait(self.ends_at - self.now)
        return self

    def hang_up(self):
        for signal in (CallSignal.END_REQUESTED, CallSignal.INPUT_ENDED, CallSignal.CLOSED):
            self.give(signal)

    @property
    def is_playing(self):
        return self.ends_at < inf

    def actions(self, kind):
        return [action for _, action in self.log if isinstance(action, kind)]

    def times(self, wanted):
        return [at for at, action in self.log if wanted in (type(action), action)]

    def answers(self, number):
        return [shown.turn for shown in self.actions(TurnAnswered) if shown.number == number]

    @property
    def stored(self):
        return [action.turn for action in self.actions(StoreTurn)]

    def perform(self, action):
        match action:
            case Decode(pieces):
                self.give(PartlyRecognised(self._decode(pieces) or ""))
            case Recognise(pieces):
                text, self._decoded = self._decode(pieces), []
                self.give(Recognised(None if text is None else [Hypothesis(text)] * bool(text)))
            case AskAgent():
                self.give(self._responder.answer(action))
            case RunTransaction():
                self.give(self._responder.transact(action))
            case PrepareReply(text):
                self._passages = dict.fromkeys(split_passages(text), self.passage_seconds)
                self.ends_at, self._left, self._has_started = inf, sum(self._passages.values()), False
            case Control.PLAY:
                self._play()
            case Control.PAUSE | Control.STOP:
                self.ends_at, self._left = inf, self.ends_at - self.now

    def _play(self):
        self.ends_at, whole = self.now + self._left, sum(self._passages.values())
        if whole:
            self.give(PlaybackProgress(np.zeros(160, np.int16), self._passages, whole - self._left, whole))
        if whole and not self._has_started:
            self._has_started = True
            self.give(PlaybackStarted(0))

    def _stream(self, place, seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.wait(FRAME_SECONDS)
            samples = np.array([place], np.int16)
            self.give(AudioHeard(samples, [VadFrame(samples, float(place > 0), 0)]))

    def _decode(self, pieces):
        self._decoded += [place for piece in pieces for place in piece]
        said = [self._words[place] for place in dict.fromkeys(self._decoded)]
        return None if None in said else " ".join(filter(None, said))
