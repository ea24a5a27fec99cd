"""All that speaks for or against each claim of a turn. No feature depends on a recogniser's own scale."""

import json
import math
from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np
from propcache.api import cached_property

from callframe.slu.confidence.claims import INTENT, LEFTOVER, PROBLEM, ConceptClaim, value_claim
from callframe.slu.confidence.dialog_prior import DialogPrior
from callframe.slu.confidence.interpretations import FLATTENING_POWER, InterpretedLattice
from callframe.slu.confidence.validators import Validators, lattice_ngrams
from callframe.slu.semantics.frames import ANY
from callframe.util.model_files import Floats

PROPOSED_ABOVE = -0.8  # the SVM margin at which a value that no path holds is weighed too
_NO_OPINION = (0.0, 0.0, 0.0)
_SAID_ACTS = ("confirm", "select", "mention", "no_match")


def logit(probability: float, floor: float = 1e-3) -> float:
    return math.log((max(probability, 0) + floor) / (max(1 - probability, 0) + floor))


class ConfidenceFeatures:
    def __init__(
        self,
        lattice: InterpretedLattice,
        validators: Validators,
        dialog_prior: DialogPrior,
        proposals: Sequence[ConceptClaim],
    ) -> None:
        """`proposals` are the claims that the classifiers may bring in by themselves."""
        self.lattice, self._dialog_prior = lattice, dialog_prior
        self.views = dialog_prior.views(lattice)
        margins = validators.margins(lattice_ngrams(lattice)).tolist()
        self.margins: Mapping[str, Sequence[float]] = dict(zip(validators.labels, margins, strict=True))
        proposed = (claim for claim in proposals if self.margins.get(claim.label, [-1])[0] > PROPOSED_ABOVE)
        self.claims = list(dict.fromkeys([*lattice.holders, *proposed]))
        self._by_rank = lattice.shares([1 / (1 + rank) for rank in range(len(lattice.paths))])
        self._flat = lattice.flattened(FLATTENING_POWER)

    @cached_property
    def table(self) -> Floats:
        """A row for each claim."""
        rows = [
            self._acoustic(claim)
            + self._linguistic(claim)
            + self._semantic(claim)
            + self._dialog(claim)
            + self.whole_turn
            for claim in self.claims
        ]
        return np.array(rows, np.float32)

    @cached_property
    def whole_turn(self) -> list[float]:
        lattice, paths = self.lattice, self.lattice.paths
        unknown = (weight for path, weight in zip(paths, self._flat, strict=True) if path.unknown_words)
        return [
            -sum(weight * math.log(weight) for weight in self._flat),
            paths[0].posterior,
            lattice.interpretations[0].posterior,
            fmean(lattice.word_posteriors(0) or [0]),
            math.log1p(len(paths[0].words)),
            fmean(self._dialog_prior.familiar(paths[0].tokens)),
            lattice.out_of_domain,
            sum(unknown),
            lattice.flat_posteriors.get(LEFTOVER, 0),
            sum(weight for path, weight in zip(paths, self._flat, strict=True) if not path.words),
        ]

    def _acoustic(self, claim: ConceptClaim) -> list[float]:
        """With the claim's rank, and the views that hold it."""
        lattice = self.lattice
        holders = lattice.holders.get(claim, [])
        posterior, flat = lattice.posteriors.get(claim, 0), lattice.flat_posteriors.get(claim, 0)
        words = lattice.word_posteriors(holders[0]) if holders else []
        return [
            logit(posterior),
            logit(flat),
            flat,
            self._by_rank.get(claim, 0),
            min((words[place] for place in self._support(claim)), default=posterior),
            1 / (1 + holders[0]) if holders else 0,
            not holders,
            *(claim in view.claims for view in self.views),
        ]

    def _linguistic(self, claim: ConceptClaim) -> list[float]:
        holders, support = self.lattice.holders.get(claim, [0]), self._support(claim)
        paths = self.lattice.paths
        tokens = paths[holders[0]].tokens
        familiar = self._dialog_prior.familiar(tokens)
        own = [number for number, token in enumerate(tokens) if token.start in support]
        held = set(holders)
        against = (
            weight
            for number, weight in enumerate(self._flat)
            if number not in held and paths[number].unknown_words > paths[holders[0]].unknown_words
        )
        return [
            fmean(familiar),
            fmean(familiar[own[0] : own[-1] + 3] if own else familiar),
            math.log1p(sum(len(paths[holders[0]].words[place]) for place in support)),
            sum(against) ** 0.5,
        ]

    def _semantic(self, claim: ConceptClaim) -> list[float]:
        lattice = self.lattice
        rivals = [other for other in self.claims if other.slot == claim.slot and other != claim]
        shares = [lattice.flat_posteriors.get(rival, 0) for rival in rivals]
        tag = self.margins.get(lattice.tag(claim))
        own = self.margins.get(claim.label)
        signal = lattice.rules.is_signal(claim.slot)
        return [
            *(tag or _NO_OPINION),
            *(own or _NO_OPINION),
            tag is None,
            own is None,
            max(shares, default=0) * (not signal),
            min(sum(shares), 1) * (not signal),
            max((self.margins.get(rival.label, [-1])[0] for rival in rivals), default=-1),
            lattice.flat_posteriors.get(claim._replace(value=PROBLEM), 0) ** 0.5 * claim.is_value,
            signal,
            claim.slot == INTENT,
            claim == LEFTOVER,
            claim.value == PROBLEM,
            claim.value == json.dumps(ANY),
        ]

    def _dialog(self, claim: ConceptClaim) -> list[float]:
        state, tag = self.lattice.state, self.lattice.tag(claim)
        said = [
            (item.act, value_claim(claim.slot, item.value))
            for item in state.system_acts
            if item.slot == claim.slot
        ]
        beliefs, signal = state.beliefs.get(claim.slot, {}), self.lattice.rules.is_signal(claim.slot)
        return [
            state.expected == claim.slot,
            state.expected not in (None, claim.slot),
            self._dialog_prior.lift(tag, state),
            math.log(self._dialog_prior.share(tag)),
            math.log(self._dialog_prior.share(claim.label)),
            self._dialog_prior.trust(claim.label),
            *((act, claim) in said for act in _SAID_ACTS),
            any(act == "no_match" and other != claim for act, other in said),
            any(act != "no_match" and act != "request" and other != claim for act, other in said),
            beliefs.get(claim.value, 0) ** 0.5 * (not signal),
            beliefs.get(claim.value, 0) * signal,
            max((share for value, share in beliefs.items() if value != claim.value), default=0),
        ]

    def _support(self, claim: ConceptClaim) -> list[int]:
        """The places of the claim's words on the best path that holds it."""
        if claim not in self.lattice.fills:
            return []
        own = self.lattice.fills[claim].words.split()
        words = self.lattice.paths[self.lattice.holders[claim][0]].words
        return [place for place, word in enumerate(words) if word in own]
