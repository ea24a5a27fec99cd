"""The decision strategy of Raymond et al.: a reading's reliability state, and its correction."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from callframe.slu.confidence.claims import LEFTOVER, ConceptClaim, fill_claim, value_claim
from callframe.slu.confidence.features import ConfidenceFeatures, logit
from callframe.slu.confidence.interpretations import Interpretation
from callframe.slu.confidence.lattice import structured
from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.intents.classifier import sigmoid
from callframe.slu.semantics.frames import ANY, Frame, Reading, SlotValue
from callframe.slu.semantics.slots import CONTACT_TYPES

RELIABLE_FROM = 0.92  # the second unit vouches only for a reading that is this likely
REJECT_BELOW = 0.3
INSERT_ABOVE = 0.4
DENIED_ODDS = 0.02  # what the caller's no does to the odds of hearing that value again
ILL_FORMED_ODDS = 0.2  # of a path that makes no whole value, where one was dictated
MAX_ALTERNATIVES = 4
MIN_DOUBT = 1e-3
NO_PREFERENCE = value_claim("answer", ANY)

Claims = frozenset[ConceptClaim]


class StrategyDecision:
    """One turn's claims, once the two decision units have seen them."""

    def __init__(self, features: ConfidenceFeatures, model: ConfidenceModel) -> None:
        self._features, self._lattice, self._model = features, features.lattice, model
        probabilities, votes = model.ensemble.predict(features.table)
        self._votes = dict(zip(features.claims, votes.tolist(), strict=True))
        bounded = np.clip(probabilities, MIN_DOUBT, 1 - MIN_DOUBT).tolist()
        self.probability = dict(zip(features.claims, bounded, strict=True))
        self.probability |= self._by_form()
        self._contests = self._find_contests()
        self._settle_contests()

    def readings(self) -> list[Reading]:
        """The reading to act on, and then the alternatives."""
        first, *others = (self._reading(item) for item in self.interpretations())
        ceiling = min(first.confidence, 1 - first.confidence)
        others.sort(key=lambda reading: -reading.confidence)
        return [first, *(replace(item, confidence=min(item.confidence, ceiling)) for item in others)]

    def interpretations(self) -> list[Interpretation]:
        ranked = sorted(self._lattice.interpretations, key=lambda item: -self._log_likelihood(item.claims))
        chosen = self._corrected(self._features.views[-1], ranked[0])
        return [chosen, *[item for item in ranked if item.claims != chosen.claims][:MAX_ALTERNATIVES]]

    def reliability(self, item: Interpretation) -> int:
        """1: both units agree with the grammar. 2: only the first does. 3: only the second. 4: neither."""
        return 1 + (not self._is_supported(item)) + 2 * bool(self.disagreements(item.claims))

    def calibration_inputs(self, item: Interpretation) -> list[float]:
        """What the probability of a whole reading is worked out from."""
        likelihood = math.exp(self._log_likelihood(item.claims))
        return [
            logit(likelihood),
            logit(likelihood, 0.05),
            item.posterior,
            min(self.disagreements(item.claims), 3),
            sum(view.claims == item.claims for view in self._features.views),
            LEFTOVER in item.claims,
            not item.claims - {LEFTOVER},
            *self._features.whole_turn,
        ]

    def _reading(self, item: Interpretation) -> Reading:
        frames = tuple(
            replace(
                frame,
                fills=tuple(
                    replace(fill, confidence=self.probability[fill_claim(fill, number)])
                    for fill in frame.fills
                ),
            )
            for number, frame in enumerate(item.frames)
        )
        paths = [self._lattice.paths[path] for path in item.paths]
        return Reading(
            paths[0].text,
            frames,
            item.posterior,
            self._confidence(item),
            self.reliability(item),
            structured(paths),
            self._rejected(item),
        )

    def _confidence(self, item: Interpretation) -> float:
        weights = self._model.calibration
        calibrated = float(sigmoid(np.array([1, *self.calibration_inputs(item)][: len(weights)]) @ weights))
        return min([calibrated, *(self.probability[claim] for claim in item.claims if claim.is_value)])

    def _rejected(self, item: Interpretation) -> tuple[SlotValue, ...]:
        dropped = sorted(claim for claim in self._features.views[0].claims - item.claims if claim.is_value)
        return tuple(
            replace(self._lattice.fills[claim], confidence=self.probability[claim]) for claim in dropped
        )

    # The two units.

    def disagreements(self, claims: Claims) -> int:
        """How many of the first unit's votes go against the tags of these claims."""
        tags = {self._lattice.tag(claim) for claim in claims}
        return sum(
            (self._features.margins[tag][voter] > 0) != (tag in tags)
            for tag, voters in self._model.voters.items()
            for voter in voters
        )

    def _is_supported(self, item: Interpretation) -> bool:
        """All three classifiers accept each claim, and nothing that was left out is in much doubt."""
        taken = all(self._votes[claim] == 3 for claim in item.claims - {LEFTOVER})
        return taken and self._confidence(item) >= RELIABLE_FROM

    def _by_form(self) -> dict[ConceptClaim, float]:
        """No classifier knows a phone number or an address, so its form speaks for one that was asked for."""
        lattice, slot = self._lattice, self._lattice.state.expected
        if slot not in lattice.rules.slots or lattice.rules.slots[slot].type not in CONTACT_TYPES:
            return {}
        shares = {claim: share for claim, share in lattice.flat_posteriors.items() if claim.slot == slot}
        formed = sum(share for claim, share in shares.items() if claim.is_value)
        total = formed + ILL_FORMED_ODDS * max(1 - formed, 0)
        weighed = {
            claim: share * (1 if claim.is_value else ILL_FORMED_ODDS) for claim, share in shares.items()
        }
        return {
            claim: min(max(weight / total, MIN_DOUBT), 1 - MIN_DOUBT) for claim, weight in weighed.items()
        }

    # Values that compete for one slot.

    def _find_contests(self) -> list[list[ConceptClaim]]:
        """A slot's claims exclude each other, unless some path holds two of them.

        "It doesn't matter" is one more value of the slot that was asked for.
        """
        groups, expected = defaultdict(list), self._lattice.state.expected
        for claim in self.probability:
            alone = self._lattice.rules.is_signal(claim.slot) and claim.slot != "answer"
            slot = expected if expected and claim == NO_PREFERENCE else claim.slot
            groups[claim if alone else (slot, claim.frame)].append(claim)
        contests = []
        for group in groups.values():
            together = any(len(item.claims.intersection(group)) > 1 for item in self._lattice.interpretations)
            contests += [[claim] for claim in group] if together else [group]
        return contests

    def _settle_contests(self) -> None:
        """Rivals share one probability, and what a denied value loses goes to the others."""
        denied = {fill_claim(fill).label for fill in self._lattice.state.denied}
        for contest in self._contests:
            weights = {
                claim: self.probability[claim] * (DENIED_ODDS if claim.label in denied else 1)
                for claim in contest
            }
            total = sum(weights.values()) + self._none_of(contest)
            self.probability |= {claim: weight / total for claim, weight in weights.items()}

    def _none_of(self, contest: Iterable[ConceptClaim]) -> float:
        return max(1 - sum(self.probability[claim] for claim in contest), MIN_DOUBT)

    def _log_likelihood(self, claims: Claims) -> float:
        return sum(
            math.log(
                next((self.probability[claim] for claim in contest if claim in claims), 0)
                or self._none_of(contest)
            )
            for contest in self._contests
        )

    # Correction.

    def _corrected(self, first: Interpretation, likeliest: Interpretation) -> Interpretation:
        """Where the second unit vouches for the reading, it stands. Else another path may take its place.

        If the first unit agrees with the tags, values are only swapped or rejected; otherwise added too.
        """
        reliability = self.reliability(first)
        if reliability in (1, 3):
            return first
        tags = {self._lattice.tag(claim) for claim in first.claims | likeliest.claims}
        winners = self._winners(likeliest)
        values = {claim for claim in winners if reliability == 4 or self._lattice.tag(claim) in tags}
        claims = frozenset(claim for claim in likeliest.claims if not claim.is_value) | values
        if same := next((item for item in self._lattice.interpretations if item.claims == claims), None):
            return same
        frames = enumerate(likeliest.frames or [Frame(None)])
        return Interpretation(
            claims, tuple(self._edited(*pair, values) for pair in frames), likeliest.paths, 0.0
        )

    def _winners(self, base: Interpretation) -> Iterator[ConceptClaim]:
        """The values to keep or add: each slot's likeliest, unless no value at all is likelier."""
        for contest in self._contests:
            best = max(contest, key=self.probability.__getitem__)
            bar = min(REJECT_BELOW if best in base.claims else INSERT_ABOVE, self._none_of(contest))
            taken = any(not claim.is_value for claim in base.claims.intersection(contest))
            if best.is_value and not taken and self.probability[best] >= bar and self._fits(best, base):
                yield best

    def _fits(self, claim: ConceptClaim, base: Interpretation) -> bool:
        """A value from elsewhere needs a slot in this frame, and words that no other slot has."""
        intents = [frame.intent or self._lattice.task for frame in base.frames or [Frame(None)]]
        if claim in base.claims or claim.frame >= len(intents):
            return claim in base.claims
        lattice = self._lattice
        words = set(lattice.fills[claim].words.split()) if claim in lattice.fills else set()
        kept = (other for other in base.claims if other.is_value and self.probability[other] >= REJECT_BELOW)
        taken = any(
            other.slot != claim.slot and words & set(lattice.fills[other].words.split()) for other in kept
        )
        return not taken and any(
            case.slot == claim.slot for case in lattice.rules.cases[intents[claim.frame]]
        )

    def _edited(self, number: int, frame: Frame, values: set[ConceptClaim]) -> Frame:
        """A value that the recogniser was sure of is never dropped in silence: its words are left over."""
        own = {fill_claim(fill, number): fill for fill in frame.fills}
        added = sorted(claim for claim in values - own.keys() if claim.frame == number)
        fills = [fill for claim, fill in own.items() if claim in values]
        fills += [self._lattice.fills.get(claim) or self._model.proposed_fill(claim) for claim in added]
        rejected = {claim: fill for claim, fill in own.items() if claim not in values}
        unanswered = (
            fill.words
            for claim, fill in rejected.items()
            if self._lattice.posteriors[claim] > 0.5
            and not self._lattice.rules.is_signal(claim.slot)
            and all(other.slot != claim.slot for other in fills)
        )
        notes = [
            *(f"{claim.slot}: rejected" for claim in rejected),
            *(f"{claim.slot}: corrected" for claim in added),
        ]
        return replace(
            frame, fills=tuple(fills), leftovers=(*frame.leftovers, *unanswered), trace=(*frame.trace, *notes)
        )
