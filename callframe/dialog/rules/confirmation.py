"""What to do about doubt: the cheapest of five moves, by measured probabilities and stated costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from callframe.dialog.spec import Costs
from callframe.domain.spans import Value
from callframe.slu.semantics.frames import Reading, SlotValue


@dataclass(frozen=True)
class ConfirmationDecision:
    move: str  # accept, mention, confirm, choose or ask_again
    candidates: tuple[SlotValue, ...] = ()  # for choose


def decide(readings: Sequence[Reading], denied: Sequence[SlotValue], costs: Costs) -> ConfirmationDecision:
    best = readings[0]
    doubt = 1 - best.confidence
    rival, candidates = next(_rivals(readings, denied), (0.0, ()))
    expected = {
        "accept": doubt * costs.wrong,
        "mention": costs.mention + doubt * costs.wrong_mentioned,
        "confirm": costs.confirm + doubt * costs.after_denial,
        "ask_again": costs.ask_again,
    }
    if candidates:
        expected["choose"] = costs.choose + max(doubt - rival, 0) * costs.after_denial
    move = min(expected, key=lambda name: expected[name])
    is_unlikely = costs.ask_again < min(expected["accept"], expected["mention"])
    if is_unlikely and any(fill in denied for fill in best.fills):
        move = "ask_again"  # the caller has said no to this, so it is offered again only if it is likely
    return ConfirmationDecision(move, candidates if move == "choose" else ())


def _rivals(
    readings: Sequence[Reading], denied: Sequence[SlotValue]
) -> Iterator[tuple[float, tuple[SlotValue, ...]]]:
    """Readings that differ from the best in the value of one slot, with their probabilities."""
    best = readings[0]
    for other in readings[1:]:
        ours = [fill for fill in best.fills if fill not in other.fills]
        theirs = [fill for fill in other.fills if fill not in best.fills]
        if len(ours) == len(theirs) == 1 and ours[0].slot == theirs[0].slot and theirs[0] not in denied:
            plain = all(not fill.negated and fill.relation == "is" for fill in (*ours, *theirs))
            plain = plain and not _are_alike(ours[0].value, theirs[0].value)
            if plain and [frame.intent for frame in best.frames] == [frame.intent for frame in other.frames]:
                yield other.confidence, (ours[0], theirs[0])


def _are_alike(one: Value, other: Value) -> bool:
    """Sunday the 7th and Sundays are no choice to put to a caller."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(one[field] == other[field] for field in one.keys() & other.keys())
    return bool(one == other)
