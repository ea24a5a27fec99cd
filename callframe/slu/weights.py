"""Named features as the sparse matrices that linear models take."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

SparseMatrix = Any  # scipy.sparse.csr_array, which only training imports


def number_features(rows: Iterable[Iterable[str]], at_least: int = 1) -> dict[str, int]:
    counts = Counter(feature for row in rows for feature in row)
    kept = sorted(feature for feature, count in counts.items() if count >= at_least)
    return {feature: number for number, feature in enumerate(kept)}


def feature_matrix(rows: Sequence[Collection[str]], numbers: Mapping[str, int]) -> SparseMatrix:
    from scipy.sparse import csr_array

    known = [sorted(numbers[feature] for feature in row if feature in numbers) for row in rows]
    columns = np.fromiter((number for row in known for number in row), np.int32)
    starts = np.cumsum([0, *map(len, known)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), len(numbers)))
