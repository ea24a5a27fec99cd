"""Trains an intent classifier from the rules, the domain's own examples and any labelled sentences."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from callframe.domain.grammar.library import EXAMPLES
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Token
from callframe.errors import CallframeError
from callframe.slu.intents.boosting import boost
from callframe.slu.intents.classifier import IntentClassifier, calibration_inputs
from callframe.slu.intents.features import GUESS, sentence_features, sentence_words
from callframe.slu.intents.prior import RulePrior
from callframe.slu.intents.rules import read_prior, read_rules
from callframe.slu.weights import SparseMatrix, feature_matrix, number_features
from callframe.util.model_files import Floats

MAX_INTENTS = 500
GENERATED_SENTENCES = 8000
GENERATED_IMPORTANCE = 0.1  # beside 1 for a labelled sentence
GUESS_SCALE = 2.0  # a larger feature is penalised less, so a linear model leans on the rules first
HALVED_BY = 2  # labelled sentences of its intent, after which an example counts half as much
LABELS_PER_FOLLOW_UP = 200
OVERRULED_BY = 2  # more labels against a rule's intent than for it
FOLDS = 3
NEVER_HELD_OUT = -1  # in place of a fold


@dataclass(frozen=True)
class Sample:
    tokens: Sequence[Token]
    intents: frozenset[str]
    importance: float = 1.0


Learner = Callable[[SparseMatrix, Floats, Floats, dict[int, int]], tuple[Floats, Floats]]


def _svm() -> Any:
    from sklearn.svm import LinearSVC  # slow to import, and scoring needs only this file's samples

    return LinearSVC(C=0.3, dual=False, tol=1e-3)


def _logistic(**options: Any) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(**options)


def _one_against_rest(
    model: Callable[[], Any], matrix: SparseMatrix, truth: Floats, importance: Floats, guesses: dict[int, int]
) -> tuple[Floats, Floats]:
    scale = np.ones(matrix.shape[1])
    scale[list(guesses.values())] = GUESS_SCALE
    scaled = matrix.multiply(scale).tocsr()
    weights = np.zeros((matrix.shape[1], truth.shape[1]), np.float32)
    bias = np.where(truth.any(axis=0), 1, -1).astype(np.float32)
    for intent in np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0)):
        fitted = model().fit(scaled, truth[:, intent], sample_weight=importance)
        weights[:, intent], bias[intent] = fitted.coef_[0] * scale, fitted.intercept_[0]
    return weights, bias


LEARNERS: dict[str, Learner] = {
    "svm": partial(_one_against_rest, _svm),
    "logistic": partial(_one_against_rest, partial(_logistic, C=10, solver="liblinear", tol=1e-3)),
    "boosting": boost,
}
DEFAULT_LEARNER = "svm"


def tokens_of(lexicon: Lexicon, text: str) -> list[Token]:
    return lexicon.tokens(lexicon.spans(lexicon.words(text)))


def train_intents(
    lexicon: Lexicon, labelled: Sequence[Sample] = (), learner: str = DEFAULT_LEARNER
) -> IntentClassifier:
    training = training_set(lexicon, labelled, learner)
    if len(training.intents) < 2 and not lexicon.examples(1):
        raise CallframeError(
            f"{lexicon.folder.spoken / EXAMPLES}.jsgf is missing or has no public rule; "
            "the line learns from it how callers speak"
        )
    return training.classifier()


def training_set(
    lexicon: Lexicon, labelled: Sequence[Sample], learner: str = DEFAULT_LEARNER
) -> "TrainingSet":
    """The labelled sentences are its first rows."""
    prior = read_prior(lexicon.folder)
    samples = [*labelled, *generated_samples(lexicon, prior, labelled)]
    return TrainingSet(samples, prior, read_rules(lexicon.folder).no_task, learner)


def generated_samples(lexicon: Lexicon, prior: RulePrior, labelled: Sequence[Sample]) -> list[Sample]:
    """The domain's examples. They fade as labels come, and go if labels call their intent otherwise."""
    # By importance, or many light machine labels would count like as many of people's.
    support, counts = defaultdict[str, float](float), defaultdict[str, float](float)
    for sample in labelled:
        for intent in prior.guess(sentence_words(sample.tokens)).intents:
            support[intent] += sample.importance if intent in sample.intents else -sample.importance
        for intent in sample.intents:
            counts[intent] += sample.importance
    # A file may give short follow-ups the task that they continue, so those examples fade with any label.
    for intent in read_rules(lexicon.folder).no_task[1:]:
        counts[intent] += sum(sample.importance for sample in labelled) // LABELS_PER_FOLLOW_UP
    samples = []
    for example in lexicon.examples(GENERATED_SENTENCES):
        if support[example.intent] > -OVERRULED_BY:
            tokens = tokens_of(lexicon, example.text)
            # An example carries one label even when it asks for two things, which the rules can see.
            guessed = prior.guess(sentence_words(tokens)).intents
            intents = guessed if example.intent in guessed else (example.intent,)
            importance = GENERATED_IMPORTANCE / (1 + counts[example.intent] / HALVED_BY)
            samples.append(Sample(tokens, frozenset(intents), importance))
    return samples


