"""Whisper as the only listener. It keeps an utterance's audio, and hears it all at the end."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from callframe.asr.protocol import MAX_UTTERANCE_SECONDS
from callframe.asr.whisper.guards import DOUBTFUL_WORD
from callframe.asr.whisper.listener import Hearing, WhisperListener
from callframe.audio.samples import Samples, check_rate
from callframe.errors import CallframeError
from callframe.expectation import Expectation
from callframe.nbest import UNKNOWN_WORD, Hypothesis

FEW_WORDS, UNKNOWN_SHARE = 3, 0.45


class WhisperEngine:
    name = "whisper"
    streams = False

    def __init__(self, listener: WhisperListener) -> None:
        self._listener = listener

    def listen(self, rate: int, phrases: Sequence[str] = ()) -> "WhisperSession":
        """It cannot search among `phrases`, so with any it only leaves the domain out."""
        return WhisperSession(self._listener, rate, Expectation("text") if phrases else None)

    def close(self) -> None:
        """The model belongs to the process, and other domains may be using it."""


class WhisperSession:
    def __init__(self, listener: WhisperListener, rate: int, always_expected: Expectation | None) -> None:
        check_rate(rate)
        self._listener, self._rate, self._always_expected = listener, rate, always_expected
        self._audio = bytearray()

    def feed(self, samples: Samples) -> str:
        self._audio += samples.tobytes()
        if len(self._audio) > MAX_UTTERANCE_SECONDS * self._rate * samples.itemsize:
            self.close()
            raise CallframeError(f"the utterance is over the limit of {MAX_UTTERANCE_SECONDS} seconds")
        return ""

    def finish(self, expected: Expectation | None = None) -> tuple[Hypothesis, ...]:
        samples, self._audio = np.frombuffer(self._audio, np.int16), bytearray()
        return _with_doubt(self._listener.hear(samples, self._rate, self._always_expected or expected))

    def close(self) -> None:
        self._audio = bytearray()


def _with_doubt(hearing: Hearing) -> tuple[Hypothesis, ...]:
    """Whisper makes a few words of an "uh-huh", and its short list does not show how unsure it is of them."""
    heard = hearing.hypotheses
    if not heard or hearing.dictated or not hearing.prompt or len(heard[0].text.split()) > FEW_WORDS:
        return heard
    if hearing.transcripts[0].log_probability >= DOUBTFUL_WORD:
        return heard
    doubted = [replace(one, posterior=one.posterior * (1 - UNKNOWN_SHARE)) for one in heard]
    unknown = Hypothesis(UNKNOWN_WORD, heard[0].score, UNKNOWN_SHARE)
    return tuple(sorted([*doubted, unknown], key=lambda one: -one.posterior))
