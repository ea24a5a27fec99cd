"""Whether a whole recording has any speech in it. A recogniser would make words of music."""

from callframe.audio.endpointer import SPEECH_BEGINS
from callframe.audio.samples import Samples
from callframe.audio.vad import VoiceActivityDetector

SPEECH_FRAMES = 4  # the shortest word has more


def has_speech(samples: Samples, rate: int) -> bool:
    detector, frames = VoiceActivityDetector(rate), 0
    for start in range(0, len(samples), rate // 4):
        frames += sum(
            frame.speech >= SPEECH_BEGINS for frame in detector.feed(samples[start : start + rate // 4])
        )
        if frames >= SPEECH_FRAMES:
            return True
    return False
