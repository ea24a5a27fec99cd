"""The learned parts of confidence, and the second decision unit, which weighs the evidence for a claim."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from callframe.slu.confidence.claims import ConceptClaim
from callframe.slu.confidence.dialog_prior import DialogPrior
from callframe.slu.confidence.features import ConfidenceFeatures
from callframe.slu.confidence.interpretations import InterpretedLattice
from callframe.slu.confidence.trees import Trees
from callframe.slu.confidence.validators import Validators
from callframe.slu.intents.classifier import sigmoid
from callframe.slu.semantics.frames import SlotValue
from callframe.util.model_files import Floats, save_model, saved_model

ENSEMBLE, MODEL = "judges", "confidence"


@dataclass(frozen=True, eq=False)
class Ensemble:
    """An SVM, boosting and a tree. Boosting starts from a logistic model, and gives the probability."""

    linear: Floats  # feature by (SVM, logistic), with the bias as the last row
    boosted: Trees
    tree: Trees

    def predict(self, table: Floats) -> tuple[Floats, Floats]:
        """For each row, the probability that the claim is right, and how many of the three say so."""
        if not len(table):
            return np.zeros(0), np.zeros(0)
        svm, start = (table @ self.linear[:-1] + self.linear[-1]).T
        boosted = start + self.boosted.values(table).sum(axis=1)
        return sigmoid(boosted), np.sum([svm > 0, boosted > 0, self.tree.values(table)[:, 0] > 0.5], axis=0)

    def save(self, folder: Path) -> None:
        arrays = {"linear": self.linear, "boosted": self.boosted.nodes, "tree": self.tree.nodes}
        save_model(folder / ENSEMBLE, {}, arrays)

    @classmethod
    def load(cls, folder: Path) -> "Ensemble":
        with saved_model(folder / ENSEMBLE) as (_, arrays):
            return cls(arrays["linear"], Trees(arrays["boosted"]), Trees(arrays["tree"]))


@dataclass(frozen=True, eq=False)
class ConfidenceModel:
    validators: Validators
    dialog_prior: DialogPrior
    ensemble: Ensemble
    voters: dict[str, list[int]]  # for each tag, the validators that know it well enough to have a say
    proposals: dict[ConceptClaim, str]  # values that the validators may add to a reading, with their kinds
    calibration: Floats  # of whole readings; the bias comes first

    def features(self, lattice: InterpretedLattice) -> ConfidenceFeatures:
        return ConfidenceFeatures(lattice, self.validators, self.dialog_prior, list(self.proposals))

    def proposed_fill(self, claim: ConceptClaim) -> SlotValue:
        return SlotValue(claim.slot, self.proposals[claim], json.loads(claim.value))

    def save(self, folder: Path) -> None:
        for part in (self.validators, self.dialog_prior, self.ensemble):
            part.save(folder)
        proposals = [[claim.slot, claim.value, kind] for claim, kind in self.proposals.items()]
        save_model(
            folder / MODEL, {"voters": self.voters, "proposals": proposals}, {"calibration": self.calibration}
        )

    @classmethod
    def load(cls, folder: Path) -> "ConfidenceModel":
        parts = Validators.load(folder), DialogPrior.load(folder), Ensemble.load(folder)
        with saved_model(folder / MODEL) as (record, arrays):
            proposals = {ConceptClaim(slot, value): kind for slot, value, kind in record["proposals"]}
            return cls(*parts, record["voters"], proposals, arrays["calibration"])
