"""The ways that a simulated caller's words reach a line: typed, in its own voice, or over a telephone."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
from corpora import TEST_MODEL

from callframe.agent import Agent, Step
from callframe.asr.recogniser import Recogniser
from callframe.audio import mulaw
from callframe.audio.samples import Samples, resample
from callframe.dialog.context.state import Context
from callframe.domain.language import read_language
from callframe.hearing.listener import Listener
from callframe.nbest import Hypothesis
from callframe.tts.voice import Voice
from callframe.util.cache import cached_folder, content_key

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")
RATE = 8000
NOISE_DB = 15  # white noise, this far below the speech
LEAD_IN = RATE // 4

Say = Callable[[Context, str, date | None], Step]


def typing(agent: Agent) -> Say:
    return lambda context, text, today: agent.respond(context, [Hypothesis(text)], today)


@contextmanager
def speaking(agent: Agent, pause: float = 0) -> Iterator[Say]:
    """In the line's own voice, with that many seconds of silence at each end."""
    voice = Voice(agent.settings, read_language(agent.lexicon.folder))

    def say(context: Context, text: str, today: date | None) -> Step:
        samples, rate = voice.speak(text)
        return listener.hear(context, np.pad(samples, int(pause * rate)), rate, today)

    with closing(Recogniser(agent.settings, agent.lexicon, voice.speak)) as recogniser:
        listener = Listener(agent, recogniser)
        yield say


class PhoneLine:
    """A synthetic voice, noise, and 8 kHz mu-law."""

    def __init__(self, agent: Agent) -> None:
        language = read_language(agent.lexicon.folder)
        self._voices = {name: Voice(replace(agent.settings, voice=name), language) for name in VOICES}
        settings = replace(agent.settings, model=TEST_MODEL)
        self._recogniser = Recogniser(settings, agent.lexicon, self._voices[VOICES[0]].speak)
        self._listener = Listener(agent, self._recogniser)

    def say(self, context: Context, text: str, today: date | None, caller: int, turn: int) -> Step:
        speech = self._speech(text, VOICES[caller % len(VOICES)]).astype(float)
        level = np.sqrt(np.mean(speech**2)) / 10 ** (NOISE_DB / 20)
        padded = np.pad(speech, LEAD_IN)
        noisy = padded + np.random.default_rng([caller, turn]).normal(0, level, len(padded))
        samples = np.clip(noisy, -32768, 32767).astype(np.int16)
        return self._listener.hear(context, mulaw.decode(mulaw.encode(samples)), RATE, today)

    def close(self) -> None:
        self._recogniser.close()

    def _speech(self, text: str, voice: str) -> Samples:
        def build(folder: Path) -> None:
            np.save(folder / "speech.npy", resample(*self._voices[voice].speak(text), RATE))

        return np.load(cached_folder("caller-speech", content_key(voice, text), build) / "speech.npy")
