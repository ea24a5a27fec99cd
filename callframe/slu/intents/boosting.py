"""Boosting of confidence-rated stumps under logistic loss, with written rules as a prior.

It minimises the loss of Gupta et al., "The AT&T spoken language understanding system", section VI:
ln(1 + exp(-y h)) + eta RE(prior || sigmoid(h)), over sentences and intents.
"""

import numpy as np

from callframe.slu.intents.classifier import sigmoid
from callframe.slu.weights import SparseMatrix
from callframe.util.model_files import Floats

ROUNDS = 300
PRIOR_WEIGHT = 0.05  # eta
GUESSED, NOT_GUESSED = 0.9, 0.1  # the prior's probability for the rules' choice, and for all others together
SMOOTHING = 0.1  # in sentences; keeps a stump that has seen one side only from being infinitely sure


def boost(
    matrix: SparseMatrix, truth: Floats, importance: Floats, guesses: dict[int, int], rounds: int = ROUNDS
) -> tuple[Floats, Floats]:
    """Weights and bias. `guesses` maps an intent to the feature which says that the rules chose it."""
    weights, bias = _prior_odds(matrix.shape[1], truth.shape[1], guesses)
    margins = matrix @ weights + bias
    # The relative entropy term is the logistic loss of a positive and a negative copy of each sentence.
    prior, eta = sigmoid(margins), PRIOR_WEIGHT if guesses else 0.0
    wanted = importance[:, None] * (truth + eta * prior)
    unwanted = importance[:, None] * (1 - truth + eta * (1 - prior))
    by_feature = matrix.T.tocsr()
    for _ in range(rounds):
        believed = sigmoid(margins)
        pulls = np.hstack([wanted * (1 - believed), unwanted * believed]).astype(np.float32)
        present = by_feature @ pulls
        absent = np.maximum(pulls.sum(axis=0) - present, 0)
        feature = int(np.argmin(_loss_bound(present) + _loss_bound(absent)))
        otherwise = _vote(absent[feature])
        difference = _vote(present[feature]) - otherwise
        weights[feature] += difference
        bias += otherwise
        margins += otherwise
        margins[by_feature.indices[by_feature.indptr[feature] : by_feature.indptr[feature + 1]]] += difference
    return weights, bias


def _prior_odds(features: int, intents: int, guesses: dict[int, int]) -> tuple[Floats, Floats]:
    """The model before the first round: the log odds of the rules alone."""
    unlikely = NOT_GUESSED / intents
    bias = np.full(intents, np.log(unlikely / (1 - unlikely)), np.float32)
    weights = np.zeros((features, intents), np.float32)
    for intent, feature in guesses.items():
        weights[feature, intent] = np.log(GUESSED / (1 - GUESSED)) - bias[intent]
    return weights, bias


def _loss_bound(pulls: Floats) -> Floats:
    up, down = np.hsplit(pulls, 2)
    return np.asarray(np.sqrt(up * down).sum(axis=1))


def _vote(pulls: Floats) -> Floats:
    up, down = np.split(pulls + SMOOTHING, 2)
    return np.asarray(np.log(up / down) / 2)
