"""Has the voice say the domain's likely replies ahead, so that a new server is as quick as an old one."""

from collections.abc import Iterator

from callframe.agent import Agent
from callframe.nbest import Hypothesis
from callframe.tts.voice import Voice
from callframe.util.cache import content_key

EXAMPLES = 1000


def rehearse(agent: Agent, voice: Voice) -> None:
    """Old words do no harm, so it is done again only for new wording, and not for every change of data."""
    folder = agent.lexicon.folder
    key = content_key(agent.settings.db or str(folder.root), *folder.spoken_files("wording.yaml"))
    voice.rehearse(key, _replies(agent))


def _replies(agent: Agent) -> Iterator[str]:
    """To the domain's own example questions, so they hold nothing of a call."""
    if agent.lexicon.folder.spoken_files("examples.jsgf"):
        context, _ = agent.greet()
        for example in agent.lexicon.examples(EXAMPLES):
            _, turn = agent.respond(context, [Hypothesis(example.text)])
            if turn.act in ("answer", "confirm"):
                yield turn.reply
