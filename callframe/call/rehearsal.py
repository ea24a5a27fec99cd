"""Has the voice say the domain's likely replies ahead, so that a new server is as quick as an old one."""

import json
from collections import Counter
from contextlib import closing

from callframe.agent import Agent
from callframe.domain.language import read_language
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tts.rehearsal import Rehearsal
from callframe.tts.voice import Voice
from callframe.util.cache import code_key, content_key

EXAMPLES_A_PART = 250  # more with each, so that the first part comes soon


def rehearsal_of(agent: Agent, voice: Voice) -> Rehearsal:
    """Old words do no harm, so it is another one only for new wording, and not for every change of data."""
    folder = agent.lexicon.folder
    line = content_key(str(folder.root), folder.language, agent.settings.db or "", voice.key)
    code = code_key("call/rehearsal.py", "tts/**/*.py")
    return Rehearsal(line, content_key(code, json.dumps(agent.wording.spec.phrases)))


def rehearse(settings: Settings) -> None:
    """Makes the parts that the cache lacks. It takes some minutes, with a voice that no call has used."""
    with closing(Agent(settings)) as agent:
        voice = Voice(settings, read_language(agent.lexicon.folder))
        rehearsal, fixed = rehearsal_of(agent, voice), agent.fixed_phrases()
        voice.fix(fixed)
        replies = _Replies(agent.without_screen(), voice)
        rehearsal.catch_up(voice.load())
        while not rehearsal.is_over:
            rehearsal.make_part(voice.load(), replies.phrases)
            voice.prepare(replies.texts)
        voice.prepare(fixed)


class _Replies:
    """To the domain's own example questions, so they hold nothing of a call."""

    def __init__(self, agent: Agent, voice: Voice) -> None:
        self._agent, self._voice = agent, voice
        self._asked = 0
        self.texts: list[str] = []

    def phrases(self, part: int) -> Counter[str]:
        context, _ = self._agent.greet()
        for seed in range(self._asked, part + 1):
            for example in self._agent.lexicon.examples(EXAMPLES_A_PART, seed):
                _, turn = self._agent.respond(context, [Hypothesis(example.text)])
                if turn.act != "reject":  # which quotes words that callers will not say
                    self.texts.append(turn.reply)
        self._asked = part + 1
        return Counter(phrase for text in self.texts for phrase in self._voice.spliced_phrases(text))
