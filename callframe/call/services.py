"""The parts that all calls share."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from threading import Event

from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.call.backlog import WriteBacklog
from callframe.call.rehearsal import rehearse
from callframe.db.store.bookings.service import BookingService, load_hook
from callframe.db.store.core import Store
from callframe.domain.language import read_language
from callframe.hearing.budget import TimeBudget
from callframe.hearing.listener import Listener
from callframe.settings import Settings
from callframe.tables.deriving.derived import open_folder
from callframe.tts.voice import Voice
from callframe.util.threads import log_failure


@dataclass(frozen=True)
class Services:
    agent: Agent
    recogniser: Recogniser
    voice: Voice
    store: Store
    booking_service: BookingService
    backlog: WriteBacklog = field(default_factory=WriteBacklog)
    budget: TimeBudget = field(default_factory=TimeBudget)

    @property
    def listener(self) -> Listener:
        return Listener(self.agent, self.recogniser, self.budget)


@contextmanager
def open_services(settings: Settings, rate: int, store: Store | None = None) -> Iterator[Services]:
    """`rate` is the one at which the fixed phrases are made ready, while the first calls are taken.

    A store that is given is left open.
    """
    with load_services(settings, store) as services, warming(services, rate):
        yield services


@contextmanager
def load_services(settings: Settings, store: Store | None = None) -> Iterator[Services]:
    """It leaves no thread running."""
    language = read_language(open_folder(settings.domain, settings.language))
    hook = load_hook(settings.booking_hook)
    with ExitStack() as stack:
        background = stack.enter_context(ThreadPoolExecutor(2, "load"))
        opening_store = background.submit(lambda: store or Store(settings.store))
        opening_voice = background.submit(Voice, settings, language)
        agent = Agent(settings)
        stack.callback(agent.close)
        agent.prepare_for_speech()
        if store is None:
            store = opening_store.result()
            stack.callback(store.close)
        voice = opening_voice.result()
        if settings.rehearse:
            rehearse(agent, voice)
        recogniser = Recogniser(settings, agent.lexicon, voice.speak)
        stack.callback(recogniser.close)
        background.shutdown()
        yield Services(agent, recogniser, voice, store, BookingService(store, hook, agent.settings))


@contextmanager
def warming(services: Services, rate: int) -> Iterator[None]:
    stopping = Event()
    with ThreadPoolExecutor(1, "warm") as background:
        background.submit(_warm, services.voice, services.agent.fixed_phrases(), rate, stopping)
        background.submit(_load, services.recogniser)
        try:
            yield
        finally:
            stopping.set()


def fill_caches(settings: Settings) -> None:
    """Does the slow part of opening a domain, for another process to find done."""
    with closing(Agent(settings)) as agent:
        agent.prepare_for_speech()
        voice = Voice(settings, read_language(agent.lexicon.folder))
        if settings.rehearse:
            rehearse(agent, voice)
        Recogniser(settings, agent.lexicon, voice.speak).close()


def _warm(voice: Voice, phrases: list[str], rate: int, stopping: Event) -> None:
    try:
        voice.warm((phrase for phrase in phrases if not stopping.is_set()), rate)
        voice.load()
    except Exception as error:
        log_failure("the voice", error)


def _load(recogniser: Recogniser) -> None:
    try:
        recogniser.load()
    except Exception as error:
        log_failure("the recogniser", error)
