"""How a learned model is kept on disk: JSON and plain arrays, never code."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from callframe.errors import CallframeError

Floats = NDArray[np.floating[Any]]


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
