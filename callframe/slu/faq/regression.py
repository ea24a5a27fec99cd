"""How much of a text each entry explains that no other does, by kernel regression on the nearest wordings.

The cosine with an entry's mean is high for any text on its subject. Here entries compete for what they share.
"""

from collections.abc import Sequence

import numpy as np

from callframe.slu.encoder import Vectors

NEAREST = 80  # wordings; the rest add little, and this keeps the work the same for any size of sheet
SHARPNESS, RIDGE = 3.0, 0.1


class LocalRegression:
    def __init__(self, groups: Sequence[Vectors]) -> None:
        """A group holds the unit vectors of one entry."""
        self._vectors = np.concatenate(groups)
        self._entry = np.repeat(np.arange(len(groups)), [len(group) for group in groups])

    def shares(self, vector: Vectors) -> Vectors:
        """For each entry: about 1 for one of its own wordings, and about 0 for a text that is not its."""
        cosines = self._vectors @ vector
        nearest = np.argsort(-cosines)[:NEAREST]
        vectors = self._vectors[nearest]
        similarity = _kernel(vectors @ vectors.T) + RIDGE * np.eye(len(nearest))
        weights = np.linalg.solve(similarity, _kernel(cosines[nearest]))
        return np.bincount(self._entry[nearest], weights, self._entry[-1] + 1).astype(np.float32)


def _kernel(cosines: Vectors) -> Vectors:
    """Zero for texts that have nothing in common."""
    similarity: Vectors = np.exp(SHARPNESS * (cosines - 1)) - np.exp(-SHARPNESS)
    return similarity
