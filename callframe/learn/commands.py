"""Labels that name a command, which no classifier learns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from callframe.learn.labelled import Labelled
from callframe.learn.samples import IntentNames
from callframe.slu.confidence.simulation import TODAY
from callframe.slu.frames import by_slot
from callframe.slu.moment import Moment
from callframe.slu.parser import Parser

COMMAND_SAMPLES = 20


def with_commands(parser: Parser, lines: Sequence[Labelled]) -> list[Labelled]:
    """A label that names a signal's value, such as `goodbye`, stands for a paraphrase that gives it."""
    rules, known = parser.rules, IntentNames(parser.lexicon).known
    signals = {
        str(case.constant): case
        for case in reversed(rules.cases[rules.spec.default])
        if case.constant and rules.slots[case.slot].type == "signal" and case.constant not in known
    }

    @cache
    def words_for(name: str) -> str | None:
        case, rng = signals[name], Random(0)
        concepts = [concept for concept, _ in case.pattern.head.options if concept in parser.lexicon.cues]
        samples = (parser.lexicon.sample(concept, rng) for concept in concepts * COMMAND_SAMPLES)
        for words in sorted(samples, key=len):
            frame = parser.parse(words, Moment(TODAY)).frames[0]
            if not frame.intent and by_slot(frame.fills) == {case.slot: case.constant}:
                return " ".join(words)
        return None

    def converted(line: Labelled) -> Labelled:
        name = "+".join(line.intents or ()).casefold()
        words = words_for(name) if name in signals else None
        return replace(line, intents=None, paraphrase=line.paraphrase or words) if words else line

    return list(map(converted, lines))
