"""What a day owes to the words around it: the day that it counts from, and the time that goes with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from callframe.slu.dates.counted_days import with_base_among
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.mentions import Mention
from callframe.slu.semantics.slots import Slot
from callframe.slu.values import DOUBTFUL, Fields

DAY_TYPES = ("date", "weekday", "calendar")
# What the bound of a day comes to on a time.
ON_TIMES = {"over": "after", "at_least": "from", "under": "before", "at_most": "by", "due": "by"}


def with_bases(mentions: Sequence[Mention], slots: Mapping[str, Slot], state: DialogState) -> list[Mention]:
    """ "The day after" counts from the day said before it in the turn, or else from the one that is held."""
    done: list[Mention] = []
    for mention in mentions:
        if slots[mention.slot].type in DAY_TYPES and isinstance(mention.value, dict):
            earlier = [item for item in done if item.slot == mention.slot and isinstance(item.value, dict)]
            value = with_base_among(mention.value, [item.value for item in earlier])
            if value != mention.value and _corrects(mention, earlier[-1], done, slots):
                done.remove(earlier[-1])
            if not earlier and not slots[mention.slot].after:
                value = with_base_among(value, _held_day(mention.slot, state))
                value = _by_held_days(value, mention.slot, state) if not mention.negated else value
            mention = replace(mention, value=value)
        done.append(mention)
    return done


def _corrects(later: Mention, day: Mention, mentions: Sequence[Mention], slots: Mapping[str, Slot]) -> bool:
    """As in "Friday, or rather the day after"."""
    between = (item for item in mentions if day.position < item.position < later.position)
    return not day.negated and any(slots[item.slot].is_signal for item in between)


def _held_day(slot: str, state: DialogState) -> list[Fields]:
    days = [fill for fill in state.known if fill.kind == "date" and isinstance(fill.value, dict)]
    days = [fill for fill in days if not fill.negated]
    if len(days) != 1 or days[0].slot != slot or "date" not in days[0].value:
        return []
    return [{"days": (date.fromisoformat(days[0].value["date"]) - state.today).days}]


def _by_held_days(fields: Fields, slot: str, state: DialogState) -> Fields:
    """After "next week", "Friday" is that week's, and "the week after" is all of the next."""
    held = (fill for fill in state.known if fill.slot == slot and fill.kind == "date" and not fill.negated)
    days = [
        fill.value for fill in held if isinstance(fill.value, dict) and {"date", "of"} <= fill.value.keys()
    ]
    ahead = {day["weekday"]: (date.fromisoformat(day["date"]) - state.today).days for day in days}
    if not 1 < len(days) == len(ahead):
        return fields
    if fields.keys() == {"weekday"} and fields["weekday"] in ahead:
        return {"days": ahead[fields["weekday"]]}
    if fields.keys() == {"shift"} and fields["shift"] and fields["shift"] % 7 == 0:
        first, last = (edge(ahead.values()) + fields["shift"] for edge in (min, max))
        return {"days": max(first, 0), "until": {"days": last}}
    return fields


def with_times_apart(mentions: Sequence[Mention], slots: Mapping[str, Slot], today: date) -> list[Mention]:
    """Gives a time that was said inside a date to its own slot: "the night before Easter"."""
    apart: list[Mention] = []
    for mention in mentions:
        slot, fields = slots[mention.slot].time, mention.value
        if not slot or not isinstance(fields, dict):
            apart.append(mention)
        elif "period" in fields:
            apart += [mention, replace(mention, slot=slot, kind="time", value={"period": fields["period"]})]
        elif (clock := _year_as_clock(fields, today)) and all(item.slot != slot for item in mentions):
            day = {name: value for name, value in fields.items() if name != "year"}
            apart += [replace(mention, value=day), replace(mention, slot=slot, kind="time", value=clock)]
        else:
            apart.append(mention)
    return apart


def _year_as_clock(fields: Fields, today: date) -> Fields | None:
    """ "March fifth twenty fifteen" likelier ends in a time, unless that year is near."""
    if "year_or_clock" not in fields or abs(fields["year"] - today.year) <= 1:
        return None
    hour, minute = divmod(fields["year"], 100)
    return {"hour": hour, "minute": minute, "half": 24, DOUBTFUL: 1} if minute < 60 else None


def with_bounds_on_times(mentions: Sequence[Mention], slots: Mapping[str, Slot]) -> list[Mention]:
    """ "By Friday at noon" is Friday by noon, and not noon on any day until then."""
    moved = list(mentions)
    for place, (day, time) in enumerate(pairwise(mentions)):
        types = [slots[item.slot].type for item in (day, time) if isinstance(item.value, dict)]
        if types != ["date", "time"] or time.position != day.position + 1 or "bound" not in day.value:
            continue
        if time.value.get("relation", "at") == "at":
            fields = dict(day.value)
            moved[place + 1] = replace(time, value=time.value | {"relation": ON_TIMES[fields.pop("bound")]})
            moved[place] = replace(day, value=fields)
    return moved
