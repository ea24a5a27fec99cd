"""Callers who leave a scripted call half way, and say things from other calls."""

import random
from contextlib import closing
from datetime import date

import pytest

from callframe.agent import Agent
from callframe.db.errands import Outcome
from callframe.nbest import Hypothesis
from callframe.settings import Settings

CALLS = 80


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_turn_gets_a_reply(language):
    with closing(Agent(Settings(language=language, today=date(2027, 3, 1)))) as agent:
        files = sorted((agent.lexicon.folder.root / language / "dialogs").glob("*.txt"))
        blocks = [block for file in files for block in file.read_text().split("\n\n")]
        scripts = [[line[2:] for line in block.splitlines() if line.startswith("> ")] for block in blocks]
        lines = [line for script in scripts for line in script]
        lines += [example.text for example in agent.lexicon.examples(500, seed=3)]
        chance = random.Random(0)
        for script in chance.choices([script for script in scripts if len(script) > 3], k=CALLS):
            context, _ = agent.greet()
            for text in script[: chance.randint(1, len(script))] + chance.sample(lines, 4):
                step = agent.respond(context, [Hypothesis(text)])
                context, turn = agent.settle(step, lambda _: Outcome("failed"))
                assert turn.reply and "None" not in turn.reply and "no_database" not in turn.rules, text
