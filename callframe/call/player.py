"""Says replies on a line: synthesis a little ahead of playback, and playback against the clock."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from callframe.audio.echo_gate import EchoGate
from callframe.audio.playback import Playback
from callframe.audio.samples import Samples
from callframe.call.observer import CallObserver
from callframe.call.screen import CallProblem
from callframe.tts.phrasing import Passage, split_passages
from callframe.tts.voice import Voice
from callframe.util.threads import WorkerThread, log_failure

AHEAD_SECONDS = 3.0  # any more would be wasted on a caller who interrupts
REACTION_SECONDS = 0.8  # from hearing something to being heard to speak


@dataclass(frozen=True)
class ReplyBegan:
    at: float
    synthesis_seconds: float


@dataclass(frozen=True)
class ReplyEnded:
    pass


@dataclass(frozen=True)
class PlaybackProgress:
    reply: "SpokenReply"  # by the time this is read, another may have taken its place
    event: ReplyBegan | ReplyEnded


ProgressCallback = Callable[[PlaybackProgress], Awaitable[None]]


class SpokenReply:
    """Its first phrase is made at once, while the caller's silence is still being counted."""

    def __init__(self, text: str, slow: bool, speaker: "ReplyPlayer") -> None:
        self.text = text
        self._passages = split_passages(text)
        self._phrases = _phrases(speaker.voice, self._passages, speaker.line.rate, slow)
        self._apology = _phrases(speaker.voice, split_passages(speaker.apology), speaker.line.rate, False)
        self._line, self._worker, self._report = speaker.line, speaker.worker, speaker.report
        self._echo = speaker.echo
        self._playback = Playback(self._line.rate, self._line.lead)
        self._seconds: dict[Passage, float] = {}  # of each that has been made, so far
        self._furthest = 0.0  # seconds that the caller has heard
        self._wanted = False
        self._changed = asyncio.Event()
        self._making: asyncio.Future[tuple[Passage, Samples] | None] | None = None
        self._synthesis_seconds: float | None = None
        self._task = asyncio.create_task(self._run())

    def play(self) -> None:
        self._wanted = True
        self._playback.play()
        self._changed.set()

    def pause(self) -> None:
        self._heard_seconds()
        self._playback.pause(monotonic())
        self._line.stop_playing()

    def drop(self) -> None:
        if self._making:
            self._making.cancel()
        if self._task.cancel() and self._wanted:
            self._line.stop_playing()

    @property
    def closing(self) -> bool:
        """Whether the caller has heard everything before the question, or else the last sentence."""
        passage, _ = self._place(self._heard_seconds())
        return passage is not None and passage.closing

    @property
    def heard(self) -> str:
        """The whole passages that have reached the caller's ear."""
        passage, share = self._place(self._heard_seconds())
        return self.text[: passage.start + (share == 1) * len(passage.text)] if passage else ""

    @property
    def noticed(self) -> int:
        """How many characters the caller had taken in, when they made up their mind to speak."""
        if self._task.done():
            return len(self.text)
        passage, share = self._place(self._heard_seconds() - REACTION_SECONDS)
        return passage.start + round(share * len(passage.text)) if passage else 0

    def _heard_seconds(self) -> float:
        self._furthest = max(self._furthest, self._playback.heard_seconds(monotonic()))
        return self._furthest

    def _place(self, seconds: float) -> tuple[Passage | None, float]:
        """The passage being said so far into the reply, and the share of it that is past."""
        place: tuple[Passage | None, float] = None, 0.0
        for passage, length in self._seconds.items():
            if seconds > 0:
                place = passage, min(1.0, seconds / length)
            seconds -= length
        return place

    async def _run(self) -> None:
        asked, began = monotonic(), False
        while not self._playback.ended(monotonic()):
            self._changed.clear()
            self._synthesise(asked)
            if len(due := self._playback.take(monotonic())):
                self._line.play(due)
                self._echo.played(due)
                if not began:
                    began = True
                    await self._report(
                        PlaybackProgress(self, ReplyBegan(monotonic(), self._synthesis_seconds or 0))
                    )
            if not self._playback.ended(monotonic()):
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds_until(self._playback.deadline)):
                        await self._changed.wait()
        await self._report(PlaybackProgress(self, ReplyEnded()))

    def _synthesise(self, asked: float) -> None:
        """Takes the phrase that is ready, and starts on the next if it will soon be needed."""
        if self._making and self._making.done():
            making, self._making = self._making, None
            self._synthesis_seconds = self._synthesis_seconds or monotonic() - asked
            if error := making.exception():
                self._apologise(error)
            elif (made := making.result()) is None:
                self._playback.complete = True
            elif self._phrases is self._apology:  # hearing it is not hearing the reply
                self._playback.add(made[1])
            else:
                passage, samples = made
                self._seconds[passage] = self._seconds.get(passage, 0) + self._playback.add(samples)
        ahead = AHEAD_SECONDS if self._wanted else 0
        if not (self._making or self._playback.complete or self._playback.unsent_seconds > ahead):
            self._making = self._worker.run(next, self._phrases, None)
            self._making.add_done_callback(lambda _: self._changed.set())

    def _apologise(self, error: BaseException) -> None:
        """A fixed phrase was made at the start, so even a voice that has failed can usually say it."""
        if self._phrases is self._apology:
            self._playback.complete = True
        else:
            log_failure("the voice", error)
            self._line.show(CallProblem.VOICE)
            self._phrases = self._apology


class ReplyPlayer:
    def __init__(self, voice: Voice, line: CallObserver, report: ProgressCallback, apology: str) -> None:
        self.voice = voice
        self.apology = apology
        self.line = line
        self.report = report
        self.worker = WorkerThread("voice")
        self.echo = EchoGate(line.rate, line.lead)
        self.reply = SpokenReply("", False, self)
        self.aside: SpokenReply | None = None

    def prepare(self, text: str, slow: bool) -> None:
        """Drops whatever was being said."""
        self.drop()
        self.reply = SpokenReply(text, slow, self)

    def play(self) -> None:
        self._drop_aside()
        self.reply.play()

    def say_aside(self, text: str, slow: bool) -> None:
        """At once, ahead of a reply that has not started and stays ready."""
        self._drop_aside()
        self.aside = SpokenReply(text, slow, self)
        self.aside.play()

    def drop(self) -> None:
        self._drop_aside()
        self.reply.drop()

    def close(self) -> None:
        self.drop()
        self.worker.close()

    def _drop_aside(self) -> None:
        if self.aside:
            self.aside.drop()
            self.aside = None


def _phrases(
    voice: Voice, passages: list[Passage], rate: int, slow: bool
) -> Iterator[tuple[Passage, Samples]]:
    for passage in passages:
        for samples in voice.phrases(passage.text, rate, slow=slow):
            yield passage, samples


def seconds_until(deadline: float | None) -> float | None:
    return None if deadline is None else deadline - monotonic()
