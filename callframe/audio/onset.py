"""Catches a caller's first sound, on which the VAD can take a third of a second to decide."""

from collections import deque
from statistics import median

from callframe.audio.endpointer import SPEECH_BEGINS
from callframe.audio.vad import VadFrame

BACKGROUND_FRAMES = 5
JUMP = 8  # times the background's level
MIN_LEVEL = 150  # of 32,768
MAX_FRAMES = 8  # after which the VAD's word stands, so that a steady noise cannot hold the floor
MAX_FALSE_ALARMS = 2  # since the caller's last words; a clattering room is left to the VAD


class OnsetDetector:
    """Takes a sudden, loud sound for speech, where a wrong guess costs only a short pause in a reply."""

    def __init__(self) -> None:
        self._false_alarms = 0
        self._levels: deque[float] = deque([0.0], maxlen=BACKGROUND_FRAMES)
        self._loud_frames = 0

    def note_false_alarm(self) -> None:
        self._false_alarms += 1

    def note_words(self) -> None:
        self._false_alarms = 0

    def feed(self, frame: VadFrame, has_reply: bool) -> VadFrame:
        level = frame.level
        is_loud = level > MIN_LEVEL and level > JUMP * median(self._levels)
        self._loud_frames = self._loud_frames + 1 if is_loud else 0
        if not 0 < self._loud_frames <= MAX_FRAMES:
            self._levels.append(level)
        elif has_reply and self._false_alarms < MAX_FALSE_ALARMS:
            return VadFrame(frame.samples, max(frame.speech, SPEECH_BEGINS), level)
        return frame
