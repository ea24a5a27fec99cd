"""What callers usually say, and the four views of a turn that come from using more and more of it.

The views are those of Damnati, Béchet and De Mori: the best path alone, the lattice, the lattice with what is
plausible, and that with what the line has just asked.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from callframe.domain.spans import Token
from callframe.slu.confidence.claims import LEFTOVER
from callframe.slu.confidence.interpretations import Interpretation, InterpretedLattice
from callframe.slu.intents.prior import END, START
from callframe.slu.semantics.dialog_state import DialogState
from callframe.util.model_files import save_model, saved_model

STEM = "habits"  # its files in a trained folder
EVERY_PROMPT = "*"
TURNS = "#turns"
PRIOR_TURNS = 10  # how many turns after a prompt it takes to outweigh the counts over all prompts
PRIOR_COUNT = 3
STRANGE_TRIGRAM_COST = 0.3


def trigrams(tokens: Sequence[Token]) -> list[str]:
    """The one that ends at each token, and then the one that ends the sentence."""
    padded = [START, START, *(token.text for token in tokens), END]
    return [" ".join(padded[start : start + 3]) for start in range(len(tokens) + 1)]


def prompt_of(state: DialogState) -> str:
    acts = {item.act for item in state.system_acts} & {"confirm", "select", "offer", "no_match"}
    return " ".join([*sorted(acts), state.expected or ""])


@dataclass(frozen=True, eq=False)
class DialogPrior:
    trigrams: frozenset[str]
    counts: dict[str, dict[str, int]]  # for each prompt, the turns after it that held each label

    heard: dict[str, list[float]]  # for each value, how often it was heard, and how often rightly

    def familiar(self, tokens: Sequence[Token]) -> list[bool]:
        return [trigram in self.trigrams for trigram in trigrams(tokens)]

    def share(self, label: str) -> float:
        counts = self.counts[EVERY_PROMPT]
        return (counts.get(label, 0) + 1) / (counts[TURNS] + 2)

    def lift(self, label: str, state: DialogState) -> float:
        """The log of how much likelier the label is after this prompt than in general."""
        counts, share = self.counts.get(prompt_of(state), {}), self.share(label)
        return math.log(
            (counts.get(label, 0) + 1 + PRIOR_TURNS * share)
            / (1 + (counts.get(TURNS, 0) + PRIOR_TURNS) * share)
        )

    def trust(self, label: str) -> float:
        """The log of how much more often callers said this value than it was heard."""
        heard, said = self.heard.get(label, (0, 0))
        return math.log((said + PRIOR_COUNT) / (heard + PRIOR_COUNT))

    def views(self, lattice: InterpretedLattice) -> list[Interpretation]:
        def plausibility(item: Interpretation) -> float:
            strange = self.familiar(lattice.paths[item.paths[0]].tokens).count(False)
            return math.log(item.posterior) - STRANGE_TRIGRAM_COST * strange

        def fit(item: Interpretation) -> float:
            return plausibility(item) + sum(
                self.lift(lattice.tag(claim), lattice.state) for claim in item.claims
            )

        every = lattice.interpretations
        return [
            next(item for item in every if item.paths[0] == 0),
            next((item for item in every if item.claims - {LEFTOVER}), every[0]),
            max(every, key=plausibility),
            max(every, key=fit),
        ]

    def save(self, folder: Path) -> None:
        save_model(
            folder / STEM, {"trigrams": sorted(self.trigrams), "counts": self.counts, "heard": self.heard}, {}
        )

    @classmethod
    def load(cls, folder: Path) -> "DialogPrior":
        with saved_model(folder / STEM) as (record, _):
            return cls(frozenset(record["trigrams"]), record["counts"], record["heard"])
