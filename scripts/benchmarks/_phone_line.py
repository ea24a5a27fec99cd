"""A caller's words as the recogniser hears them: a synthetic voice, noise, and 8 kHz mu-law."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from corpora import TEST_MODEL

from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.audio import mulaw
from callframe.audio.samples import Samples, resample
from callframe.domain.language import read_language
from callframe.nbest import Hypothesis
from callframe.tts.voice import Voice
from callframe.util.cache import cached_folder, content_key

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")
RATE = 8000
NOISE_DB = 15  # white noise, this far below the speech
LEAD_IN = RATE // 4


class PhoneLine:
    def __init__(self, agent: Agent) -> None:
        language = read_language(agent.lexicon.folder)
        self._voices = {name: Voice(replace(agent.settings, voice=name), language) for name in VOICES}
        settings = replace(agent.settings, model=TEST_MODEL)
        self._recogniser = Recogniser(settings, agent.lexicon, self._voices[VOICES[0]].speak)

    def hear(self, text: str, caller: int, turn: int) -> tuple[Hypothesis, ...]:
        speech = self._speech(text, VOICES[caller % len(VOICES)]).astype(float)
        level = np.sqrt(np.mean(speech**2)) / 10 ** (NOISE_DB / 20)
        padded = np.pad(speech, LEAD_IN)
        noisy = padded + np.random.default_rng([caller, turn]).normal(0, level, len(padded))
        samples = np.clip(noisy, -32768, 32767).astype(np.int16)
        return self._recogniser.transcribe(mulaw.decode(mulaw.encode(samples)), RATE)

    def close(self) -> None:
        self._recogniser.close()

    def _speech(self, text: str, voice: str) -> Samples:
        def build(folder: Path) -> None:
            np.save(folder / "speech.npy", resample(*self._voices[voice].speak(text), RATE))

        return np.load(cached_folder("caller-speech", content_key(voice, text), build) / "speech.npy")
