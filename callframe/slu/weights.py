"""A linear model over named features, and how it is kept on disk: JSON and plain arrays, never code."""

import json
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from callframe.errors import CallframeError

Floats = NDArray[np.floating[Any]]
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


def save_model(stem: Path, record: Mapping[str, Any], arrays: Mapping[str, Floats]) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(".json").write_text(json.dumps(record), encoding="utf-8")
    np.savez(stem.with_suffix(".npz"), allow_pickle=False, **arrays)


@contextmanager
def saved_model(stem: Path) -> Iterator[tuple[dict[str, Any], Mapping[str, Floats]]]:
    """The record and the arrays. Whatever shows them to be damaged inside the block becomes one line."""
    try:
        with stem.with_suffix(".npz").open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            yield json.loads(stem.with_suffix(".json").read_bytes()), arrays
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise CallframeError(f"the model {stem} is damaged ({error}); train it again") from error
