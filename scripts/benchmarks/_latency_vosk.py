"""Stock Vosk as a recogniser worker. In place of a partial transcript it gives what its endpointer ended."""

import json
import sys

import vosk

from callframe.asr.worker_server import serve


class StockDecoder:
    def __init__(self, model: vosk.Model) -> None:
        self._recogniser = vosk.KaldiRecognizer(model, int(sys.argv[2]))

    def feed(self, audio: bytes) -> str:
        return json.loads(self._recogniser.Result())["text"] if self._recogniser.AcceptWaveform(audio) else ""

    def finish(self) -> list:
        self._recogniser.FinalResult()
        return []


def load():
    vosk.SetLogLevel(-1)
    model = vosk.Model(sys.argv[1])
    return lambda: StockDecoder(model)


if __name__ == "__main__":
    serve(load)
