"""Scores what a line understands of a labelled file, each sentence as the first of a call."""

from collections.abc import Sequence
from dataclasses import dataclass

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.learn.data.alignment import join_clitics
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.data.samples import IntentNames
from callframe.learn.evaluation.scoring import Score, score_slots
from callframe.nbest import Hypothesis
from callframe.slu.intents.training import tokens_of

NO_TASK = "(no task)"


@dataclass(frozen=True)
class Mistake:
    line: LabelledLine
    wanted: list[str]
    found: list[str]
    act: str
    confidence: float


@dataclass(frozen=True)
class Evaluation:
    understood: Score  # the intents of the whole turn
    classified: Score  # those of the classifier alone
    slots: Score | None  # None without a tagger
    mistakes: list[Mistake]  # the worst first: those answered, and with most confidence


def evaluate_lines(agent: Agent, lines: Sequence[LabelledLine]) -> Evaluation:
    lexicon, rules, models = agent.lexicon, agent.parser.rules, agent.parser.models
    names = IntentNames(lexicon)
    understood, classified, mistakes = Score(), Score(), []
    for line in lines:
        if line.intents is None:
            continue
        text = join_clitics(line.text)
        intents = rules.intents(agent.explain(Context(), text).frames, rules.spec.default)
        predicted = models.intents.predict(tokens_of(lexicon, text))
        wanted, found, alone = (
            names.tasks(labels) or {NO_TASK} for labels in (line.intents, intents, predicted)
        )
        understood.add_intents(wanted, found)
        classified.add_intents(wanted, alone)
        if wanted != found:  # only these need the look-up and the reply, which are most of a turn's time
            _, turn = agent.respond(Context(), [Hypothesis(text)])
            mistakes.append(Mistake(line, sorted(wanted), sorted(found), turn.act, turn.confidence))
    mistakes.sort(key=lambda mistake: (mistake.act != "answer", -mistake.confidence))
    slots = score_slots(lexicon, models.tagger, lines) if models.tagger else None
    return Evaluation(understood, classified, slots, mistakes)
