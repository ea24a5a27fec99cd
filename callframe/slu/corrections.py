"""Which slot a correction is for: "no, Austin" and "not Boston" name a value and leave the slot unsaid."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from callframe.slu.cases import Mention
from callframe.slu.frame_rules import Slot
from callframe.slu.moment import Moment

CORRECTING = {("answer", "no"), ("amend", "correction")}


def corrected(mentions: Sequence[Mention], slots: dict[str, Slot], moment: Moment) -> list[Mention]:
    moved = [_to_slot_of_denied_value(mention, moment) for mention in mentions]
    denied = {
        mention.kind: mention.slot for mention in moved if mention.negated and _slot_holding(mention, moment)
    }
    correcting = any(
        (mention.slot, mention.value) in CORRECTING
        for mention in mentions
        if not isinstance(mention.value, dict)
    )
    return [
        replace(
            mention,
            slot=denied.get(mention.kind)
            or (correcting and _likeliest_slot(mention, moment))
            or mention.slot,
        )
        if mention.guessed and not mention.negated and slots[mention.slot].type != "signal"
        else mention
        for mention in moved
    ]


def _to_slot_of_denied_value(mention: Mention, moment: Moment) -> Mention:
    slot = mention.guessed and mention.negated and _slot_holding(mention, moment)
    return replace(mention, slot=slot) if slot else mention


def _slot_holding(mention: Mention, moment: Moment) -> str | None:
    return next(
        (fill.slot for fill in moment.known if fill.value == mention.value and not fill.negated), None
    )


def _likeliest_slot(mention: Mention, moment: Moment) -> str | None:
    """Of the values just read back, the least sure one, and among equals the one that is most like this."""
    just_said = {said.slot for said in moment.said if said.act in ("mention", "confirm", "select")}
    alike = [fill for fill in reversed(moment.known) if fill.kind == mention.kind and fill.slot in just_said]
    worst = max(
        alike,
        key=lambda fill: (round(1 - fill.confidence, 1), _resemblance(fill.words, mention.words)),
        default=None,
    )
    return worst.slot if worst else None


def _resemblance(one: str, other: str) -> float:
    """Zero unless they are much alike, since any two words share a letter."""
    ratio = SequenceMatcher(None, one, other).ratio()
    return ratio if ratio >= 0.5 else 0.0
