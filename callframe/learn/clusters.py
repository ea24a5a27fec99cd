"""Groups rejected sentences by their words, to show what callers want that the line has no intent for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Token
from callframe.learn.data.pool import MAX_CANDIDATES, Candidate, candidates
from callframe.slu.intents.rules import read_rules
from callframe.slu.intents.training import tokens_of
from callframe.slu.weights import SparseMatrix, feature_matrix, number_features
from callframe.util.model_files import Floats

MAX_LINKED = 2000  # linking is quadratic, so further sentences only join the groups that these make
MIN_SIMILARITY = 0.2  # the mean cosine between two groups that become one
STEM_LETTERS = 5  # a stemmer that knows no language
EXAMPLES = 4000
COMMON_SHARE, UNSEEN_SHARE = 0.05, 0.002  # of the domain's examples, that have a word
UNSHARED_WEIGHT = 2.0  # as if each sentence had a word of its own, so weak words alone join nothing
KEYWORDS = 3
KEYWORD_SHARE = 0.4  # of the weight of a group's first keyword, that a further one needs


@dataclass(frozen=True)
class Cluster:
    keywords: tuple[str, ...]  # the most telling first
    members: tuple[int, ...]  # indexes into the texts, the most typical first


def cluster_rejected(lexicon: Lexicon, texts: Sequence[str]) -> list[Cluster]:
    """The largest first. A sentence like no other, or with no word but entities, is in none."""
    found = [
        candidate for candidate in candidates(lexicon, texts, MAX_CANDIDATES) if _stems(candidate.tokens)
    ]
    if not found:
        return []
    rows = [_stems(candidate.tokens) for candidate in found]
    stems = number_features(rows)
    vectors = _vectors(lexicon, feature_matrix(rows, stems), list(stems))
    clusters = [
        _described([found[place] for place in group], vectors[group], stems)
        for group in _groups(vectors)
        if sum(len(found[place].places) for place in group) > 1
    ]
    return sorted(clusters, key=lambda cluster: (-len(cluster.members), cluster.keywords))


def _words(tokens: Sequence[Token]) -> list[str]:
    """Without the entities, which say little of what is wanted."""
    return [token.text for token in tokens if token.words == (token.text,)]


def _stems(tokens: Sequence[Token]) -> set[str]:
    return {word[:STEM_LETTERS] for word in _words(tokens)}


def _vectors(lexicon: Lexicon, present: SparseMatrix, stems: Sequence[str]) -> SparseMatrix:
    """With no list of stop words: a word counts if it is long, recurs here and is rare in what is served."""
    unserved = read_rules(lexicon.folder).no_task[0]
    served = [example.text for example in lexicon.examples(EXAMPLES) if example.intent != unserved]
    counts = Counter(stem for text in served for stem in _stems(tokens_of(lexicon, text)))
    shares = np.array([counts[stem] for stem in stems]) / max(len(served), 1)
    weights = np.log1p(COMMON_SHARE / (shares + UNSEEN_SHARE)) * np.sqrt(np.log1p(present.sum(axis=0)))
    weights *= np.array([len(stem) for stem in stems]) / STEM_LETTERS
    lengths = np.sqrt(present @ weights**2 + UNSHARED_WEIGHT**2)
    return present.multiply(weights).multiply(1 / lengths[:, None]).tocsr()


def _groups(vectors: SparseMatrix) -> list[list[int]]:
    """Average linkage."""
    from scipy.sparse import csr_array
    from sklearn.cluster import AgglomerativeClustering

    linked, rest = vectors[:MAX_LINKED], vectors[MAX_LINKED:]
    if linked.shape[0] == 1:
        return [[0]]
    linkage = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - MIN_SIMILARITY
    )
    numbers = linkage.fit_predict(np.clip(1 - (linked @ linked.T).toarray(), 0, 1))
    groups: list[list[int]] = [
        np.flatnonzero(numbers == number).tolist() for number in range(numbers.max() + 1)
    ]
    centres = csr_array((1 / np.bincount(numbers)[numbers], (numbers, np.arange(len(numbers))))) @ linked
    for start in range(0, rest.shape[0], MAX_LINKED):
        similarity = (rest[start : start + MAX_LINKED] @ centres.T).toarray()
        for place in np.flatnonzero(similarity.max(axis=1) > MIN_SIMILARITY).tolist():
            groups[similarity[place].argmax()].append(MAX_LINKED + start + place)
    return groups


def _described(group: Sequence[Candidate], vectors: SparseMatrix, stems: dict[str, int]) -> Cluster:
    centre: Floats = vectors.sum(axis=0)
    spellings: dict[str, str] = {}
    for word, _ in Counter(word for candidate in group for word in _words(candidate.tokens)).most_common():
        spellings.setdefault(word[:STEM_LETTERS], word)
    weights = {word: centre[stems[stem]] for stem, word in spellings.items()}
    keywords = sorted(weights, key=lambda word: -weights[word])[:KEYWORDS]
    typical = np.argsort(-(vectors @ centre), kind="stable")
    return Cluster(
        tuple(word for word in keywords if weights[word] >= KEYWORD_SHARE * weights[keywords[0]]),
        tuple(index for place in typical for index in group[place].places),
    )
