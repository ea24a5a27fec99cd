"""Turns what was mentioned for each slot into its values, by the resolver of its type in `slot_types`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from callframe.slu.amounts import with_scale_shared
from callframe.slu.columns.fills import column_fills, in_context
from callframe.slu.columns.spec import ROW, SOME, ColumnSlot
from callframe.slu.dates.mentions import with_bases, with_bounds_on_times, with_times_apart
from callframe.slu.frames.corrections import corrected
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import ANY, UNKNOWN, SlotValue, ValueProblem
from callframe.slu.semantics.mentions import OPPOSITES, Mention, joined_words
from callframe.slu.semantics.slots import Slot
from callframe.slu.slot_types import RESOLVERS, ResolverContext, plain_values
from callframe.slu.times import Periods
from callframe.slu.values import DOUBTFUL, ImpossibleValue


@dataclass
class Resolution:
    fills: list[SlotValue] = field(default_factory=list)
    problems: list[ValueProblem] = field(default_factory=list)
    displaced: list[str] = field(default_factory=list)  # values that a later one replaced


def resolve(
    mentions: Sequence[Mention], slots: dict[str, Slot], periods: Periods, state: DialogState
) -> Resolution:
    result = Resolution()
    mentions = corrected(with_bases(mentions, slots, state), slots, state)
    mentions = with_bounds_on_times([_plainly(_scaled(mention)) for mention in mentions], slots)
    mentions = with_times_apart(mentions, slots, state.today)
    names = dict.fromkeys(mention.slot for mention in mentions)
    for name in sorted(names, key=lambda name: slots[name].after is not None):
        own = [mention for mention in mentions if mention.slot == name]
        unknown = [mention.words for mention in own if mention.kind == UNKNOWN]
        own = [mention for mention in own if mention.kind != UNKNOWN]
        if any(not mention.negated and mention.value != ANY for mention in own):
            result.displaced += unknown  # the slot has its value, so these words were something else
        else:
            result.problems += [ValueProblem(name, UNKNOWN, words) for words in unknown]
        if any(mention.value == ANY for mention in own) and len(own) > 1:
            own = [mention for mention in own if mention.value != ANY] or own
        context = ResolverContext(
            slots[name], periods, state, result.fills, result.displaced, _anchors(name, slots)
        )
        for negated in (False, True):
            group = [mention for mention in own if mention.negated == negated]
            words = joined_words(group)
            try:
                fills = _values(group, context) if group else []
            except ImpossibleValue as impossible:
                nearest = _named_weekdays(group) if impossible.reason == "weekday_mismatch" else ()
                result.problems.append(ValueProblem(name, impossible.reason, words, nearest))
                continue
            if any(mention.after_no for mention in group):
                result.problems.append(ValueProblem(name, "wanted_or_not", words, tuple(fills)))
            elif any(map(_is_doubtful, group)):
                result.problems.append(ValueProblem(name, DOUBTFUL, words, tuple(fills)))
            else:
                result.fills += fills
    result.fills = _distinct(in_context(result.fills, slots, state))
    return result


def _anchors(name: str, slots: dict[str, Slot]) -> list[str]:
    """With no day of departure, the day back counts from the day of arrival, which is declared before it."""
    after = slots[name].after
    if after is None:
        return []
    return [after, *(other for other in takewhile(name.__ne__, slots) if slots[other].after == after)]


def _plainly(mention: Mention) -> Mention:
    """ "Not over 300" is "at most 300", and "not before Friday" is "from Friday on"."""
    if mention.negated and isinstance(mention.value, dict) and mention.value.get("bound") in OPPOSITES:
        return replace(
            mention, value=mention.value | {"bound": OPPOSITES[mention.value["bound"]]}, negated=False
        )
    opposite = OPPOSITES.get(mention.relation) if mention.negated else None
    return replace(mention, relation=opposite, negated=False) if opposite else mention


def _is_doubtful(mention: Mention) -> bool:
    return isinstance(mention.value, dict) and DOUBTFUL in mention.value


def _scaled(mention: Mention) -> Mention:
    is_elided = isinstance(mention.value, dict) and {"scale", "amount", "until"} <= mention.value.keys()
    return replace(mention, value=with_scale_shared(mention.value)) if is_elided else mention


def _values(group: list[Mention], context: ResolverContext) -> list[SlotValue]:
    first, slot = group[0], context.slot
    if isinstance(slot, ColumnSlot) and (slot.type != "time" or first.kind in (ROW, SOME)):
        return list(column_fills(group, slot, context.state))
    return (plain_values if first.value == ANY else RESOLVERS[slot.type])(group, context)


def _named_weekdays(group: Sequence[Mention]) -> tuple[SlotValue, ...]:
    """People are surer of the day of the week than of the date."""
    named = (item for item in group if "weekday" in item.value)
    return tuple(
        SlotValue(item.slot, "date", {"weekday": item.value["weekday"]}, negated=item.negated)
        for item in named
    )


def _distinct(fills: list[SlotValue]) -> list[SlotValue]:
    return [fill for index, fill in enumerate(fills) if fill not in fills[:index]]
