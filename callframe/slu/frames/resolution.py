"""Turns what was mentioned for each slot into its values: dates resolved, times combined, repeats merged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from callframe.slu.amounts import as_numbers, with_bounds_scaled, with_scale_shared
from callframe.slu.columns.fills import carried_over, column_fills
from callframe.slu.columns.spec import ROW, SOME, ColumnSlot
from callframe.slu.dates.mentions import with_bases, with_bounds_on_times, with_times_apart
from callframe.slu.dates.resolution import resolve_dates
from callframe.slu.frames.corrections import corrected
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import ANY, UNKNOWN, SlotValue, ValueProblem
from callframe.slu.semantics.mentions import AND, OR, Mention
from callframe.slu.semantics.slots import Slot
from callframe.slu.times import Periods, resolve_times
from callframe.slu.values import DOUBTFUL, Fields, ImpossibleValue

MAX_STEP_IN_SUM = 3  # concepts from one number to the next: its noun, and the "and"
OPPOSITES = {"over": "at_most", "at_most": "over", "under": "at_least", "at_least": "under"}
FROM_UNTIL = "from_until"  # marks the days of a range whose two ends were both named


@dataclass
class Resolution:
    fills: list[SlotValue] = field(default_factory=list)
    problems: list[ValueProblem] = field(default_factory=list)
    displaced: list[str] = field(default_factory=list)  # values that a later one replaced


def resolve(
    mentions: Sequence[Mention], slots: dict[str, Slot], periods: Periods, moment: DialogState
) -> Resolution:
    result = Resolution()
    mentions = corrected(with_bases(mentions, slots, moment), slots, moment)
    mentions = with_bounds_on_times([_plainly(_scaled(mention)) for mention in mentions], slots)
    mentions = with_times_apart(mentions, slots, moment.today)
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
        for negated in (False, True):
            group = [mention for mention in own if mention.negated == negated]
            try:
                fills = _values(group, slots[name], periods, moment, result) if group else []
            except ImpossibleValue as impossible:
                nearest = _named_weekdays(group) if impossible.reason == "weekday_mismatch" else ()
                result.problems.append(ValueProblem(name, impossible.reason, _words(group), nearest))
                continue
            if any(mention.after_no for mention in group):
                result.problems.append(ValueProblem(name, "wanted_or_not", _words(group), tuple(fills)))
            elif any(map(_is_doubtful, group)):
                result.problems.append(ValueProblem(name, DOUBTFUL, _words(group), tuple(fills)))
            else:
                result.fills += fills
    result.fills = _distinct(result.fills + carried_over(result.fills, slots, moment))
    return result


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


def _without_doubt(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != DOUBTFUL}


def _scaled(mention: Mention) -> Mention:
    is_elided = isinstance(mention.value, dict) and {"scale", "amount", "until"} <= mention.value.keys()
    return replace(mention, value=with_scale_shared(mention.value)) if is_elided else mention


def _values(
    group: list[Mention], slot: Slot, periods: Periods, moment: DialogState, result: Resolution
) -> list[SlotValue]:
    first, values = group[0], [mention.value for mention in group]
    values = [_without_doubt(value) if isinstance(value, dict) else value for value in values]
    if isinstance(slot, ColumnSlot) and (slot.type != "time" or first.kind in (ROW, SOME)):
        return list(column_fills(group, slot, moment))
    if slot.type == "date" and first.value != ANY:
        anchor = next(_dates_of(slot.after, (*result.fills, *moment.known)), None)
        days = resolve_dates(values, moment.today, anchor, any(item.joined_by == OR for item in group))
        if len(values) == 1 and values[0].keys() & {"until", "last_day"}:
            days = [day | {"of": FROM_UNTIL} if "date" in day else day for day in days]
        return [
            SlotValue(
                first.slot, "date", day, "is", first.negated, day.get("of") == "weekdays", _words(group)
            )
            for day in days
        ]
    if slot.type == "time" and first.value != ANY:
        either = any(mention.joined_by in (OR, AND) for mention in group)
        windows = _windows(values, periods, either, any(mention.joined_by == OR for mention in group))
        return [
            SlotValue(first.slot, "time", window, "is", first.negated, words=_words(group))
            for window in windows
        ]
    if slot.adds:
        group = _summed([number for mention in group for number in as_numbers(mention)])
    if slot.single and not first.negated:
        last = max(index for index, mention in enumerate(group) if index == 0 or not mention.joined_by)
        kept = [mention.value for mention in group[last:]]
        result.displaced += [mention.words for mention in group[:last] if mention.value not in kept]
        group = group[last:]
    if slot.type == "number":
        group = [bound for mention in with_bounds_scaled(group) for bound in as_numbers(mention)]
    joint = slot.joint and not any(mention.joined_by == OR for mention in group)
    return [
        SlotValue(item.slot, item.kind, item.value, item.relation, item.negated, joint, item.words)
        for item in group
    ]


def _summed(group: list[Mention]) -> list[Mention]:
    """ "Two adults and a child" are three."""
    sums = group[:1]
    for earlier, mention in pairwise(group):
        if mention.joined_by == AND and mention.position - earlier.position <= MAX_STEP_IN_SUM:
            total = sums.pop()
            sums.append(replace(total, value=total.value + mention.value, words=_words([total, mention])))
        else:
            sums.append(mention)
    return sums


def _windows(
    values: list[dict[str, object]], periods: Periods, joined: bool, either: bool
) -> list[dict[str, object]]:
    """ "Morning and evening" cannot both hold, so there "and" offers a choice."""
    try:
        return resolve_times(values, periods, either)
    except ImpossibleValue:
        if not joined or either:
            raise
        return resolve_times(values, periods, True)


def _named_weekdays(group: Sequence[Mention]) -> tuple[SlotValue, ...]:
    """People are surer of the day of the week than of the date."""
    named = (item for item in group if "weekday" in item.value)
    return tuple(
        SlotValue(item.slot, "date", {"weekday": item.value["weekday"]}, negated=item.negated)
        for item in named
    )


def _dates_of(slot: str | None, fills: Sequence[SlotValue]) -> Iterator[date]:
    for fill in fills:
        if fill.slot == slot and isinstance(fill.value, dict) and "date" in fill.value and not fill.negated:
            yield date.fromisoformat(fill.value["date"])


def _words(group: Sequence[Mention]) -> str:
    return " ".join(mention.words for mention in group)


def _distinct(fills: list[SlotValue]) -> list[SlotValue]:
    return [fill for index, fill in enumerate(fills) if fill not in fills[:index]]
