"""A call on a simulated clock: the real VAD, state machine, recogniser and agent, with no waiting.

Each job is charged a fixed time, so the figures do not depend on the machine or its load.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from types import SimpleNamespace

import numpy as np

from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.audio.playback import PACKET_SECONDS, Playback
from callframe.audio.samples import Samples
from callframe.audio.vad import VoiceActivityDetector
from callframe.call.options import CallOptions
from callframe.call.responder import Responder
from callframe.call.turn_taking.actions import AskAgent, Control, Decode, PrepareReply, Recognise
from callframe.call.turn_taking.data import TurnTakingSettings
from callframe.call.turn_taking.events import (
    AudioHeard,
    CallEvent,
    CallSignal,
    PartlyRecognised,
    PlaybackProgress,
    PlaybackStarted,
    Recognised,
)
from callframe.call.turn_taking.history import PendingTurn
from callframe.call.turn_taking.machine import TurnTaking
from callframe.call.turn_taking.timers import END_SILENCE_SECONDS
from callframe.hearing.listener import Listener
from callframe.settings import Answerer
from callframe.tts.phrasing import split_passages

LEAD = 0.2
RECOGNISE_SECONDS, AGENT_SECONDS, OPINION_SECONDS, VOICE_SECONDS = 0.04, 0.015, 0.35, 0.02
LINE_SECONDS = 0.01  # what is left of the delay that `latency` measures over loopback


@dataclass
class Observed:
    plays: list[float] = field(default_factory=list)  # when a reply started, or went on
    pauses: list[float] = field(default_factory=list)
    drafts: list[PendingTurn] = field(default_factory=list)  # every answer to speech, said or not
    replies: list[str] = field(default_factory=list)  # that were made ready, each in place of the last
    decoded_seconds: float = 0
    opinions: int = 0


class SimulatedCall:
    """`voice` gives a reply's sound. The greeting starts at once."""

    def __init__(
        self, agent: Agent, recogniser: Recogniser, rate: int, voice: Callable[[str], Samples]
    ) -> None:
        self.rate, self.now, self.seen = rate, 0.0, Observed()
        self.heard_seconds = 0.0  # of the caller's audio; `now` is later while a job is in hand
        self.played = np.zeros(60 * rate, np.int16)  # what has reached the caller's ear, by the clock
        self._agent, self._voice = agent, voice
        settings = TurnTakingSettings(
            agent.lexicon, rate, LEAD, False, END_SILENCE_SECONDS, 30, Answerer.SYSTEM, True, "", ""
        )
        line = SimpleNamespace(
            rate=rate, can_transfer=False, after_failed_transfer=False, options=CallOptions()
        )
        self._machine, self._vad = TurnTaking(settings, 0), VoiceActivityDetector(rate)
        self._session, self._responder = (
            recogniser.listen(rate),
            Responder(agent, Listener(agent, recogniser), line, _no_store),
        )
        self._playback, self._passages = Playback(rate, LEAD), {}
        self._ready_at = self._sent_until = 0.0
        self._has_started = False
        self._give(CallSignal.START, 0)

    def hear(self, samples: Samples) -> None:
        """The caller's audio, in whole packets."""
        size = round(self.rate * PACKET_SECONDS)
        for packet in np.pad(samples, (0, -len(samples) % size)).reshape(-1, size):
            self.heard_seconds += PACKET_SECONDS
            while (due := self._next_due()) < self.heard_seconds and self.now < self.heard_seconds:
                self.now = max(self.now, due)
                self._give(CallSignal.TICK, self.now)
                self._play()
            self.now = max(self.now, self.heard_seconds)
            self._give(AudioHeard(packet, self._vad.feed(packet)), self.heard_seconds)
            self._play()

    @property
    def kept_seconds(self) -> float:
        """The audio of the open turn."""
        return sum(map(len, self._machine._call.endpointer.earlier)) / self.rate

    def close(self) -> None:
        self._session.close()

    def _next_due(self) -> float:
        deadline = self._machine.deadline
        return min(
            inf if deadline is None else deadline, self._ready_at if self._ready_at > self.now else inf
        )

    def _give(self, event: CallEvent, at: float) -> None:
        for action in self._machine.handle(event, at):
            match action:
                case Decode():
                    self._give(PartlyRecognised(self._decode(action)), self.now)
                case Recognise():
                    self._decode(action)
                    self.now += RECOGNISE_SECONDS
                    heard = self._session.finish(self._agent.expectation(self._machine.context))
                    self._give(Recognised(heard, RECOGNISE_SECONDS), self.now)
                case AskAgent():
                    self._ask(action)
                case PrepareReply(text):
                    self._prepare(text)
                case Control.PLAY:
                    self._playback.play()
                case Control.PAUSE:
                    self.seen.pauses.append(self.now)
                    self._playback.pause(self.now)
                    self._drop_sent()

    def _decode(self, job: Decode | Recognise) -> str:
        self.seen.decoded_seconds += sum(map(len, job.pieces)) / self.rate
        return ["", *map(self._session.feed, job.pieces)][-1]

    def _ask(self, job: AskAgent) -> None:
        answer = self._responder.answer(job)
        self.now += OPINION_SECONDS if job.doubt else AGENT_SECONDS
        self.seen.opinions += bool(job.doubt)
        if job.asked_at is not None:
            self.seen.drafts.append(answer.draft)
        self._give(answer, self.now)

    def _prepare(self, text: str) -> None:
        self._drop_sent()
        self.seen.replies.append(text)
        self._playback, self._has_started = Playback(self.rate, LEAD), False
        seconds, self._playback.complete = self._playback.add(self._voice(text)), True
        self._passages = {one: seconds * len(one.text) / len(text) for one in split_passages(text)}
        self._ready_at = self.now + VOICE_SECONDS

    def _play(self) -> None:
        if self.now < self._ready_at:
            return
        if len(due := self._playback.take(self.now)):
            if self._sent_until <= self.now:
                self.seen.plays.append(self.now)
            start = round(max(self.now, self._sent_until) * self.rate)
            self.played[start : start + len(due)] = due
            self._sent_until = (start + len(due)) / self.rate
            heard, sent = self._playback.heard_seconds(self.now), self._playback.sent_seconds
            self._give(PlaybackProgress(due, self._passages, heard, sent), self.now)
            if not self._has_started:
                self._has_started = True
                self._give(PlaybackStarted(VOICE_SECONDS), self.now)
        elif self._playback.ended(self.now):
            self._playback = Playback(self.rate, LEAD)
            self._give(CallSignal.PLAYBACK_ENDED, self.now)

    def _drop_sent(self) -> None:
        self.played[round(self.now * self.rate) :] = 0
        self._sent_until = self.now


def _no_store(errand: object) -> None:
    raise NotImplementedError("a simulated call books nothing")
