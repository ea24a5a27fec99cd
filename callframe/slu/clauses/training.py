"""Fits the cascade. Only training imports this module."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from callframe.errors import CallframeError
from callframe.slu.clauses import features
from callframe.slu.clauses.cascade import ROWS_AT_ONCE, Cascade, Stage, run_stages
from callframe.slu.clauses.descent import Batch, Size, fit_network
from callframe.slu.clauses.features import Float32s, Ints, TokenStream, Windows
from callframe.slu.clauses.labels import LabelledSpeech
from callframe.slu.clauses.network import Network, neighbours

# Small enough to train in seconds and to run on every hypothesis.
SIZES = {
    "boundaries": Size(32, 1.5),
    "fillers": Size(16, 0.7),
    "rough repairs": Size(32, 1),
    "repairs": Size(64, 3, convolutions=3),
    "conjunctions": Size(16, 0.7),
}
DIMENSIONS = 16  # of a word's vector
STRETCH, STRETCHES = 48, 8  # a batch is so many stretches of so many tokens
MIN_STEPS = 64
MIN_WORD_COUNT = 3
CONTEXT_WORDS = 400
FOLDS = 8
SMOOTHING = 2.0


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
        networks[stage.name], scores = _fit(stage, stream, labels, ends[spoken], folds[spoken], vectors)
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
        cells = slots[rows, : features.COUNTED] * classes + labels[rows, None]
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
    stage: Stage, stream: TokenStream, labels: Ints, ends: Ints, folds: Ints, vectors: Float32s
) -> tuple[Network, Float32s]:
    """The stage's network, and its scores for the training rows."""
    rows = stream.spoken
    size, phrases = SIZES[stage.name], features.phrases_at(stream, rows)
    phrases = phrases if stage.gap_notes else phrases[:, : features.COUNTED]
    # Splices are mostly rare phrases, whose counts a crowded table would drown.
    slots = (6 if size.convolutions else 2) * len(rows) + 1
    table, evidence = _evidence(phrases % slots, labels, stage.classes, folds, slots)
    edges = np.diff((labels > 0).astype(np.int8), prepend=0, append=0)
    hints = np.column_stack([ends, edges[:-1] > 0, edges[1:] < 0]).astype(np.float32)
    hints = hints if size.convolutions else hints[:, :0]  # the small networks have no units to spare

    def batch(chosen: Ints) -> Batch:
        windows = Windows(stream, rows[chosen], vectors)
        inputs = windows.features(evidence[chosen], stage.gap_notes)
        return Batch(windows.rows, inputs, windows.words, labels[chosen], hints[chosen])

    steps = max(round(size.passes * len(rows) / (STRETCH * STRETCHES)), MIN_STEPS)
    network = fit_network(table, size, map(batch, _shuffled(len(rows))), steps)
    # Blocks overlap by as much as the convolutions reach.
    margin, scores = 2**size.convolutions - 1, []
    for start in range(0, len(rows), ROWS_AT_ONCE):
        first = max(start - margin, 0)
        block = batch(np.arange(first, min(start + ROWS_AT_ONCE + margin, len(rows))))
        around = neighbours(block.rows, size.convolutions)
        own = network.probabilities(network.hidden(block.inputs, block.words), around)
        scores.append(own[start - first :][:ROWS_AT_ONCE])
    return network, np.concatenate(scores)


def _shuffled(count: int) -> Iterator[Ints]:
    """Batches without end. Each pass cuts the rows into stretches at other places."""
    random = np.random.default_rng(0)
    batches = count // (STRETCH * STRETCHES) + 1
    while True:
        starts = STRETCH * random.permutation(batches * STRETCHES) + random.integers(STRETCH)
        yield from ((starts[:, None] + np.arange(STRETCH)) % count).reshape(batches, -1)
