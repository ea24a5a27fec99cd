"""Says replies on a line: synthesis a little ahead of playback, and playback against the clock."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from callframe.audio.playback import Playback
from callframe.audio.samples import Samples
from callframe.server.line import Line
from callframe.server.screen import Problem
from callframe.server.worker import Worker, log_failure
from callframe.tts.voice import Voice

AHEAD_SECONDS = 3.0  # any more would be wasted on a caller who interrupts


@dataclass(frozen=True)
class ReplyBegan:
    at: float
    synthesis_seconds: float


@dataclass(frozen=True)
class ReplyEnded:
    pass


@dataclass(frozen=True)
class Progress:
    reply: "Reply"  # by the time this is read, another may have taken its place
    event: ReplyBegan | ReplyEnded


Report = Callable[[Progress], Awaitable[None]]


class Reply:
    """Costs nothing until it is first played."""

    def __init__(self, phrases: Iterator[Samples], line: Line, worker: Worker, report: Report) -> None:
        self._phrases = phrases
        self._line = line
        self._worker = worker
        self._report = report
        self._playback = Playback(line.rate, line.lead)
        self._changed = asyncio.Event()
        self._making: asyncio.Future[Samples | None] | None = None
        self._task: asyncio.Task[None] | None = None
        self._synthesis_seconds: float | None = None

    def play(self) -> None:
        self._playback.play()
        self._changed.set()
        self._task = self._task or asyncio.create_task(self._run())

    def pause(self) -> None:
        self._playback.pause(monotonic())
        self._line.stop_playing()

    def drop(self) -> None:
        if self._making:
            self._making.cancel()
        if self._task and self._task.cancel():
            self._line.stop_playing()

    async def _run(self) -> None:
        asked, began = monotonic(), False
        while not self._playback.ended(monotonic()):
            self._changed.clear()
            self._synthesise(asked)
            if len(due := self._playback.take(monotonic())):
                self._line.play(due)
                if not began:
                    began = True
                    await self._report(Progress(self, ReplyBegan(monotonic(), self._synthesis_seconds or 0)))
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds_until(self._playback.deadline)):
                    await self._changed.wait()
        await self._report(Progress(self, ReplyEnded()))

    def _synthesise(self, asked: float) -> None:
        """Takes the phrase that is ready, and starts on the next if it will soon be needed."""
        if self._making and self._making.done():
            made, self._making = self._making, None
            self._synthesis_seconds = self._synthesis_seconds or monotonic() - asked
            if error := made.exception():
                log_failure("the voice", error)
                self._line.show(Problem.VOICE)
                self._playback.complete = True
            elif (samples := made.result()) is None:
                self._playback.complete = True
            else:
                self._playback.add(samples)
        if not (self._making or self._playback.complete or self._playback.unsent_seconds > AHEAD_SECONDS):
            self._making = self._worker.run(lambda: next(self._phrases, None))
            self._making.add_done_callback(lambda _: self._changed.set())


class Speaker:
    def __init__(self, voice: Voice, line: Line, report: Report) -> None:
        self._voice = voice
        self._line = line
        self._report = report
        self._worker = Worker("voice")
        self.reply = self._reply("")

    def prepare(self, text: str) -> None:
        """Drops whatever was being said."""
        self.reply.drop()
        self.reply = self._reply(text)

    def close(self) -> None:
        self.reply.drop()
        self._worker.close()

    def _reply(self, text: str) -> Reply:
        return Reply(self._voice.phrases(text, self._line.rate), self._line, self._worker, self._report)


def seconds_until(deadline: float | None) -> float | None:
    return None if deadline is None else deadline - monotonic()
