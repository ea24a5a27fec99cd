"""Says replies on a line: synthesis a little ahead of playback, and playback against the clock."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from callframe.audio.playback import Playback
from callframe.audio.samples import Samples
from callframe.call.observer import CallObserver
from callframe.call.screen import CallProblem
from callframe.call.turn_taking.events import CallSignal, PlaybackProgress, PlaybackStarted
from callframe.tts.phrasing import Passage, split_passages
from callframe.tts.voice import Voice
from callframe.util.threads import WorkerThread, log_failure

AHEAD_SECONDS = 3.0  # any more would be wasted on a caller who interrupts


class PlayerReport(NamedTuple):
    reply: "SpokenReply"  # by the time this is read, it may have been dropped
    event: PlaybackStarted | CallSignal


@dataclass
class ReplyPlayer:
    voice: Voice
    line: CallObserver
    apology: str
    report: Callable[[PlayerReport], Awaitable[None]]  # in order with the caller's input
    on_progress: Callable[[PlaybackProgress, float], object]  # at once, before any echo can come

    def __post_init__(self) -> None:
        self.thread = WorkerThread("voice")
        self._reply: SpokenReply | None = None
        self._aside: SpokenReply | None = None

    def prepare(self, text: str, slow: bool) -> None:
        self.stop()
        self._reply = SpokenReply(self, text, slow, is_aside=False)

    def play(self) -> None:
        self._drop_aside()
        if self._reply:
            self._reply.play()

    def pause(self) -> None:
        if self._reply:
            self._reply.pause()

    def say_aside(self, text: str, slow: bool) -> None:
        self._drop_aside()
        self._aside = SpokenReply(self, text, slow, is_aside=True)
        self._aside.play()

    def stop(self) -> None:
        self._drop_aside()
        if self._reply:
            self._reply.drop()
            self._reply = None

    def close(self) -> None:
        self.stop()
        self.thread.close()

    def _drop_aside(self) -> None:
        if self._aside:
            self._aside.drop()
            self._aside = None


class SpokenReply:
    """Its first phrase is made at once, while the caller's silence is still being counted."""

    def __init__(self, player: ReplyPlayer, text: str, slow: bool, is_aside: bool) -> None:
        self.dropped = False
        self._player, self._line, self._is_aside = player, player.line, is_aside
        self._phrases = _phrases(player.voice, text, self._line.rate, slow)
        self._playback = Playback(self._line.rate, self._line.lead)
        self._seconds: dict[Passage, float] = {}  # of each that has been made, so far
        self._wanted = self._failed = False
        self._changed = asyncio.Event()
        self._making: asyncio.Future[tuple[Passage, Samples] | None] | None = None
        self._synthesis_seconds = 0.0
        self._task = asyncio.create_task(self._run())

    def play(self) -> None:
        self._wanted = True
        self._playback.play()
        self._changed.set()

    def pause(self) -> None:
        self._playback.pause(monotonic())
        self._line.stop_playing()

    def drop(self) -> None:
        self.dropped = True
        if self._making:
            self._making.cancel()
        if self._task.cancel() and self._wanted:
            self._line.stop_playing()

    async def _run(self) -> None:
        asked, must_report_start = monotonic(), not self._is_aside
        while not self._playback.ended(monotonic()):
            self._changed.clear()
            self._synthesise(asked)
            if len(due := self._playback.take(now := monotonic())):
                self._send(due, now)
                if must_report_start:
                    must_report_start = False
                    await self._player.report(PlayerReport(self, PlaybackStarted(self._synthesis_seconds)))
            if not self._playback.ended(monotonic()):
                with suppress(TimeoutError):
                    async with asyncio.timeout(_seconds_until(self._playback.deadline)):
                        await self._changed.wait()
        ended = CallSignal.ASIDE_ENDED if self._is_aside else CallSignal.PLAYBACK_ENDED
        await self._player.report(PlayerReport(self, ended))

    def _send(self, samples: Samples, now: float) -> None:
        self._line.play(samples)
        heard, sent = self._playback.heard_seconds(now), self._playback.sent_seconds
        passages = None if self._is_aside else self._seconds
        self._player.on_progress(PlaybackProgress(samples, passages, heard, sent), now)

    def _synthesise(self, asked: float) -> None:
        """Takes the phrase that is ready, and starts on the next if it will soon be needed."""
        if self._making and self._making.done():
            making, self._making = self._making, None
            self._synthesis_seconds = self._synthesis_seconds or monotonic() - asked
            if error := making.exception():
                self._apologise(error)
            elif (made := making.result()) is None:
                self._playback.complete = True
            elif self._failed:  # hearing the apology is not hearing the reply
                self._playback.add(made[1])
            else:
                passage, samples = made
                seconds = self._seconds.get(passage, 0) + self._playback.add(samples)
                self._seconds = self._seconds | {passage: seconds}  # the state machine has the old one
        ahead = AHEAD_SECONDS if self._wanted else 0
        if not (self._making or self._playback.complete or self._playback.unsent_seconds > ahead):
            self._making = self._player.thread.run(next, self._phrases, None)
            self._making.add_done_callback(lambda _: self._changed.set())

    def _apologise(self, error: BaseException) -> None:
        """A fixed phrase was made at the start, so even a voice that has failed can usually say it."""
        if self._failed:
            self._playback.complete = True
        else:
            log_failure("the voice", error)
            self._line.report(CallProblem.VOICE)
            self._phrases = _phrases(self._player.voice, self._player.apology, self._line.rate, slow=False)
            self._failed = True


def _phrases(voice: Voice, text: str, rate: int, slow: bool) -> Iterator[tuple[Passage, Samples]]:
    for passage in split_passages(text):
        for samples in voice.phrases(passage.text, rate, slow=slow):
            yield passage, samples


def _seconds_until(deadline: float | None) -> float | None:
    return None if deadline is None else deadline - monotonic()
