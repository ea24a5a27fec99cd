"""Stock Vosk and Piper as they are commonly put together, behind the page's protocol.

Each call has one recogniser with the general language model, which is fed all of its audio and ends turns
itself. Piper says the whole reply, a sentence at a time. The agent and the store are callframe's.
With `--cache`, a sentence that has been said before is not made again.
"""

import argparse
import asyncio
import json
import re
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date
from functools import cache
from pathlib import Path

import onnxruntime
from aiohttp import WSMsgType, web
from piper import PiperConfig, PiperVoice

from benchmarks._latency_clips import RATE
from callframe.agent import Agent
from callframe.asr.worker_client import AsrProcess
from callframe.audio.samples import resample
from callframe.db.store.core import Store
from callframe.domain.language import read_language
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tts.piper.voice_files import find_voice, read_config

PIECE_BYTES = 2 * RATE // 10  # a tenth of a second, which is cheaper than each packet on its own


class Baseline:
    def __init__(self, settings: Settings, caches: bool) -> None:
        self._sound = cache(self._make) if caches else self._make
        self._agent, self._store = Agent(settings), Store(settings.store)
        self._vosk = AsrProcess(
            "benchmarks._latency_vosk", str(settings.model), str(RATE), label="stock Vosk"
        )
        network = find_voice(read_language(self._agent.lexicon.folder).voice)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # it has one core, where more threads would only spin
        session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._piper = PiperVoice(session, PiperConfig.from_dict(read_config(network)))

    async def answer(self, request: web.Request) -> web.WebSocketResponse:
        line, loop = web.WebSocketResponse(compress=False), asyncio.get_running_loop()
        await line.prepare(request)
        with closing(self._vosk.open()) as ear, suppress(ConnectionError):
            thread, audio, bytes_heard = ThreadPoolExecutor(1), b"", 0

            async def say(text: str) -> None:
                sentences = self._sentences(text)
                while sound := await loop.run_in_executor(thread, next, sentences, None):
                    await line.send_bytes(sound)

            call_id = await asyncio.to_thread(self._store.start_call, line="stock", domain="", language="")
            context, turn = self._agent.greet()
            await say(turn.reply)
            async for message in line:
                audio += message.data if message.type is WSMsgType.BINARY else b""
                if len(audio) < PIECE_BYTES:
                    continue
                text = json.loads(await loop.run_in_executor(thread, ear.ask, audio))
                audio, bytes_heard = b"", bytes_heard + len(audio)
                if text:
                    await line.send_json({"type": "endpoint", "seconds": bytes_heard / 2 / RATE})
                    context, turn = await loop.run_in_executor(
                        thread, self._agent.respond, context, [Hypothesis(text)]
                    )
                    loop.run_in_executor(None, self._store.add_turn, call_id, turn)
                    await say(turn.reply)
        return line

    def _sentences(self, text: str) -> Iterator[bytes]:
        return map(self._sound, re.split(r"(?<=[.?!]) ", text))

    def _make(self, sentence: str) -> bytes:
        chunks = self._piper.synthesize(sentence)
        return b"".join(resample(one.audio_int16_array, one.sample_rate, RATE).tobytes() for one in chunks)


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("port", "store", "db", "model", "today", "greeting"):
        parser.add_argument(f"--{name}")
    parser.add_argument("--cache", action="store_true")
    given = parser.parse_args()
    today, model = date.fromisoformat(given.today), Path(given.model)
    settings = Settings(db=given.db, store=given.store, model=model, today=today, greeting=given.greeting)
    app = web.Application()
    app.router.add_get("/call", Baseline(settings, given.cache).answer)
    listener = socket.create_server(("127.0.0.1", int(given.port)))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    web.run_app(app, sock=listener, print=None, shutdown_timeout=0.1)


if __name__ == "__main__":
    main()
