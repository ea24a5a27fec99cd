"""Ten minutes in which nobody speaks, over a telephone, to the flights line with each choice of engine.

The sound is heard twice: cut where a call's voice detector would cut it, and as whole recordings, which is
how `ask --audio` and vosk-server take it. A recording given with --test is used in place of all the sounds.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from corpora import TEST_MODEL

from benchmarks._coffee import KITCHEN_NOISE, MANIFEST
from benchmarks._no_speech import RATE, Sound, band, hiss, hum, knocks, ringing, silence, strings
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.audio import mulaw
from callframe.audio.endpointer import Endpointer, SpeechEnded
from callframe.audio.files import read_audio
from callframe.audio.samples import FULL_SCALE, Samples, resample, to_samples
from callframe.audio.vad import VoiceActivityDetector
from callframe.domain.language import read_language
from callframe.hearing.listener import Listener
from callframe.settings import Engine, Settings
from callframe.tts.voice import Voice

SECONDS = 10  # of each recording
COUNTS = {silence: 3, hiss: 6, hum: 3, knocks: 6, ringing: 3, band: 12, strings: 9}
KITCHEN_COUNT = 18
PEAK_DB = -36, -3
SEED = 0  # with which some sounds get past the voice detector


def run(test: Path | None) -> dict[str, Any]:
    recordings = _pieces(resample(*read_audio(test), RATE)) if test else list(made(SEED))
    stretches = [stretch for recording in recordings for stretch in stretches_of(recording)]
    figures: dict[str, Any] = {
        "seconds": round(sum(map(len, recordings)) / RATE),
        "stretches": len(stretches),
    }
    settings = Settings(model=TEST_MODEL)
    with closing(Agent(settings)) as agent:
        speak = Voice(settings, read_language(agent.lexicon.folder)).speak
        for engine in Engine:
            with closing(Recogniser(replace(settings, engine=engine), agent.lexicon, speak)) as recogniser:
                listener = Listener(agent, recogniser)
                for name, sounds in (("call", stretches), ("file", recordings)):
                    counts = _outcomes(agent, listener, sounds)
                    figures |= {
                        f"{engine}_{name}_{key}": counts[key] for key in ("words", "taken", "answers")
                    }
    return figures | {"answers": sum(count for key, count in figures.items() if key.endswith("_answers"))}


def made(seed: int) -> Iterator[Samples]:
    rng = np.random.default_rng(seed)
    sounds: list[Sound] = [make(SECONDS, rng) for make, count in COUNTS.items() for _ in range(count)]
    kitchen = resample(*read_audio(MANIFEST.parent / KITCHEN_NOISE), RATE).astype(float)
    for start in rng.integers(len(kitchen), size=KITCHEN_COUNT):
        sounds.append(kitchen.take(range(start, start + SECONDS * RATE), mode="wrap"))
    for sound in sounds:
        peak = FULL_SCALE * 10 ** (rng.uniform(*PEAK_DB) / 20)
        yield mulaw.decode(mulaw.encode(to_samples(sound * peak / (np.abs(sound).max() or 1))))


def stretches_of(recording: Samples) -> Iterator[Samples]:
    endpointer = Endpointer(max_turn_seconds=SECONDS)
    for frame in VoiceActivityDetector(RATE).feed(np.pad(recording, RATE // 2)):
        if any(isinstance(event, SpeechEnded) for event in endpointer.feed(frame)):
            yield endpointer.earlier[-1]
            endpointer.close_turn()


def _pieces(samples: Samples) -> list[Samples]:
    return [samples[start : start + SECONDS * RATE] for start in range(0, len(samples), SECONDS * RATE)]


def _outcomes(agent: Agent, listener: Listener, sounds: list[Samples]) -> Counter[str]:
    """Words are `taken` if the line does anything but say that it did not understand."""
    context, counts = agent.greet()[0], Counter[str]()
    for sound in sounds:
        _, turn = listener.hear(context, sound, RATE)
        if turn.hypotheses:
            counts.update(words=1, taken=int(turn.act != "reject"), answers=int(turn.act == "answer"))
    return counts
