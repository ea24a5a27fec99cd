"""Catches a caller's first sound, on which the voice detector can take a third of a second to decide."""

from collections import deque
from statistics import median

from callframe.audio.endpointer import SPEECH_BEGINS
from callframe.audio.samples import level_of
from callframe.audio.vad import VadFrame

BACKGROUND_FRAMES = 5
JUMP = 8  # times the background's level
MIN_LEVEL = 150  # of 32,768
MAX_FRAMES = 8  # after which the detector's word stands, so that a steady noise cannot hold the floor
MAX_FALSE_ALARMS = 2  # since the caller's last words; a clattering room is left to the detector


class OnsetDetector:
    """Takes a sudden, loud sound for speech, where a wrong guess costs only a short pause in a reply."""

    def __init__(self) -> None:
        self.false_alarms = 0
        self._levels: deque[float] = deque([0.0], maxlen=BACKGROUND_FRAMES)
        self._loud_frames = 0

    def hasten(self, frame: VadFrame, reply_at_stake: bool) -> VadFrame:
        level = level_of(frame.samples)
        is_loud = level > MIN_LEVEL and level > JUMP * median(self._levels)
        self._loud_frames = self._loud_frames + 1 if is_loud else 0
        if not 0 < self._loud_frames <= MAX_FRAMES:
            self._levels.append(level)
        elif reply_at_stake and self.false_alarms < MAX_FALSE_ALARMS:
            return VadFrame(frame.samples, max(frame.speech, SPEECH_BEGINS))
        return frame