class TrainingSet:
    """Samples as matrices, a row for each and then some for the rules, to fit more than once."""

    def __init__(
        self,
        samples: Sequence[Sample],
        prior: RulePrior,
        no_task: Sequence[str],
        learner: str = DEFAULT_LEARNER,
    ) -> None:
        self._samples, self._no_task, self._learner = samples, list(no_task), LEARNERS[learner]
        self.prior = prior
        # One bare sentence for each thing that the rules can say, so they stand until labels say otherwise.
        bare = {GUESS + intent: intent for intent in sorted(prior.intents)} | {GUESS: no_task[0]}
        rows = [sentence_features(sample.tokens, prior) for sample in samples] + [{guess} for guess in bare]
        labels = [sample.intents for sample in samples] + [frozenset([intent]) for intent in bare.values()]
        self.importance = np.array([sample.importance for sample in samples] + [1.0] * len(bare), np.float32)
        self.intents = sorted(frozenset().union(*labels))
        if len(self.intents) > MAX_INTENTS:
            raise _intent_count_error(self.intents)
        self.features = number_features(rows)
        self._matrix = feature_matrix(rows, self.features)
        self.truth = np.array([[intent in label for intent in self.intents] for label in labels], np.float32)
        self._guesses = {self.intents.index(name): self.features[GUESS + name] for name in prior.intents}

    def fit(self, chosen: Any = slice(None)) -> tuple[Floats, Floats]:
        """Weights and biases, from the chosen rows."""
        return self._learner(self._matrix[chosen], self.truth[chosen], self.importance[chosen], self._guesses)

    def folds(self, count: int) -> NDArray[np.int_]:
        """Repeats share a fold, or held-out sentences would look easier than new ones are."""
        first_seen: dict[tuple[str, ...], int] = {}
        keys = (tuple(token.text for token in sample.tokens) for sample in self._samples)
        folds = np.full(len(self.truth), NEVER_HELD_OUT)
        folds[: len(self._samples)] = [first_seen.setdefault(key, len(first_seen)) % count for key in keys]
        return folds

    def held_out_margins(self, folds: NDArray[np.int_]) -> Floats:
        """Each row as it is scored by a model that was fitted without its fold."""
        margins = np.zeros_like(self.truth)
        for fold in np.unique(folds[folds != NEVER_HELD_OUT]):
            weights, bias = self.fit(folds != fold)
            margins[folds == fold] = self._matrix[folds == fold] @ weights + bias
        return margins

    def calibration(self, margins: Floats, chosen: Any) -> Floats:
        """One sigmoid for all intents, since a rare one has too few sentences to fit its own."""
        # One clear case each way keeps the slope upward when there is little else.
        clear = np.eye(1, len(self.intents))
        inputs = calibration_inputs(np.vstack([margins[chosen], 2 * clear - 1]))
        truth = np.vstack([self.truth[chosen], clear])
        importance = np.concatenate([self.importance[chosen], [1.0]]).repeat(len(self.intents))
        model = _logistic(C=10, fit_intercept=False)
        return np.asarray(model.fit(inputs.reshape(truth.size, -1), truth.ravel(), importance).coef_[0])

    def classifier(self) -> IntentClassifier:
        if len(self.intents) < 2:
            raise _intent_count_error(self.intents)
        folds = self.folds(FOLDS)
        calibration = self.calibration(self.held_out_margins(folds), folds != NEVER_HELD_OUT)
        weights, bias = self.fit()
        return IntentClassifier(
            self.intents, self._no_task, self.prior, self.features, weights, bias, calibration
        )


def _intent_count_error(intents: Sequence[str]) -> CallframeError:
    return CallframeError(f"the number of intents must be from 2 to {MAX_INTENTS}, not {len(intents):,}")
