"""One turn as the grammar reads it: the lattice's paths, gathered by what they claim."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from propcache.api import cached_property

from callframe.nbest import Hypothesis
from callframe.slu.confidence.claims import INTENT, ConceptClaim, claims_of, fill_claim
from callframe.slu.confidence.lattice import Lattice
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import Beliefs, DialogState
from callframe.slu.semantics.frames import Frame, SlotValue

MAX_PARSES = 16
MAX_PARSED_WORDS = 700
NEGLIGIBLE = 1e-5
OTHER = "other"  # the intent of a request for something else
CLASSIFIED_PATHS = 3
FLATTENING_POWER = 0.4  # recognisers are surer than they should be
FORGOTTEN_BELOW = 0.01


@dataclass(frozen=True)
class Interpretation:
    claims: frozenset[ConceptClaim]
    frames: tuple[Frame, ...]  # of its likeliest path
    paths: list[int]
    posterior: float


class InterpretedLattice(Lattice):
    def __init__(self, parser: Parser, hypotheses: Sequence[Hypothesis], state: DialogState) -> None:
        self.state, self.rules = state, parser.rules
        self.task = parser.rules.task(state)
        super().__init__(hypotheses, parser.lexicon, parser.words)
        self.interpretations = self._interpret(parser)  # likeliest first
        paths = self.paths[:CLASSIFIED_PATHS]
        others = (path.posterior * parser.models.intents.scores(path.tokens).get(OTHER, 0) for path in paths)
        self.out_of_domain = sum(others) / sum(path.posterior for path in paths)

    @cached_property
    def holders(self) -> dict[ConceptClaim, list[int]]:
        """The paths that make each claim, best first."""
        found: dict[ConceptClaim, list[int]] = defaultdict(list)
        for interpretation in self.interpretations:
            for claim in interpretation.claims:
                found[claim] += interpretation.paths
        return {claim: sorted(found[claim]) for claim in sorted(found)}

    @cached_property
    def fills(self) -> dict[ConceptClaim, SlotValue]:
        return {
            fill_claim(fill, number): fill
            for interpretation in reversed(self.interpretations)
            for number, frame in enumerate(interpretation.frames)
            for fill in frame.fills
        }

    @cached_property
    def posteriors(self) -> dict[ConceptClaim, float]:
        return self.shares([path.posterior for path in self.paths])

    @cached_property
    def flat_posteriors(self) -> dict[ConceptClaim, float]:
        return self.shares(self.flattened(FLATTENING_POWER))

    def shares(self, weights: Sequence[float]) -> dict[ConceptClaim, float]:
        """Each claim's share of these weights, among the paths that were parsed."""
        total = sum(weights[path] for item in self.interpretations for path in item.paths)
        return {claim: sum(weights[path] for path in paths) / total for claim, paths in self.holders.items()}

    def tag(self, claim: ConceptClaim) -> str:
        """The claim without its value, unless the value is all that it means."""
        return claim.label if claim.slot == INTENT or self.rules.is_signal(claim.slot) else claim.slot

    def beliefs(self) -> Beliefs:
        """What was heard for a slot takes the place of older evidence, as far as it is likely."""
        heard: dict[str, dict[str, float]] = defaultdict(dict)
        for claim, share in self.flat_posteriors.items():
            if claim.is_value:
                heard[claim.slot][claim.value] = share
        beliefs = dict(self.state.beliefs)
        for slot, new in heard.items():
            old, kept = beliefs.get(slot, {}), max(1 - sum(new.values()), 0)
            merged = {value: new.get(value, 0) + kept * old.get(value, 0) for value in {**old, **new}}
            beliefs[slot] = {value: share for value, share in merged.items() if share >= FORGOTTEN_BELOW}
        return beliefs

    def _interpret(self, parser: Parser) -> list[Interpretation]:
        """Paths with the same concepts and values are parsed once, unless every word counts."""
        paths = self.paths
        expected = self.rules.slots.get(self.state.expected or "")
        dictated = expected is not None and expected.is_dictated
        alike = defaultdict(list)
        for number, path in enumerate(paths):
            alike[path.words if dictated else path.meaning].append(number)
        frames_of: dict[frozenset[ConceptClaim], tuple[Frame, ...]] = {}
        members: dict[frozenset[ConceptClaim], list[int]] = defaultdict(list)
        most = min(MAX_PARSES, 1 + MAX_PARSED_WORDS // (1 + len(paths[0].words)))
        likely = [numbers for numbers in alike.values() if paths[numbers[0]].posterior > NEGLIGIBLE]
        for numbers in likely[:most]:
            path = paths[numbers[0]]
            frames = parser.parse(path.words, self.state, path.text).frames
            claims = claims_of(frames, self.task)
            frames_of.setdefault(claims, frames)
            members[claims] += numbers
        found = (
            Interpretation(claims, frames_of[claims], sorted(own), sum(paths[path].posterior for path in own))
            for claims, own in members.items()
        )
        return sorted(found, key=lambda interpretation: -interpretation.posterior)
