"""Fits the classifiers of both decision units, and turns them into plain arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeRegressor

from callframe.slu.confidence.model import Ensemble
from callframe.slu.confidence.trees import MAX_DEPTH, Trees
from callframe.slu.confidence.validators import PRESENT_ABOVE, Validators
from callframe.slu.intents.boosting import boost
from callframe.slu.intents.classifier import sigmoid
from callframe.slu.weights import number_features
from callframe.util.model_files import Floats

MIN_NGRAM_COUNT = 3
STUMPS_PER_LABEL = 4
TREE_NGRAMS = 40
LEAF_SIZE = 5
ROWS_PER_ROUND = 150  # so that few examples get few rounds of boosting
MAX_ROUNDS = 300
LEARNING_RATE = 0.06
BOOSTED_DEPTH = 5
BOOSTED_LEAF_WEIGHT = 4.0


def fit_validators(rows: Sequence[Mapping[str, float]], truth: Floats, labels: list[str]) -> Validators:
    features = number_features(rows, MIN_NGRAM_COUNT)
    matrix = DictVectorizer(dtype=np.float32).fit([dict.fromkeys(features, 1)]).transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    by_feature = matrix.tocsc()
    svm = np.zeros((len(features) + 1, len(labels)), np.float32)
    trees, columns = [], []
    for number, wanted in enumerate(truth.T):
        if wanted.min() == wanted.max():
            svm[-1, number], selected = 2 * wanted[0] - 1, np.zeros(1, int)
        else:
            fitted = LinearSVC(C=0.15, dual=True, tol=0.05, random_state=0).fit(matrix, wanted)
            svm[:, number] = np.append(fitted.coef_[0], fitted.intercept_)
            selected = np.argsort(-np.nan_to_num(chi2(matrix, wanted)[0]))[:TREE_NGRAMS]
        trees.append(_tree().fit(by_feature[:, selected].toarray(), wanted))
        columns.append(selected.tolist())
    present = (matrix.power(2) > PRESENT_ABOVE).astype(np.float32)
    weights, bias = boost(present, truth, np.ones(len(rows), np.float32), {}, STUMPS_PER_LABEL * len(labels))
    return Validators(labels, features, svm, np.vstack([weights, bias]), Trees.of(trees, columns))


def fit_ensemble(table: Floats, right: NDArray[np.bool_], weights: Floats) -> Ensemble:
    start = fit_logistic(table, right, weights)
    svm = _linear(LinearSVC(C=0.1, dual=False), table, right, weights)
    boosted = _boosted(table, right, weights, table @ start[:-1] + start[-1])
    return Ensemble(np.column_stack([svm, start]), boosted, Trees.of([_tree().fit(table, right, weights)]))


def fit_logistic(table: Floats, right: NDArray[np.bool_], weights: Floats) -> Floats:
    """The weights, and last the bias."""
    return _linear(LogisticRegression(C=0.3, solver="newton-cholesky"), table, right, weights)


def _linear(model: Any, table: Floats, right: NDArray[np.bool_], weights: Floats) -> Floats:
    scaler = StandardScaler().fit(table.astype(float))
    # One average row that is right and one that is wrong, since a few calls may hold no mistake at all.
    rows = np.vstack([scaler.transform(table.astype(float)), np.zeros((2, table.shape[1]))])
    model.fit(rows, np.append(right, [True, False]), sample_weight=np.append(weights, [1, 1]))
    slopes = model.coef_[0] / scaler.scale_
    return np.append(slopes, model.intercept_[0] - slopes @ scaler.mean_)


def _tree() -> Any:
    return DecisionTreeRegressor(max_depth=MAX_DEPTH, min_samples_leaf=LEAF_SIZE, random_state=0)


def _boosted(table: Floats, right: NDArray[np.bool_], weights: Floats, margins: Floats) -> Trees:
    """Newton boosting from given margins. Rows that are already right are mostly skipped, for speed."""
    rng = np.random.default_rng(0)
    trees = []
    for seed in range(min(int(weights.sum()) // ROWS_PER_ROUND, MAX_ROUNDS)):
        believed = np.clip(sigmoid(margins), 0.005, 0.995)
        curvature = weights * believed * (1 - believed)
        chance = np.minimum(0.05 + 4 * np.abs(right - believed), 0.6)
        kept = rng.random(len(table)) < chance
        mass = (curvature / chance)[kept]
        tree = DecisionTreeRegressor(
            max_depth=BOOSTED_DEPTH,
            max_features=0.25,
            min_weight_fraction_leaf=min(BOOSTED_LEAF_WEIGHT / mass.sum(), 0.5),
            random_state=seed,
        )
        step = LEARNING_RATE * (right - believed) / (believed * (1 - believed))
        trees.append(tree.fit(table[kept], step[kept], mass))
        margins = margins + tree.predict(table)
    return Trees.of(trees)
