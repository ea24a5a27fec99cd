"""The Python API: a domain, and conversations with it."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from callframe.agent import Agent, Step
from callframe.audio.samples import Samples
from callframe.db.store.bookings.service import BookingService, load_hook
from callframe.db.store.core import Store
from callframe.dialog.context.state import Context
from callframe.domain.language import read_language
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis, from_scores
from callframe.settings import Settings
from callframe.turn import Turn

if TYPE_CHECKING:
    from callframe.asr.recogniser import Recogniser
    from callframe.hearing.listener import Listener
    from callframe.tts.voice import Voice


class Service:
    """An open domain. The recogniser, the voice and the store are opened when first needed."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._hook = load_hook(self.settings.booking_hook)
        self.agent = Agent(self.settings)
        if self.agent.realtime:
            from callframe.realtime.polling import Poller

            self._poller = Poller(lambda: self.agent)
            self._poller.has_tried.wait()  # so that the first answer is live too

    def conversation(self, line: str = "api") -> "Conversation":
        """A new call. `line` says in the store where it came from."""
        return Conversation(self, line)

    def transcribe(self, audio: str | PathLike[str]) -> tuple[Hypothesis, ...]:
        from callframe.audio.files import read_audio

        samples, rate = read_audio(Path(audio))  # first, so that a bad file is refused before a model loads
        return self._recogniser.transcribe(samples, rate)

    def speak(self, text: str) -> tuple[Samples, int]:
        """16-bit mono samples, and their rate."""
        return self._voice.speak(text)

    def speak_to_file(self, text: str, path: str | PathLike[str]) -> None:
        """The name's ending chooses the format, such as .wav or .flac."""
        import soundfile

        samples, rate = self.speak(text)
        try:
            soundfile.write(Path(path), samples, rate)
        except (soundfile.SoundFileError, TypeError, ValueError) as error:
            raise CallframeError(f"cannot write {path} as audio: {error}") from error

    def close(self) -> None:
        for name in ("_poller", "agent", "_recogniser", "store"):
            if name in self.__dict__:
                self.__dict__[name].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    @cached_property
    def store(self) -> Store:
        return Store(self.settings.store)

    @cached_property
    def booking_service(self) -> BookingService:
        return BookingService(self.store, self._hook, self.agent.settings)

    @cached_property
    def listener(self) -> "Listener":
        from callframe.hearing.listener import Listener

        return Listener(self.agent, self._recogniser)

    @cached_property
    def _voice(self) -> "Voice":
        from callframe.tts.voice import Voice

        return Voice(self.settings, read_language(self.agent.lexicon.folder))

    @cached_property
    def _recogniser(self) -> "Recogniser":
        from callframe.asr.recogniser import Recogniser

        return Recogniser(self.settings, self.agent.lexicon, self.speak)


class Conversation:
    """One call. Every turn goes to the store."""

    def __init__(self, service: Service, line: str) -> None:
        self.context = Context()
        self._service = service
        settings = service.settings
        self.id = service.store.start_call(line=line, domain=settings.domain, language=settings.language)

    def greet(self) -> Turn:
        return self._record(self._service.agent.greet(), None)

    def say(self, text: str, today: date | None = None) -> Turn:
        return self._respond([Hypothesis(text)], today)

    def hear(self, audio: str | PathLike[str], today: date | None = None) -> Turn:
        """Takes an audio file as the caller's turn."""
        from callframe.audio.files import read_audio

        samples, rate = read_audio(Path(audio))  # first, so that a bad file is refused before a model loads
        return self._record(self._service.listener.hear(self.context, samples, rate, today), today)

    def consider(self, nbest: Iterable[tuple[str, float]], today: date | None = None) -> Turn:
        """Takes another recogniser's hypotheses, each with its log score, as the caller's turn."""
        return self._respond(from_scores(nbest), today)

    def press(self, keys: str, today: date | None = None) -> Turn:
        return self._record(self._service.agent.press(self.context, keys, today), today)

    def end(self) -> None:
        self._service.store.end_call(self.id, "ended")

    def _respond(self, hypotheses: Iterable[Hypothesis], today: date | None) -> Turn:
        return self._record(self._service.agent.respond(self.context, list(hypotheses), today), today)

    def _record(self, step: Step, today: date | None) -> Turn:
        service = self._service
        self.context, turn = service.agent.settle(step, partial(service.booking_service.run, self.id), today)
        service.store.add_turn(self.id, turn)
        return turn
