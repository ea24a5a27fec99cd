"""Intents and slot tags, trained on the ATIS tags by the code behind `callframe train`."""

import random
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean, median

import numpy as np
from corpora import ATIS_DATABASE, CORPORA

from callframe.agent import open_lexicon
from callframe.domain.lexicon import Lexicon
from callframe.learn.data.labelled import read_labelled
from callframe.learn.data.samples import IntentNames, intent_samples
from callframe.learn.evaluation.scoring import score_slots
from callframe.learn.training.train import train_folder
from callframe.settings import Settings
from callframe.slu.intents.classifier import IntentClassifier
from callframe.slu.intents.prior import RulePrior
from callframe.slu.intents.rules import read_prior
from callframe.slu.intents.training import DEFAULT_LEARNER, LEARNERS, Sample, TrainingSet, generated_samples
from callframe.slu.models import INTENTS, TAGGER
from callframe.slu.tagging.tagger import SlotTagger

LABEL_COUNTS = (0, 50, 200)
SEEDS = 3
CALIBRATION_BINS = 10
KNOWLEDGE = ("labels", "labels+rules", "labels+rules+examples")


def run(test: Path | None) -> dict:
    lexicon = open_lexicon(Settings(db=str(ATIS_DATABASE)))
    training = read_labelled(CORPORA / "atis" / "tags.train.jsonl")
    scored = read_labelled(test or CORPORA / "atis" / "tags.dev.jsonl")
    with tempfile.TemporaryDirectory() as scratch:
        started = time.process_time()
        train_folder(lexicon, training, Path(scratch))
        seconds = time.process_time() - started
        classifier = IntentClassifier.load(Path(scratch, INTENTS))
        tagger = SlotTagger.load(Path(scratch, TAGGER), lexicon)

    names = IntentNames(lexicon)
    labelled, questions = (intent_samples(lexicon, lines, names) for lines in (training, scored))
    slots = score_slots(lexicon, tagger, scored).overall
    trials = _Trials(lexicon, names.no_task, questions)
    print(f"Intent accuracy on {len(questions)} sentences. Fewer labels are the mean of {SEEDS} draws.")
    print(f"{'labels':>6}  {'learner':10}" + "".join(f"{column:>24}" for column in KNOWLEDGE))
    prior_rules = {
        str(count): {
            learner: trials.row(
                learner, [random.Random(seed).sample(labelled, count) for seed in range(SEEDS)]
            )
            for learner in (DEFAULT_LEARNER, "boosting")
        }
        for count in LABEL_COUNTS
    }
    learners = {learner: trials.row(learner, [labelled]) for learner in LEARNERS}
    return {
        "intent_accuracy": round(_accuracy(classifier, questions), 4),
        "slot_f1": round(slots.f1, 4),
        "slot_precision": round(slots.precision, 4),
        "slot_recall": round(slots.recall, 4),
        "calibration_error": round(_calibration_error(classifier, questions), 4),
        "sentences": len(questions),
        "training_cpu_s": round(seconds, 1),
        "intents_cpu_ms": _median_ms(classifier.predict, questions),
        "tags_cpu_ms": _median_ms(tagger.tag, questions),
        "learners": learners,
        "prior_rules": prior_rules,
    }


class _Trials:
    def __init__(self, lexicon: Lexicon, no_task: Sequence[str], questions: Sequence[Sample]) -> None:
        self._lexicon, self._no_task, self._questions = lexicon, no_task, questions
        self._prior = read_prior(lexicon.folder)

    def row(self, learner: str, draws: list[list[Sample]]) -> dict[str, float | None]:
        """Accuracy with each kind of knowledge. No labels and no rules make no classifier."""
        draws = draws if draws[0] else [[]]
        with_examples = [draw + generated_samples(self._lexicon, self._prior, draw) for draw in draws]
        figures = [
            self._mean(learner, draws, RulePrior()) if draws[0] else None,
            self._mean(learner, draws, self._prior),
            self._mean(learner, with_examples, self._prior),
        ]
        print(f"{len(draws[0]):6}  {learner:10}" + "".join(f"{figure or '-':>24}" for figure in figures))
        return dict(zip(KNOWLEDGE, figures, strict=True))

    def _mean(self, learner: str, draws: list[list[Sample]], prior: RulePrior) -> float:
        classifiers = (TrainingSet(draw, prior, self._no_task, learner).classifier() for draw in draws)
        return round(mean(_accuracy(classifier, self._questions) for classifier in classifiers), 4)


def _accuracy(classifier: IntentClassifier, questions: Sequence[Sample]) -> float:
    return mean(set(classifier.predict(question.tokens)) == question.intents for question in questions)


def _calibration_error(classifier: IntentClassifier, questions: Sequence[Sample]) -> float:
    """Expected calibration error of the likeliest intent."""
    gaps = np.zeros(CALIBRATION_BINS + 1)
    for question in questions:
        intent, score = max(classifier.scores(question.tokens).items(), key=lambda item: item[1])
        gaps[int(score * CALIBRATION_BINS)] += score - (intent in question.intents)
    return float(np.abs(gaps).sum() / len(questions))


def _median_ms(predict: Callable, questions: Sequence[Sample]) -> float:
    spent = []
    for question in questions:
        started = time.process_time()
        predict(question.tokens)
        spent.append(time.process_time() - started)
    return round(1000 * median(spent), 3)
