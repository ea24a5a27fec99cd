"""The decision unit for a turn that two recognisers heard: do both vouch for what the reading claims?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from callframe.nbest import Hypothesis
from callframe.slu.confidence.claims import LEFTOVER, ConceptClaim, claims_of
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import Reading

AGREED_ODDS = 8  # what agreement does to the odds; two recognisers can still make the same mistake
DISPUTED = 0.7  # at most, which is confirmed
HEARD_WHOLE = 0.5  # at least, for what one of them heard in full: a read-back costs less than asking again


def judged(
    readings: Sequence[Reading], hypotheses: Sequence[Hypothesis], parser: Parser, state: DialogState
) -> list[Reading]:
    """As they were, unless the hypotheses say who heard them."""
    best, *others = readings
    witnesses, task = defaultdict[frozenset[ConceptClaim], set[str]](set), parser.rules.task(state)
    for one in hypotheses:
        if one.heard_by:
            frames = parser.parse(parser.words(one.text), state, one.text).frames
            witnesses[claims_of(frames, task)].update(one.heard_by)
    if not witnesses:
        return list(readings)
    claims = claims_of(best.frames, task)
    is_whole = bool(claims) and LEFTOVER not in claims
    of_values = witnesses[claims | {LEFTOVER}] | witnesses[claims - {LEFTOVER}]
    if is_whole and len(witnesses[claims]) > 1:
        before = max(best.confidence, HEARD_WHOLE)
        confidence = AGREED_ODDS * before / (AGREED_ODDS * before + 1 - before)
        best = replace(best, confidence=confidence, reliability=1)
    elif len(of_values) < 2:
        least = HEARD_WHOLE if is_whole and of_values else 0
        confidence = min(max(best.confidence, least), DISPUTED)
        best = replace(best, confidence=confidence, reliability=max(best.reliability, 2))
    ceiling = min(best.confidence, 1 - best.confidence)
    return [best, *(replace(one, confidence=min(one.confidence, ceiling)) for one in others)]
