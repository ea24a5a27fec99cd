"""Labels that name a command, which no classifier learns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from callframe.learn.data.labelled import LabelledLine
from callframe.learn.data.samples import IntentNames
from callframe.slu.confidence.simulation import TODAY
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import by_slot

COMMAND_SAMPLES = 20


def with_commands(parser: Parser, lines: Sequence[LabelledLine]) -> list[LabelledLine]:
    """A label that names a signal's value, such as `goodbye`, stands for a paraphrase that gives it."""
    rules, known = parser.rules, IntentNames(parser.lexicon).known
    signals = [
        case
        for case in rules.cases[rules.spec.default]
        if case.constant and rules.slots[case.slot].is_signal and case.constant not in known
    ]

    @cache
    def words_for(name: str) -> str | None:
        for case in (case for case in signals if case.constant == name):
            rng, cues = Random(0), parser.lexicon.cues
            concepts = [concept for concept, _ in case.pattern.head.options if concept in cues]
            samples = (parser.lexicon.sample(concept, rng) for concept in concepts * COMMAND_SAMPLES)
            for words in sorted(samples, key=len):
                frame = parser.parse(words, DialogState(TODAY)).frames[0]
                if not frame.intent and by_slot(frame.fills) == {case.slot: case.constant}:
                    return " ".join(words)
        return None

    def converted(line: LabelledLine) -> LabelledLine:
        name = "+".join(line.intents or ()).casefold()
        words = words_for(name)
        return replace(line, intents=None, paraphrase=line.paraphrase or words) if words else line

    return list(map(converted, lines))
