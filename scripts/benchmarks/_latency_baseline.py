"""The baseline: stock Vosk with its own endpointer, the same agent, and Piper a sentence at a time.

It has no wire between it and its caller, which can only flatter it.
"""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from callers import Caller

from benchmarks._latency_calls import Result, Rows, ask
from benchmarks._latency_clips import RATE, Clip
from callframe.agent import Agent
from callframe.asr.worker_client import AsrProcess
from callframe.audio.samples import Samples, resample
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.tts.voice import Voice


class Baseline:
    def __init__(self, model: Path, agent: Agent, voice: Voice) -> None:
        self.worker = AsrProcess("benchmarks._latency_vosk", str(model), str(RATE), label="stock Vosk")
        self.agent, self.voice = agent, voice

    async def ask(self, clip: Clip) -> Result:
        caller = _BaselineCaller(self)
        async with caller.connected():
            delay, early = await ask(caller, clip)
        return Result(clip, delay, early, caller.rows, {}, caller.act)

    def close(self) -> None:
        self.worker.close()


class _BaselineCaller(Caller):
    rate = RATE

    def __init__(self, baseline: Baseline) -> None:
        super().__init__("")
        self.rows: Rows = None
        self.act = ""
        self._baseline = baseline
        self._context = Context()
        self._packets: asyncio.Queue[Samples] = asyncio.Queue()

    async def press(self, key: str) -> None:
        raise NotImplementedError("the baseline has no keypad")

    async def _connect(self) -> None:
        self._channel = self._stack.enter_context(closing(self._baseline.worker.open()))
        self._stack.callback(self._channel.ask, b"")
        self._thread = self._stack.enter_context(ThreadPoolExecutor(1))
        self._spawn(self._listen())

    async def _transmit(self, samples: Samples) -> None:
        self._packets.put_nowait(samples)

    async def _listen(self) -> None:
        while True:
            sound = await asyncio.wrap_future(self._thread.submit(self._hear, await self._packets.get()))
            if sound is not None:
                self._arrived(sound)

    def _hear(self, samples: Samples) -> Samples | None:
        """The first sentence of the reply, once the endpointer has fired on some words."""
        if not (text := json.loads(self._channel.ask(samples.tobytes()))):
            return None
        self._context, turn = self._baseline.agent.respond(self._context, [Hypothesis(text)])
        self.rows, self.act, voice = turn.rows, turn.act, self._baseline.voice
        return resample(voice.load().say(re.split(r"(?<=[.?!]) ", turn.reply)[0]), voice.rate, RATE)
