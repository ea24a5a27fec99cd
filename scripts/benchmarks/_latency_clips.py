"""Spoken questions, whole and with a pause put between two of their words."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from corpora import read_lines
from corpora.atis import questions_for

from callframe.asr.recogniser import Recogniser
from callframe.audio.files import read_audio
from callframe.audio.samples import Samples, resample

RATE = 16_000
PAUSE_SECONDS = (0.3, 1.5)
FADE = RATE // 200  # samples on each side of a cut, so that it does not click

# Closed-class words that cannot end a request. Model-written, and not read by the product.
UNFINISHED = set(
    """a an the my any all some from to in on at of for with between before after around into by via than
    and or but that which what how is are does do can could would will i""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Pause:
    start: float  # seconds into the clip
    end: float
    unfinished: bool  # the words before it plainly are


@dataclass(frozen=True)
class Clip:
    samples: Samples
    end: float  # of the last sound
    question: dict[str, Any]
    pause: Pause | None = None


def read_clips(manifest: Path, count: int) -> list[Clip]:
    """Those asked on the commonest date, since a server has only one."""
    questions = questions_for(manifest)
    lines = read_lines(manifest)
    ((today, _),) = Counter(questions[line["id"]]["today"] for line in lines).most_common(1)
    return [
        Clip(resample(*read_audio(manifest.parent / line["audio"]), RATE), line["speech_end_s"], question)
        for line in [line for line in lines if questions[line["id"]]["today"] == today][:count]
        for question in [questions[line["id"]]]
    ]


def with_pause(clip: Clip, recogniser: Recogniser) -> Clip:
    """The place and the length are drawn evenly. The recogniser says where the words are."""
    chance = random.Random(clip.question["id"])
    words = recogniser.transcribe(clip.samples, RATE)[0].words
    before = chance.randrange(len(words) - 1)
    at, seconds = (words[before].end + words[before + 1].start) / 2, chance.uniform(*PAUSE_SECONDS)
    cut, faded = round(at * RATE), clip.samples.astype(float)
    faded[cut - FADE : cut + FADE] *= np.abs(np.linspace(-1, 1, 2 * FADE))
    samples = np.concatenate([faded[:cut], np.zeros(round(seconds * RATE)), faded[cut:]]).astype(np.int16)
    pause = Pause(at, at + seconds, words[before].text in UNFINISHED)
    return replace(clip, samples=samples, end=clip.end + seconds, pause=pause)
