"""Fits the cascade with scikit-learn. Only training imports this module."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.neural_network import MLPClassifier
from sklearn.utils.extmath import randomized_svd

from callframe.errors import CallframeError
from callframe.slu.clauses import features
from callframe.slu.clauses.cascade import ROWS_AT_ONCE, Cascade, Network, Stage, run_stages
from callframe.slu.clauses.features import Float32s, Ints, TokenStream, Windows
from callframe.slu.clauses.labels import LabelledSpeech

# For each stage, its hidden units and its passes over the data.
# Small enough to train in seconds and to run on every hypothesis.
SIZES = {
    "boundaries": (32, 1.5),
    "fillers": (16, 0.7),
    "rough repairs": (64, 3),
    "repairs": (64, 3),
    "conjunctions": (16, 0.7),
}
DIMENSIONS = 16  # of a word's vector
BATCH, LEARNING_RATE = 256, 0.004
MIN_WORD_COUNT = 3
CONTEXT_WORDS = 400
FOLDS = 8
SMOOTHING = 2.0
AVERAGED_SHARE = 0.25  # the weights kept are the mean over this last part of training


def train_cascade(labelled: Sequence[LabelledSpeech]) -> Cascade:
    """Each stage learns from what the stages before it really give, mistakes included."""
    counts = Counter(token.text for speech in labelled for token in speech.tokens)
    if not counts:
        raise CallframeError("there is no labelled speech to train the clausifier on")
    words = [word for word, count in counts.most_common() if count >= MIN_WORD_COUNT]
    vocabulary = {word: index for index, word in enumerate(words, features.FIRST_KNOWN)}
    whole = features.encode([(speech.tokens, speech.turn_ends) for speech in labelled], vocabulary)
    roles, ends, folds = np.zeros((3, len(whole.words)), np.int64)
    roles[whole.spoken] = [role for speech in labelled for role in speech.roles]
    ends[whole.spoken] = [
        at in speech.sentence_ends for speech in labelled for at in range(len(speech.tokens))
    ]
    folds[whole.spoken] = np.repeat(np.arange(len(labelled)) % FOLDS, [len(s.tokens) for s in labelled])
    vectors = _word_vectors(whole, len(words) + features.FIRST_KNOWN)
    networks: dict[str, Network] = {}

    def score(stage: Stage, stream: TokenStream, places: Ints) -> Float32s:
        spoken = places[stream.spoken]
        labels = np.zeros_like(spoken) if stage.roles else ends[spoken]
        for label, role in enumerate(stage.roles, start=1):
            labels[roles[spoken] == role] = label
        if stage.tells_last:
            labels += np.diff(labels, append=0) < 0
        networks[stage.name], scores = _fit(stage, stream, labels, folds[spoken], vectors)
        return scores

    run_stages(whole, score)
    return Cascade(words, vectors, networks)


def _word_vectors(stream: TokenStream, size: int) -> Float32s:
    """Stands in for the paper's part-of-speech tags: words with like neighbours get like vectors."""
    contexts = min(size, CONTEXT_WORDS)
    rows = stream.spoken
    sides = []
    for offset in (-1, 1):
        neighbours = np.minimum(stream.words[rows + offset], contexts)
        pairs = (np.ones(len(rows)), (stream.words[rows], neighbours))
        counts = sparse.coo_array(pairs, shape=(size, contexts + 1)).toarray()
        shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
        sides.append(np.sqrt(shares) / (counts.sum(0) + 10) ** 0.25)
    profiles = np.hstack(sides)
    frequency = np.bincount(stream.words[rows], minlength=size)[:, None]
    _, _, axes = randomized_svd(profiles * frequency**0.25, DIMENSIONS, random_state=0)
    vectors = profiles @ axes.T
    vectors *= np.sqrt(DIMENSIONS) / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return np.asarray(vectors / 2, np.float32)


def _evidence(slots: Ints, labels: Ints, classes: int, folds: Ints, size: int) -> tuple[Float32s, Float32s]:
    """The table for predicting, and each training row's entries as counted without its own fold."""

    def count(rows: Ints | slice) -> Ints:
        cells = slots[rows] * classes + labels[rows, None]
        return np.bincount(cells.ravel(), minlength=size * classes).reshape(size, classes)

    prior = (np.bincount(labels, minlength=classes) + 1) / (len(labels) + classes)

    def summarise(counts: Ints) -> Float32s:
        lift = np.log1p(counts.astype(np.float32) / (SMOOTHING * prior).astype(np.float32))
        summary = np.concatenate([lift[..., 1:] - lift[..., :1], lift[..., :1] / 2], axis=-1)
        return np.asarray(summary / 3, np.float32)

    total = count(slice(None))
    held_out = np.empty((*slots.shape, classes), np.float32)
    for fold in range(FOLDS):
        rows = (folds == fold).nonzero()[0]
        held_out[rows] = summarise((total - count(rows)).take(slots[rows], 0))
    return summarise(total), held_out


def _fit(
    stage: Stage, stream: TokenStream, labels: Ints, folds: Ints, vectors: Float32s
) -> tuple[Network, Float32s]:
    """The stage's network, and its scores for the training rows."""
    rows = stream.spoken
    classes, (hidden_units, passes) = stage.classes, SIZES[stage.name]
    size = 2 * len(rows) + 1
    table, evidence = _evidence(features.phrases_at(stream, rows) % size, labels, classes, folds, size)

    def inputs(chosen: Ints) -> Float32s:
        return Windows(stream, rows[chosen], vectors).features(evidence[chosen], stage.gap_notes)

    random = np.random.RandomState(0)
    step = 8 * BATCH
    steps = max(round(passes * len(rows) / step), 8)
    order = np.resize(random.permutation(len(rows)), (steps, step))
    model = MLPClassifier(
        (hidden_units,),
        batch_size=BATCH,
        learning_rate_init=LEARNING_RATE,
        alpha=1e-2,
        shuffle=False,
        random_state=random,
    )
    mean: list[Float32s] = []
    averaged = round(steps * AVERAGED_SHARE)
    for left, chosen in zip(range(steps, 0, -1), order, strict=True):
        model.partial_fit(inputs(chosen), labels[chosen], classes=np.arange(classes))
        if left <= averaged:
            shares = [array / averaged for array in (*model.coefs_, *model.intercepts_)]
            mean = [total + share for total, share in zip(mean, shares, strict=True)] if mean else shares
    layers = list(zip(mean[: len(mean) // 2], mean[len(mean) // 2 :], strict=True))
    if classes > 2:  # with two classes scikit-learn already has one output, the log odds
        weights, bias = layers[-1]
        layers[-1] = (weights[:, 1:] - weights[:, :1], bias[1:] - bias[:1])
    network = Network(table, layers)
    blocks = np.array_split(np.arange(len(rows)), len(rows) // ROWS_AT_ONCE + 1)
    return network, np.concatenate([network.probabilities(inputs(block)) for block in blocks])
