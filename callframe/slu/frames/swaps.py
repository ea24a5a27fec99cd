"""One value put in place of another: "change Friday to Thursday", "not two, three", "five, no, six pm"."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from callframe.domain.spans import Span, Words
from callframe.domain.text.tokeniser import without_breaks
from callframe.slu.columns.spec import ColumnSlot
from callframe.slu.frames.corrections import REMOVE, SWAP
from callframe.slu.frames.filling import FrameFiller
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import SlotValue
from callframe.slu.semantics.mentions import NOT, Mention
from callframe.slu.semantics.slots import Slot
from callframe.slu.values import Fields

SWAPPING, SWAPPED_FOR = "swapping", "swapped_for"  # cues
CORRECTING = frozenset({"no", "correction", "instead"})
BOUND_FIELDS = ("relation", "sense", "bound")
MAX_SPANS_TO_VALUE = 4  # as in "change the day from Friday"
MAX_BARE_NUMBER = 12


class Swaps:
    def __init__(self, slots: Mapping[str, Slot], normalise: Callable[[str], Words]) -> None:
        self._slots = slots
        self._numbers = {normalise(str(number))[0]: number for number in range(1, MAX_BARE_NUMBER + 1)}

    def apply(self, filler: FrameFiller, state: DialogState) -> None:
        """Rewrites the filler's mentions, and marks the words that this accounts for."""
        self._repair_amounts(filler)
        for at, span in enumerate(filler.spans):
            if SWAPPING in span.meanings and self._swap_values(filler, at, state):
                return
        self._swap_bare_numbers(filler, state)

    def _values(self, filler: FrameFiller) -> list[Mention]:
        values = (item for item in filler.mentions if not self._slots[item.slot].is_signal)
        return sorted(values, key=lambda item: item.position)

    def _repair_amounts(self, filler: FrameFiller) -> None:
        """The clausifier misses "under three hundred, no, four hundred dollars", since the kinds differ."""
        for slip, meant in pairwise(self._values(filler)):
            between = filler.spans[slip.position + 1 : meant.position]
            is_repair = len(between) == 1 and not CORRECTING.isdisjoint(between[0].meanings)
            if is_repair and slip.slot == meant.slot and slip.relation != meant.relation == "is":
                meant.relation = slip.relation
                filler.mentions.remove(slip)
            elif slip.slot == meant.slot and self._is_renamed(slip, meant, filler):
                filler.mentions.remove(slip)

    def _is_renamed(self, slip: Mention, meant: Mention, filler: FrameFiller) -> bool:
        """In "the soup, no, the tart" the two words are not parts of one name."""
        slot, between = self._slots[slip.slot], filler.spans[slip.position + 1 : meant.position]
        is_name = isinstance(slot, ColumnSlot) and slot.names_row and not (slip.negated or meant.negated)
        return is_name and any(not CORRECTING.isdisjoint(span.meanings) for span in between[:1])

    def _swap_values(self, filler: FrameFiller, at: int, state: DialogState) -> bool:
        if not (following := [item for item in self._values(filler) if item.position > at]):
            return False
        old, *later = following
        if old.position - at > MAX_SPANS_TO_VALUE or _joiners(filler, at, old.position):
            return False
        new = next((item for item in later if item.slot == old.slot), None)
        joiners = _joiners(filler, old.position, new.position) if new else []
        if new and joiners and new.position - old.position <= MAX_SPANS_TO_VALUE:
            filler.mentions.append(Mention(REMOVE, SWAPPING, SWAP, at, filler.spans[at].text, SWAPPING))
            filler.used.update(joiners)
        elif far := _far_end(old, state):
            old.value = far
            filler.mentions.append(_amending(at, filler))
        else:
            return False
        filler.used.add(at)
        filler.mentions.sort(key=lambda item: item.position)
        return True

    def _swap_bare_numbers(self, filler: FrameFiller, state: DialogState) -> None:
        """A number with no noun is for the slot that holds the number which it is set against."""
        spans = filler.spans
        marker = next((at for at, span in enumerate(spans) if span.meanings.keys() & {NOT, SWAPPING}), None)
        said = [
            (at, self._numbers[word])
            for at, span in enumerate(spans)
            if all(word in self._numbers for word in without_breaks(span.words))
            for word in without_breaks(span.words)
        ]
        if marker is None or len(said) != 2 or not any(0 < at - marker <= 2 for at, _ in said):
            return
        (old_at, old), (new_at, new) = said if said[0][0] > marker else said[::-1]
        claimed = [item for item in filler.mentions if item.position in (old_at, new_at)]
        found = list(self._in_place_of(old, new, state))
        if abs(new_at - old_at) > 2 or len(found) != 1 or any(item.slot != found[0].slot for item in claimed):
            return
        first, last = min(marker, new_at), max(old_at, new_at)
        kept = [item for item in filler.mentions if item not in claimed]
        fill, words = found[0], without_breaks(spans[new_at].words)[-1]
        meant = Mention(fill.slot, fill.kind, fill.value, new_at, words, SWAPPING)
        filler.mentions = sorted([*kept, _amending(marker, filler), meant], key=lambda item: item.position)
        filler.used.update(range(first, last + 1))

    def _in_place_of(self, old: int, new: int, state: DialogState) -> Iterator[SlotValue]:
        held = [fill for fill in state.known if not fill.negated and fill.slot in self._slots]
        for fill in held:
            if self._slots[fill.slot].type == "number" and (fill.value, fill.relation) == (old, "is"):
                yield replace(fill, value=new)
            elif (said := _clock_said(fill)) and said["clock"] % 1200 == old % 12 * 100:
                hour = min(new % 12, new % 12 + 12, key=lambda hour: abs(hour - said["clock"] // 100))
                yield replace(fill, value={"relation": said["relation"], "hour": hour, "half": 24})
        if old == 1 and state.task:  # a party that was never given is the caller alone
            unsaid = self._slots.keys() - {fill.slot for fill in held}
            yield from (SlotValue(name, "number", new) for name in unsaid if self._slots[name].adds)


def with_bounds_of_slips(kept: Sequence[Span], slips: Sequence[Span]) -> list[Span]:
    """In "before five, no, six pm" only the clock is put right, and "before" still holds."""
    spans = list(kept)
    for slip in reversed(slips):
        at = next((at for at, span in enumerate(spans) if span.start > slip.start), None)
        for name, said in slip.meanings.items():
            meant = None if at is None else spans[at].meanings.get(name)
            if at is None or not isinstance(said, dict) or not isinstance(meant, dict):
                continue
            if "until" not in said and meant.keys().isdisjoint((*BOUND_FIELDS, "until")) and _is_point(meant):
                bounds = {field: said[field] for field in BOUND_FIELDS if field in said}
                spans[at] = replace(spans[at], meanings={**spans[at].meanings, name: bounds | meant})
    return spans


def _is_point(fields: Fields) -> bool:
    return not fields.keys().isdisjoint(("hour", "weekday", "day", "days", "holiday"))


def _joiners(filler: FrameFiller, after: int, before: int) -> list[int]:
    return [at for at in range(after + 1, before) if SWAPPED_FOR in filler.spans[at].meanings]


def _amending(at: int, filler: FrameFiller) -> Mention:
    return Mention("amend", SWAPPING, "instead", at, filler.spans[at].text, SWAPPING)


def _far_end(mention: Mention, state: DialogState) -> Fields | None:
    """ "Friday to Thursday" has the form of a range. It is one if the slot holds something else."""
    near = mention.value
    if not isinstance(near, dict) or not isinstance(far := near.get("until"), dict):
        return None
    held = [fill for fill in state.known if fill.slot == mention.slot and not fill.negated]
    if "hour" in near:
        said = [said for fill in held if (said := _clock_said(fill))]
        moved = (one for one in said if one["clock"] // 100 % 12 == near["hour"] % 12)
        return next(({"relation": one["relation"]} | far for one in moved), None)
    days = [fill.value for fill in held if isinstance(fill.value, dict) and "date" in fill.value]
    if days and not any(_is_day(near, date.fromisoformat(day["date"]), state.today) for day in days):
        return None
    return {"month": near["month"]} | far if "month" in near and far.keys() == {"day"} else far


def _is_day(fields: Fields, day: date, today: date) -> bool:
    facts = {"weekday": day.isoweekday(), "day": day.day, "month": day.month, "days": (day - today).days}
    return all(fields.get(name, value) == value for name, value in facts.items())


def _clock_said(fill: SlotValue) -> Fields | None:
    said = fill.value.get("said", []) if isinstance(fill.value, dict) else []
    return said[0] if len(said) == 1 and said[0].keys() == {"relation", "clock"} else None
