"""Whisper as the only listener. It keeps an utterance's audio, and hears it all at the end."""

from collections.abc import Sequence

import numpy as np

from callframe.asr.protocol import MAX_UTTERANCE_SECONDS
from callframe.asr.whisper.listener import WhisperListener
from callframe.audio.samples import Samples, check_rate
from callframe.errors import CallframeError
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis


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
        return self._listener.hear(samples, self._rate, self._always_expected or expected).hypotheses

    def close(self) -> None:
        self._audio = bytearray()
