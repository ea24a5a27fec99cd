"""Words that lean on earlier ones: "no, Austin" leaves the slot unsaid, and "from there" the value."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from callframe.slu.amounts import ADDED
from callframe.slu.columns.spec import ASKED
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import ANY, UNKNOWN, SlotValue
from callframe.slu.semantics.mentions import Mention
from callframe.slu.semantics.slots import Slot

NO = ("answer", "no")
REMOVE = "removal"  # a signal, with one of these values
AFTER, BEFORE = "after", "before"  # where the value that it takes out stands
OPEN, SWAP = "open", "swap"  # the next value's slot is left open; that value gives way to the one after it
ADDING = "adding"  # a signal: the turn's number of people comes on top of those so far
GIVING_UP = [("goal", "cancel"), ("command", "never_mind")]
MAX_WORDS_TO_REMOVED = 4  # concepts, as in "drop the flights on Delta"
CORRECTING = {NO, ("amend", "correction")}


def corrected(mentions: Sequence[Mention], slots: dict[str, Slot], state: DialogState) -> list[Mention]:
    mentions = [_with_earlier_value(_as_day(mention, slots), slots, state) for mention in mentions]
    mentions = _with_no_settled(mentions, state)
    for step in (_with_removals, _with_repairs, _as_row, _with_additions):
        mentions = step(mentions, slots, state)
    moved = [_to_slot_of_denied_value(mention, state) for mention in mentions]
    denied = {
        mention.kind: mention.slot for mention in moved if mention.negated and _slot_holding(mention, state)
    }
    correcting = any(
        (mention.slot, mention.value) in CORRECTING
        for mention in mentions
        if not isinstance(mention.value, dict)
    )
    for place, mention in enumerate(moved):
        if mention.guessed and not mention.negated and not slots[mention.slot].is_signal:
            slot = denied.get(mention.kind) or (correcting and _likeliest_slot(mention, state))
            moved[place] = replace(mention, slot=slot or mention.slot)
    return moved


def _as_day(mention: Mention, slots: dict[str, Slot]) -> Mention:
    """A whole number in a date slot, as "the second" gives, is a day of the month."""
    is_day = slots[mention.slot].type == "date" and isinstance(mention.value, int)
    return replace(mention, value={"day": mention.value}) if is_day else mention


def _with_earlier_value(mention: Mention, slots: dict[str, Slot], state: DialogState) -> Mention:
    """A case's constant `@slot` is that slot's value so far."""
    known = [fill for fill in state.known if not fill.negated and fill.value != ANY]
    if isinstance(mention.value, str) and mention.value.startswith("@") and mention.value[1:] in slots:
        held = next((fill for fill in known if fill.slot == mention.value[1:]), None)
        return replace(mention, kind=held.kind, value=held.value) if held else replace(mention, kind=UNKNOWN)
    return mention


def _with_no_settled(mentions: list[Mention], state: DialogState) -> list[Mention]:
    """ "No Delta" excludes it, and "no, Delta" asks for it. Those that stay `after_no` could be either."""
    answer = next((mention for mention in mentions if (mention.slot, mention.value) == NO), None)
    marked = [mention for mention in mentions if mention.after_no]
    settled = [replace(mention, after_no=False) for mention in mentions]
    if not marked or marked[0].position != (answer.position if answer else 0) + 1:
        return settled
    first, places = marked[0], [mention.position for mention in marked]
    held = [
        fill for fill in state.known if fill.slot == first.slot and not fill.negated and fill.value != ANY
    ]
    same = any(first.value == fill.value or first.words in fill.words for fill in held)
    if same and not answer:  # a column has taken the "no"
        return settled
    said_again = any(not mention.joined_by for mention in marked[1:])  # "no Delta, no United"
    alone = all(mention is answer or mention.after_no for mention in mentions)
    if said_again or (alone and same) or not (held or (answer and state.yes_or_no)):
        return [mention for mention in settled if mention != answer]
    if not held:
        return mentions
    return [replace(mention, negated=False) if mention.position in places else mention for mention in settled]


def _with_removals(mentions: list[Mention], slots: dict[str, Slot], state: DialogState) -> list[Mention]:
    """ "Forget Delta" leaves the airline open if that was the only one, and otherwise rules it out."""
    values = [item for item in mentions if not slots[item.slot].is_signal]
    mentions = [_as_removal(item, values, state) for item in mentions]
    for signal in [item for item in mentions if item.slot == REMOVE]:
        way = -1 if signal.value == BEFORE else 1
        beyond = [item for item in values if way * (item.position - signal.position) > 0][::way]
        if not beyond or abs(beyond[0].position - signal.position) > MAX_WORDS_TO_REMOVED:
            continue
        removed = beyond[:1]
        for near, far in pairwise(beyond):
            if near.slot != far.slot or not max(near, far, key=lambda item: item.position).joined_by:
                break
            removed.append(far)
        removed = [item for item in removed if item.value != ANY]
        mentions = [_removed(item, removed, signal, state) if item in removed else item for item in mentions]
    return mentions


def _as_removal(mention: Mention, values: list[Mention], state: DialogState) -> Mention:
    """ "Cancel" and "never mind" take out a value of the request that is all that follows them."""
    is_next = [item.position for item in values] == [mention.position + 1]
    if (mention.slot, mention.value) not in GIVING_UP or not is_next:
        return mention
    return replace(mention, slot=REMOVE, value=AFTER) if _slot_holding(values[0], state) else mention


def _removed(mention: Mention, together: list[Mention], signal: Mention, state: DialogState) -> Mention:
    if mention.slot == ASKED:  # "take the price off" names a column, and not a value
        return replace(mention, slot=mention.value, kind=ANY, value=ANY, negated=False)
    held = [fill for fill in state.known if fill.slot == mention.slot and not fill.negated]
    all_named = held and all(any(_names(item, fill) for item in together) for fill in held)
    if signal.value == OPEN or (all_named and signal.value != SWAP):
        return replace(mention, kind=ANY, value=ANY)
    return replace(mention, negated=True)


def _names(mention: Mention, fill: SlotValue) -> bool:
    """A day is compared by its words, since it has yet to be worked out."""
    return bool(mention.value == fill.value or (mention.words == fill.words and mention.kind == fill.kind))


def _with_repairs(mentions: list[Mention], slots: dict[str, Slot], state: DialogState) -> list[Mention]:
    """ "Not Atlanta, Baltimore" puts Baltimore where Atlanta was, though the two look like a route."""
    values = [item for item in mentions if not slots[item.slot].is_signal]
    swapping = any((item.slot, item.value) == (REMOVE, SWAP) for item in mentions)
    for pair in pairwise(values):
        wrong, right = pair if pair[0].negated else pair[::-1]
        if not wrong.negated or right.negated or right.kind != wrong.kind or right.joined_by:
            continue
        side_by_side, slot = right.position == wrong.position + 1, _slot_holding(wrong, state)
        if side_by_side or swapping or (slot and right.guessed):
            repaired = replace(right, slot=slot or right.slot, guessed=not slot)
            return [repaired if item is right else item for item in mentions if item is not wrong]
    return mentions


def _as_row(mentions: list[Mention], slots: dict[str, Slot], state: DialogState) -> list[Mention]:
    """While rows are being read out, "the fourth" by itself is one of them and no day of the month."""
    values = [item for item in mentions if not slots[item.slot].is_signal]
    if len(values) != 1 or any(item.slot == "amend" for item in mentions):
        return mentions
    (day,) = values
    number = day.value.get("day") if isinstance(day.value, dict) and len(day.value) == 1 else None
    if not number or number > state.rows or not day.guessed or day.slot == state.expected:
        return mentions
    return [
        replace(item, slot="pick", kind="position", value=number) if item is day else item
        for item in mentions
    ]


def _with_additions(mentions: list[Mention], slots: dict[str, Slot], _: DialogState) -> list[Mention]:
    """ "Add my wife" is one more. A line with no signal for that asks how many there are."""
    added = [item for item in mentions if isinstance(item.value, dict) and ADDED in item.value]
    if ADDING not in slots or len(added) != 1 or "uncounted" in added[0].value:
        return mentions
    counted = replace(added[0], value=added[0].value["count"])
    return [
        *(counted if item in added else item for item in mentions),
        replace(counted, slot=ADDING, value="more"),
    ]


def _to_slot_of_denied_value(mention: Mention, state: DialogState) -> Mention:
    slot = mention.guessed and mention.negated and _slot_holding(mention, state)
    return replace(mention, slot=slot) if slot else mention


def _slot_holding(mention: Mention, state: DialogState) -> str | None:
    return next((fill.slot for fill in state.known if _names(mention, fill) and not fill.negated), None)


def _likeliest_slot(mention: Mention, state: DialogState) -> str | None:
    """Of the values just read back, the least sure one, and among equals the one that is most like this."""
    just_said = {item.slot for item in state.system_acts if item.act in ("mention", "confirm", "select")}
    alike = [fill for fill in reversed(state.known) if fill.kind == mention.kind and fill.slot in just_said]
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
