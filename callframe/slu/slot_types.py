"""The types that a slot may have in `frames.yaml`, each with the resolver that works out its values.

To add a kind of value:

1. Write its grammar in `grammars/common/<language>`. If the tags build the whole value, as those of
   `durations.jsgf` do, the type `name` or `number` passes it on, and step 2 is not needed.
2. Write a resolver, and list it in `RESOLVERS`, at the end of this file.
3. In a domain, give a slot that type and a case in `frames.yaml`, a condition in `sql.yaml`, and a phrase in
   `wording.yaml`.

The slots of a table's columns have types of their own, in `columns/spec.py`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from callframe.domain.hours.schedule import DAY
from callframe.slu.amounts import as_numbers, with_bounds_scaled
from callframe.slu.dates.resolution import is_one_range, resolve_dates
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import SlotValue
from callframe.slu.semantics.mentions import AND, OR, Mention, joined_words
from callframe.slu.semantics.slots import CONTACT_TYPES, Slot
from callframe.slu.times import Periods, resolve_times
from callframe.slu.values import DOUBTFUL, Fields, ImpossibleValue

MAX_STEP_IN_SUM = 3  # concepts from one number to the next: its noun, and the "and"
AHEAD = "ahead"  # a field of both a date and a time: the minutes from now
SHIFT = "shift"  # of a day in a `near` slot: how many days it was said to be from another
FROM_UNTIL = "from_until"  # marks the days of a range whose two ends were both named


@dataclass(frozen=True)
class ResolverContext:
    slot: Slot
    periods: Periods
    state: DialogState
    fills: Sequence[SlotValue]  # of the frame's slots that are already resolved
    displaced: list[str]  # a resolver adds the words of each value that a later one replaces
    anchors: Sequence[str] = ()  # the slots that a day may count from, the best first


# It gets one slot's mentions in a frame, all wanted or all negated, and may raise ImpossibleValue.
Resolver = Callable[[list[Mention], ResolverContext], list[SlotValue]]


def plain_values(group: list[Mention], context: ResolverContext) -> list[SlotValue]:
    """As the grammar built them."""
    return _slot_values(_kept(group, context), context.slot)


def number_values(group: list[Mention], context: ResolverContext) -> list[SlotValue]:
    mentions = with_bounds_scaled(_kept(group, context))
    return _slot_values([bound for mention in mentions for bound in as_numbers(mention)], context.slot)


def date_values(group: list[Mention], context: ResolverContext) -> list[SlotValue]:
    first, words = group[0], joined_words(group)
    fields = [{"days": _ahead(one, context) // DAY} if AHEAD in one else one for one in _fields(group)]
    given = (*context.fills, *context.state.known)
    anchor = next((day for slot in context.anchors for day in _dates_of(slot, given)), None)
    is_shifted = context.slot.near and all("shift" in one and "base" not in one for one in fields)
    if is_shifted:
        anchor = next(_dates_of(first.slot, context.state.known), context.state.today)
    is_bare = context.slot.near and all(one.keys() == {"weekday"} for one in fields)
    days = resolve_dates(fields, context.state.today, anchor, _is_joined(group, OR))
    if is_one_range(fields) and (len(fields) == 1 or not _is_joined(group, OR)):
        days = [day | {"of": FROM_UNTIL} if "date" in day else day for day in days]
    if is_shifted and anchor:  # the dialog may know a better day to count from
        days = [
            day | {SHIFT: (date.fromisoformat(day["date"]) - anchor).days} if "date" in day else day
            for day in days
        ]
    fills = [
        SlotValue(first.slot, "date", day, "is", first.negated, day.get("of") == "weekdays", words)
        for day in days
    ]
    return [replace(fill, standing="loose") for fill in fills] if is_bare else fills


def time_values(group: list[Mention], context: ResolverContext) -> list[SlotValue]:
    first, words = group[0], joined_words(group)
    fields = [_around(_ahead(one, context)) if AHEAD in one else one for one in _fields(group)]
    try:
        windows = resolve_times(fields, context.periods, _is_joined(group, OR))
    except ImpossibleValue:
        if _is_joined(group, OR) or not _is_joined(group, AND):
            raise
        # "Morning and evening" cannot both hold, so there "and" offers a choice.
        windows = resolve_times(fields, context.periods, either=True)
    return [SlotValue(first.slot, "time", window, "is", first.negated, words=words) for window in windows]


def _ahead(fields: Fields, context: ResolverContext) -> int:
    return context.state.minute + int(fields[AHEAD])


def _around(minutes: int) -> Fields:
    return {"relation": "around", "hour": minutes // 60 % 24, "minute": minutes % 60, "half": 24}


def _kept(group: list[Mention], context: ResolverContext) -> list[Mention]:
    """What is left by the slot's `adds` and `single`."""
    if context.slot.adds:
        group = _summed([number for mention in group for number in as_numbers(mention)])
    if context.slot.single and not group[0].negated:
        last = max(index for index, mention in enumerate(group) if index == 0 or not mention.joined_by)
        kept = [mention.value for mention in group[last:]]
        context.displaced.extend(mention.words for mention in group[:last] if mention.value not in kept)
        group = group[last:]
    return group


def _summed(group: list[Mention]) -> list[Mention]:
    """ "Two adults and a child" are three."""
    sums = group[:1]
    for earlier, mention in pairwise(group):
        if mention.joined_by == AND and mention.position - earlier.position <= MAX_STEP_IN_SUM:
            total = sums[-1]
            sums[-1] = replace(total, value=total.value + mention.value, words=joined_words([total, mention]))
        else:
            sums.append(mention)
    return sums


def _slot_values(group: list[Mention], slot: Slot) -> list[SlotValue]:
    joint = slot.joint and not _is_joined(group, OR)
    return [
        SlotValue(item.slot, item.kind, item.value, item.relation, item.negated, joint, item.words)
        for item in group
    ]


def _is_joined(group: list[Mention], conjunction: str) -> bool:
    return any(mention.joined_by == conjunction for mention in group)


def _fields(group: list[Mention]) -> list[Fields]:
    return [{name: value for name, value in mention.value.items() if name != DOUBTFUL} for mention in group]


def _dates_of(slot: str, fills: Sequence[SlotValue]) -> Iterator[date]:
    for fill in fills:
        if fill.slot == slot and isinstance(fill.value, dict) and "date" in fill.value and not fill.negated:
            yield date.fromisoformat(fill.value["date"])


RESOLVERS: dict[str, Resolver] = {
    "name": plain_values,
    "number": number_values,
    "date": date_values,
    "time": time_values,
    "text": plain_values,  # no case fills it: `dictation` finds its words
    **dict.fromkeys(CONTACT_TYPES, plain_values),  # nor these, which `contacts` finds
    "items": plain_values,  # nor this: `frames/items.py` reads it
    "signal": plain_values,
}
