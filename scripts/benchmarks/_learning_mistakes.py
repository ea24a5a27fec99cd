"""Wrong labels, of the kinds that people give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from callframe.slu.intents.training import Sample

WRONG_SHARE = 0.05
# A slip of the finger gives any other intent. Habit gives a common one, which looks more likely.
MISTAKES = {"uniform": lambda count: 1, "by_frequency": lambda count: count}


def corrupted(samples: Sequence[Sample], kind: str, rng: Random) -> tuple[list[Sample], set[int]]:
    """The samples with some labels replaced by one other intent, and which those are."""
    counts = Counter(intent for sample in samples for intent in sorted(sample.intents))
    wrong = rng.sample(range(len(samples)), round(WRONG_SHARE * len(samples)))
    labelled = list(samples)
    for index in wrong:
        others = [intent for intent in counts if {intent} != samples[index].intents]
        given = rng.choices(others, [MISTAKES[kind](counts[intent]) for intent in others])
        labelled[index] = replace(samples[index], intents=frozenset(given))
    return labelled, set(wrong)
