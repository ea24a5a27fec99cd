"""Cuts a stream of frames into stretches of speech, and keeps those that make up the open turn."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from callframe.audio.prosody import FINISHED, HANGOVER_FRAMES, faint_frames, finality
from callframe.audio.samples import Samples
from callframe.audio.vad import FRAME_SECONDS, SETTLED, VadFrame

# Speech begins above one probability and lasts until it falls below a lower one.
SPEECH_BEGINS = 0.5
SPEECH_LASTS = 0.35

ONSET_FRAMES = 2  # a click is shorter
LEAD_IN_FRAMES = 12  # soft first sounds come before the VAD is sure
PIECE_FRAMES = 9  # Vosk's network runs once in 600 ms, so smaller pieces only cost more trips
# A stretch ends soon, since the reply is only made ready then: turn-taking says when it may start.
SILENCE_FRAMES = 3  # by the VAD, which is all there is to go by in noise
QUIET_FRAMES = 4  # since the last sound, once the VAD has agreed
BREATH_FRAMES = 12  # the same, for speech that sounds unfinished. Most such pauses are over by then
MIN_FINALITY = -1.0  # below which few words are final enough for a prompt reply
# Each pause after the first lengthens the silence that ends the next stretch, which bounds a turn's answers.
EXTRA_SILENCE_FRAMES = 3
DOUBT_FRAMES = 16


@dataclass(frozen=True)
class SpeechStarted:
    pass


@dataclass(frozen=True)
class SpeechAudio:
    samples: Samples


@dataclass(frozen=True)
class SpeechEnded:
    silence: float  # seconds since the last sound
    seconds: float  # of speech, with any doubted stretches that led up to it
    too_long: bool = False


EndpointerEvent = SpeechStarted | SpeechAudio | SpeechEnded


class Endpointer:
    """Counts frames, not the clock, so audio that comes late or in bursts is cut in the same places."""

    def __init__(self, max_turn_seconds: float, eager: bool = True) -> None:
        """Unless it is `eager`, every stretch ends as if it sounded unfinished."""
        self.speaking = False
        self.earlier: list[Samples] = []  # the finished stretches of the open turn
        self.longest_pause = 0.0  # between them, in seconds
        self.finality = FINISHED  # of the sound before the latest pause
        self._eager = eager
        self._max_frames = round(max_turn_seconds / FRAME_SECONDS)
        self._lengths: list[int] = []  # of those, in frames
        self._doubted = self._doubted_before = 0  # how many of the last of them said nothing
        self._trailing = 0  # silent frames at the end of the last
        self._idle = 0  # frames since
        self._lead_in: deque[VadFrame] = deque(maxlen=LEAD_IN_FRAMES)
        self._stretch: list[VadFrame] = []
        self._leading_up: list[VadFrame] = []  # the stretch before, if only a breath came between
        self._given = 0  # frames of the stretch that have gone out as pieces
        self._before_onset = 0
        self._voiced = 0
        self._silent = 0
        self._hangover = 0  # faint frames before those silent ones
        self._overrun = False

    @property
    def may_be_starting(self) -> bool:
        """The next frame will tell whether speech has begun."""
        return not self.speaking and 0 < self._voiced < ONSET_FRAMES

    @property
    def is_steady(self) -> bool:
        """The last frame was plainly speech or plainly none, so a start or an end is some frames off."""
        if self.speaking:
            return not self._silent and not faint_frames(self._stretch)
        return not self._lead_in or self._lead_in[-1].speech <= SETTLED

    def feed(self, frame: VadFrame) -> list[EndpointerEvent]:
        self._voiced = self._voiced + 1 if frame.speech >= SPEECH_BEGINS else 0
        self._silent = self._silent + 1 if frame.speech < SPEECH_LASTS else 0
        if self.speaking:
            return self._go_on(frame)
        self._lead_in.append(frame)
        self._wait()
        self._overrun = self._overrun and self._silent < SILENCE_FRAMES
        if self._voiced < ONSET_FRAMES or self._overrun:
            return []
        self.speaking = True
        if len(self.earlier) > self._doubted:
            pause = (self._trailing + self._idle - ONSET_FRAMES) * FRAME_SECONDS
            self.longest_pause = max(self.longest_pause, pause)
        runs_on = len(self.earlier) > self._doubted and self._idle <= BREATH_FRAMES
        self._leading_up = self._stretch[self._before_onset :] if runs_on else []
        self._stretch, self._given = list(self._lead_in), 0
        self._before_onset = len(self._stretch) - ONSET_FRAMES
        self._doubted_before, self._doubted, self._idle = self._doubted, 0, 0
        self._lead_in.clear()
        return [SpeechStarted(), *self._pieces()]

    def stop(self) -> list[EndpointerEvent]:
        """Ends any speech here, as when audio stops coming or the caller hangs up."""
        return self._end(too_long=False) if self.speaking else []

    def close_turn(self) -> None:
        """What was said before now will not be needed again."""
        self.earlier, self._lengths, self.longest_pause = [], [], 0.0
        self._doubted = self._doubted_before = 0

    def reopen(self, last: list[Samples]) -> None:
        """The last stretch of the turn that was just closed is the first of another."""
        self.earlier, self._lengths = list(last), [len(self._stretch)]

    def doubt_last(self) -> None:
        """The last stretch said nothing. It is forgotten, unless it proves to be the start of more."""
        self._doubted = min(self._doubted_before + 1, len(self.earlier))

    def _wait(self) -> None:
        self._idle += 1
        if self._doubted and self._idle >= DOUBT_FRAMES:
            del self.earlier[-self._doubted :], self._lengths[-self._doubted :]
            self._doubted = 0

    def _go_on(self, frame: VadFrame) -> list[EndpointerEvent]:
        self._stretch.append(frame)
        if self._silent and self._has_paused():
            return self._end(too_long=False)
        if sum(self._lengths) + len(self._stretch) >= self._max_frames:
            self._overrun = True  # or endless noise would never let a reply be heard
            return self._end(too_long=True)
        return self._pieces() if len(self._stretch) - self._given >= PIECE_FRAMES else []

    def _has_paused(self) -> bool:
        speech = self._leading_up + self._stretch[self._before_onset : -self._silent]
        if self._silent == 1:
            self._hangover = min(faint_frames(speech), HANGOVER_FRAMES)
        quiet = self._silent + self._hangover
        least = min(SILENCE_FRAMES, QUIET_FRAMES - self._hangover)
        if self._silent == least:
            self.finality = finality(speech)
        if quiet < BREATH_FRAMES and (self.finality < MIN_FINALITY or not self._eager):
            return False
        return self._silent >= least + EXTRA_SILENCE_FRAMES * max(0, len(self.earlier) - 1)

    def _end(self, *, too_long: bool) -> list[EndpointerEvent]:
        self.speaking, self._voiced = False, 0
        self._trailing = self._silent and self._silent + self._hangover
        self.earlier.append(_joined(self._stretch))
        self._lengths.append(len(self._stretch))
        spoken = sum(self._lengths[-1 - self._doubted_before :]) - self._before_onset - self._silent
        return [
            *self._pieces(),
            SpeechEnded(self._trailing * FRAME_SECONDS, spoken * FRAME_SECONDS, too_long),
        ]

    def _pieces(self) -> list[EndpointerEvent]:
        fresh, self._given = self._stretch[self._given :], len(self._stretch)
        return [SpeechAudio(_joined(fresh))] if fresh else []


def _joined(frames: list[VadFrame]) -> Samples:
    return np.concatenate([frame.samples for frame in frames])
