"""The parts that all calls share."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace

from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.call.backlog import WriteBacklog
from callframe.call.end_of_turn import EndOfTurnPolicy
from callframe.call.rehearsal import rehearsal_of
from callframe.db.store.bookings.service import BookingService, load_hook
from callframe.db.store.core import Store
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.hearing.budget import TimeBudget
from callframe.hearing.listener import Listener
from callframe.settings import Settings
from callframe.tts.rehearsal import Rehearsal
from callframe.tts.voice import Voice


@dataclass(frozen=True)
class Services:
    agent: Agent
    recogniser: Recogniser
    voice: Voice
    rehearsal: Rehearsal
    store: Store
    booking_service: BookingService
    backlog: WriteBacklog = field(default_factory=WriteBacklog)
    budget: TimeBudget = field(default_factory=TimeBudget)
    heard: Lexicon | None = None  # the recogniser's, while that still lacks the agent's new names

    @property
    def listener(self) -> Listener:
        return Listener(self.agent, self.recogniser, self.budget)


@contextmanager
def load_services(settings: Settings, store: Store | None = None) -> Iterator[Services]:
    """All but `recogniser.load` is done for a first call, and no thread is left running, so it may fork.

    A store that is given is left open.
    """
    hook = load_hook(settings.booking_hook)
    with ExitStack() as stack:
        agent = stack.enter_context(closing(Agent(settings)))
        store = store or stack.enter_context(closing(Store(settings.store)))
        voice = Voice(settings, read_language(agent.lexicon.folder))
        _prepare(agent, voice)
        rehearsal = rehearsal_of(agent, voice)
        rehearsal.catch_up(voice.load())
        recogniser = stack.enter_context(closing(Recogniser(settings, agent.lexicon, voice.speak)))
        yield Services(
            agent, recogniser, voice, rehearsal, store, BookingService(store, hook, agent.settings)
        )


def with_agent(old: Services, agent: Agent) -> Services:
    """For a changed domain. The voice keeps the words that it has learned, unless it has itself changed."""
    language = read_language(agent.lexicon.folder)
    voice = old.voice if old.voice.language == language else Voice(agent.settings, language)
    agent.prepare_for_speech()
    voice.fix(agent.fixed_phrases())
    rehearsal = rehearsal_of(agent, voice)
    if voice is old.voice and rehearsal.key == old.rehearsal.key:
        rehearsal = old.rehearsal
    else:
        rehearsal.catch_up(voice.load())
    booking_service = BookingService(old.store, load_hook(agent.settings.booking_hook), agent.settings)
    return replace(old, agent=agent, voice=voice, rehearsal=rehearsal, booking_service=booking_service)


def fill_caches(settings: Settings) -> None:
    """Does the slow part of opening a domain, for another process to find done."""
    with closing(Agent(settings)) as agent:
        voice = Voice(settings, read_language(agent.lexicon.folder))
        _prepare(agent, voice)
        with closing(Recogniser(settings, agent.lexicon, voice.speak)) as recogniser:
            recogniser.load()


def _prepare(agent: Agent, voice: Voice) -> None:
    agent.prepare_for_speech()
    EndOfTurnPolicy(agent.lexicon)
    voice.fix(agent.fixed_phrases())
    voice.prepare([agent.greet()[1].reply, agent.wording.say("fault", None)])
