"""The only module that imports vosk: `python -m callframe.asr.vosk_worker FOLDER RATE`."""

import json
import sys
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path

import vosk

from callframe.asr.serving import MAX_HYPOTHESES, Alternative, Decoder, serve

ENOUGH_DECODERS = 4


class VoskDecoder:
    def __init__(self, model: vosk.Model, rate: int) -> None:
        self._recogniser = vosk.KaldiRecognizer(model, rate)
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


def load() -> Callable[[], Decoder]:
    vosk.SetLogLevel(-1)
    new_decoder = partial(VoskDecoder, vosk.Model(sys.argv[1]), int(sys.argv[2]))
    new_decoder().feed(bytes(3200))  # parts that do not fit together fail only once there is audio
    return new_decoder


if __name__ == "__main__":
    builds_its_graph = Path(sys.argv[1], "graph", "Gr.fst").exists()
    serve(load, ENOUGH_DECODERS if builds_its_graph else inf)
