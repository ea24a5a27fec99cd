"""The only module that imports vosk: `python -m callframe.asr.vosk.worker FOLDER RATE`."""

import json
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import vosk

from callframe.asr.worker_server import MAX_HYPOTHESES, Alternative, Decoder, serve

POOL_SOFT_LIMIT = 4
_NO_WORDS = ("#", "<", "!")  # how the symbols start that a graph has for its own use


class VoskDecoder:
    def __init__(self, model: vosk.Model, rate: int, *grammar: str) -> None:
        self._recogniser = vosk.KaldiRecognizer(model, rate, *grammar)
        self._recogniser.SetMaxAlternatives(MAX_HYPOTHESES)
        self._recogniser.SetWords(True)
        self._bytes_per_second = 2 * rate
        self._bytes_fed = 0
        self._utterance_start = 0.0  # Vosk counts seconds from its first audio ever

    def feed(self, audio: bytes) -> str:
        self._bytes_fed += len(audio)
        self._recogniser.AcceptWaveform(audio)
        return str(json.loads(self._recogniser.PartialResult()).get("partial", ""))

    def finish(self) -> list[Alternative]:
        start, self._utterance_start = self._utterance_start, self._bytes_fed / self._bytes_per_second
        return [
            Alternative(
                score=found["confidence"],
                words=[
                    (word["word"], word["start"] - start, word["end"] - start)
                    for word in found.get("result", [])
                ],
            )
            for found in json.loads(self._recogniser.FinalResult()).get("alternatives", [])
        ]


@cache
def _model() -> vosk.Model:
    vosk.SetLogLevel(-1)
    return vosk.Model(sys.argv[1])


def load() -> Callable[[], Decoder]:
    new_decoder = partial(VoskDecoder, _model(), int(sys.argv[2]))
    new_decoder().feed(bytes(3200))  # parts that do not fit together fail only once there is audio
    return new_decoder


def for_phrases(phrases: list[str]) -> Decoder:
    """libvosk aborts on a grammar that it cannot read, so it is given only words that it has."""

    def is_known(word: str) -> bool:
        is_word = word.isprintable() and not word.startswith(_NO_WORDS)
        return is_word and bool(_model().vosk_model_find_word(word) > 0)

    known = [" ".join(filter(is_known, phrase.split())) for phrase in phrases]
    return VoskDecoder(_model(), int(sys.argv[2]), json.dumps(known, ensure_ascii=False))


if __name__ == "__main__":
    if Path(sys.argv[1], "graph", "Gr.fst").exists():  # it builds its graph as it goes
        serve(load, POOL_SOFT_LIMIT, for_phrases)
    serve(load)
