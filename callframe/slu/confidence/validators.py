"""The first decision unit: an SVM, boosting and trees say which concepts a turn holds, with no grammar."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from callframe.slu.confidence.interpretations import FLATTENING_POWER, InterpretedLattice
from callframe.slu.confidence.trees import Trees
from callframe.slu.intents.prior import END, START
from callframe.util.model_files import Floats, save_model, saved_model

STEM = "validators"
PRESENT_ABOVE = 0.3  # boosting asks only whether an n-gram is there
MAX_PATHS = 20
BELIEF_WEIGHT = 0.25


def lattice_ngrams(lattice: InterpretedLattice) -> dict[str, float]:
    """The posterior of each n-gram, with entities both as classes and as words, and the dialog so far."""
    found: dict[str, float] = defaultdict(float)
    state = lattice.state
    for path, weight in zip(lattice.paths[:MAX_PATHS], lattice.flattened(FLATTENING_POWER), strict=False):
        tokens = [START, *(token.text for token in path.tokens), END]
        grams = {*tokens[1:-1], *path.words, *map(" ".join, pairwise(tokens))}
        if state.expected:
            grams.update(f"{token} for {state.expected}" for token in tokens[1:-1])
        for gram in grams:
            found[gram] += weight
    # A name that is also a cue, as Delta is a letter, has no class among the tokens.
    for claim, fill in lattice.fills.items():
        if isinstance(fill.value, str) and claim.is_value and not lattice.rules.is_signal(claim.slot):
            for gram in (f"${fill.kind}", *[f"${fill.kind} for {state.expected}"] * bool(state.expected)):
                found[gram] = found[gram] or lattice.flat_posteriors.get(claim, 0)
    for item in state.system_acts:
        found[f"said:{item.act}:{item.slot}"] = 1.0
    for slot, shares in state.beliefs.items():
        found[f"believed:{slot}"] = BELIEF_WEIGHT * min(sum(shares.values()), 1)
    found[f"expected:{state.expected}"] = 1.0
    return {gram: weight**0.5 for gram, weight in found.items()}


@dataclass(frozen=True, eq=False)
class Validators:
    labels: list[str]  # tags, and values that real callers said often
    features: dict[str, int]
    svm: Floats  # feature by label, with the bias as the last row
    boosting: Floats
    trees: Trees

    def margins(self, ngrams: dict[str, float]) -> Floats:
        """Label by classifier. Above zero says that the turn holds it."""
        vector = np.zeros(len(self.features) + 1, np.float32)
        vector[-1] = 1
        for gram, weight in ngrams.items():
            if gram in self.features:
                vector[self.features[gram]] = weight
        rows = np.flatnonzero(vector)
        return np.column_stack(
            [
                vector[rows] @ self.svm[rows],
                (vector[rows] ** 2 > PRESENT_ABOVE) @ self.boosting[rows],
                2 * self.trees.values(vector[None])[0] - 1,
            ]
        )

    def save(self, folder: Path) -> None:
        arrays = {"svm": self.svm, "boosting": self.boosting, "trees": self.trees.nodes}
        save_model(folder / STEM, {"labels": self.labels, "features": list(self.features)}, arrays)

    @classmethod
    def load(cls, folder: Path) -> "Validators":
        with saved_model(folder / STEM) as (record, arrays):
            features = {feature: number for number, feature in enumerate(record["features"])}
            shape = len(features) + 1, len(record["labels"])
            svm, boosting = (arrays[name].reshape(shape) for name in ("svm", "boosting"))
            return cls(record["labels"], features, svm, boosting, Trees(arrays["trees"]))
