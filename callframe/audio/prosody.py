"""Whether speech sounds finished, going by how it fades and by its pitch.

No one cue tells much. Their weights are round numbers, from recordings of real and synthetic voices.
"""

from collections.abc import Sequence
from math import log10

import numpy as np

from callframe.audio.pitch import voiced_pitches
from callframe.audio.vad import FRAME_SECONDS, VadFrame

FINISHED = 2.0  # the finality of a word or two, whose sound tells nothing
SHORT_FRAMES, LONG_FRAMES = 25, 50  # from which the sound begins to count, and counts in full
MAX_FRAMES = 125  # that are looked at
HANGOVER_FRAMES = 3  # for which the VAD stays on after a last sound. Any longer, and it hears a breath
_LOUD_PERCENTILE = 85
_FAINT = 1 / 18  # of that level: 25 dB
_FADING_FRAMES = 16
_ENDING_PITCHES = 20
_MAX_GLIDE = 4  # semitones

# In log odds that the turn is over.
_PER_BREATH_FRAME = -0.8
_PER_FADED_DECIBEL = 0.2
_PER_RISING_SEMITONE = 0.25  # a turn's pitch has fallen already, or rises to ask; a clause's falls late
_FOR_HIGHEST_PITCH = -2.0


def faint_frames(frames: Sequence[VadFrame]) -> int:
    """How many at the end are far below the rest."""
    levels = [frame.level for frame in frames[-MAX_FRAMES:]]
    floor = _FAINT * _loud(levels)
    return next(count for count, level in enumerate(reversed(levels)) if level >= floor)


def finality(frames: Sequence[VadFrame]) -> float:
    """The log odds that a caller has finished, less those at which a prompt reply is worth the risk.

    `frames` are one stretch of speech, as far as the VAD took it to go.
    """
    faint = faint_frames(frames)
    spoken = frames[: len(frames) - faint][-MAX_FRAMES:]
    levels = np.array([frame.level for frame in spoken])
    weight = min(1.0, (len(spoken) - SHORT_FRAMES) / (LONG_FRAMES - SHORT_FRAMES))
    if weight <= 0 or not levels[-1]:
        return FINISHED
    faded = 20 * log10(_loud(levels) / np.sqrt(np.mean(np.square(levels[-_FADING_FRAMES:]))))
    odds = _PER_BREATH_FRAME * max(0, faint - HANGOVER_FRAMES) + _PER_FADED_DECIBEL * faded
    return weight * (odds + _pitch_odds(spoken)) + (1 - weight) * FINISHED


def _pitch_odds(frames: Sequence[VadFrame]) -> float:
    rate = round(len(frames[0].samples) / FRAME_SECONDS)
    pitches = voiced_pitches(np.concatenate([frame.samples for frame in frames]), rate)
    if len(pitches) <= _ENDING_PITCHES:  # a whisper
        return _FOR_HIGHEST_PITCH / 2
    height = np.mean(pitches < np.median(pitches[-_ENDING_PITCHES:]))
    glide = np.clip(np.median(pitches[-4:]) - np.median(pitches[-12:-6]), -_MAX_GLIDE, _MAX_GLIDE)
    return float(_FOR_HIGHEST_PITCH * height + _PER_RISING_SEMITONE * glide)


def _loud(levels: Sequence[float] | np.ndarray) -> float:
    return float(sorted(levels)[len(levels) * _LOUD_PERCENTILE // 100])
