"""Words that lean on earlier ones: "no, Austin" leaves the slot unsaid, and "from there" the value."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from difflib import SequenceMatcher

from callframe.slu.frames import ANY, UNKNOWN
from callframe.slu.mentions import Mention
from callframe.slu.moment import Moment
from callframe.slu.slots import Slot

NO = ("answer", "no")
CORRECTING = {NO, ("amend", "correction")}


def corrected(mentions: Sequence[Mention], slots: dict[str, Slot], moment: Moment) -> list[Mention]:
    mentions = [_with_earlier_value(_as_day(mention, slots), slots, moment) for mention in mentions]
    mentions = [_after_a_no(mention, mentions, slots[mention.slot], moment) for mention in mentions]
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


def _as_day(mention: Mention, slots: dict[str, Slot]) -> Mention:
    """A whole number in a date slot, as "the second" gives, is a day of the month."""
    is_day = slots[mention.slot].type == "date" and isinstance(mention.value, int)
    return replace(mention, value={"day": mention.value}) if is_day else mention


def _with_earlier_value(mention: Mention, slots: dict[str, Slot], moment: Moment) -> Mention:
    """A case's constant `@slot` is that slot's value so far. "The day after" counts from the known date."""
    known = [fill for fill in moment.known if not fill.negated and fill.value != ANY]
    if isinstance(mention.value, str) and mention.value.startswith("@") and mention.value[1:] in slots:
        held = next((fill for fill in known if fill.slot == mention.value[1:]), None)
        return replace(mention, kind=held.kind, value=held.value) if held else replace(mention, kind=UNKNOWN)
    if (
        isinstance(mention.value, dict)
        and mention.value.keys() == {"shift"}
        and not slots[mention.slot].after
    ):
        days = [fill for fill in known if fill.kind == "date"]
        if len(days) == 1 and days[0].slot == mention.slot and "date" in days[0].value:
            ahead = (date.fromisoformat(days[0].value["date"]) - moment.today).days
            return replace(mention, value=mention.value | {"days": ahead})
    return mention


def _after_a_no(mention: Mention, mentions: Sequence[Mention], slot: Slot, moment: Moment) -> Mention:
    """ "No evening flights" excludes them, unless it puts right another time of day."""
    held = [fill.words for fill in moment.known if fill.slot == mention.slot and not fill.negated]
    if slot.type != "time" or not held or any(mention.words in words for words in held):
        return mention
    answers = (other for other in mentions if (other.slot, other.value) == NO)
    said_no = any(other.position == mention.position - 1 for other in answers)
    return replace(mention, negated=False) if said_no else mention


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
