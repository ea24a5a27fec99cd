"""A request for two items, such as a way out and a way back: one set of slots, read as two searches."""

from collections.abc import Iterable
from dataclasses import replace

from callframe.dialog.spec import SecondItem
from callframe.slu.semantics.frames import ANY, SlotValue


class ItemPair:
    def __init__(self, spec: SecondItem | None, one_item: dict[str, str]) -> None:
        self._one_item = one_item
        self.slots = spec.slots if spec else {}
        self._swap = dict(zip(spec.swap, reversed(spec.swap), strict=True)) if spec else {}
        self._keep = set(spec.keep) if spec else set()
        self._own = {
            first: second for second, first in self.slots.items() if first not in {*self._swap, *self._keep}
        }

    def second_slot(self, slot: str) -> str:
        return self._own.get(slot, slot)

    def slot_of_item(self, slot: str, second: bool) -> str:
        return self.second_slot(slot) if second else slot

    def overridden(self, slots: set[str]) -> list[str]:
        """A new value for both items ends the second's own."""
        return [second for second, first in self.slots.items() if first in slots & self._keep]

    def has_second(self, fills: tuple[SlotValue, ...]) -> bool:
        """A wish for one item sets the second aside, for the caller to come back to."""
        given = any(fill.slot in self.slots and not fill.negated for fill in fills)
        return given and not self.wishing_one(fills)

    def wishing_one(self, fills: Iterable[SlotValue]) -> list[str]:
        """The slots whose values ask for one item only."""
        return [
            fill.slot for fill in fills if self._one_item.get(fill.slot) == fill.value and not fill.negated
        ]

    def goes_on(self, fills: tuple[SlotValue, ...]) -> bool:
        """Whether the second item is the way on to somewhere else, and not the first in reverse."""
        ends = [fill for fill in self.second(fills) if fill.slot in self._swap]
        return any(replace(fill, slot=self._swap[fill.slot]) not in fills for fill in ends)

    def only_second(self, slots: set[str]) -> bool:
        return not slots.isdisjoint(self.slots) and slots.isdisjoint(self._own.keys() - self.slots.keys())

    def as_second(self, fills: Iterable[SlotValue]) -> tuple[SlotValue, ...]:
        """While the talk is of the way back, "in the morning" is about that."""
        return tuple(replace(fill, slot=self.second_slot(fill.slot)) for fill in fills)

    def first(self, fills: Iterable[SlotValue]) -> tuple[SlotValue, ...]:
        return tuple(fill for fill in fills if fill.slot not in self.slots)

    def second(self, fills: tuple[SlotValue, ...]) -> tuple[SlotValue, ...]:
        own = [replace(fill, slot=self.slots[fill.slot]) for fill in fills if fill.slot in self.slots]
        given = {fill.slot for fill in own if fill.value != ANY}
        shared = [
            replace(fill, slot=self._swap.get(fill.slot, fill.slot))
            for fill in fills
            if fill.slot in self._keep or fill.slot in self._swap
        ]
        return (*(fill for fill in shared if fill.slot not in given), *own)
