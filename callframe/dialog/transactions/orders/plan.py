"""The plan `items`. One slot holds the whole order, and each turn's edits give it a new value."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from propcache.api import cached_property

from callframe.db.transactions import BookingRequest
from callframe.dialog.context.topics import values_of, without
from callframe.dialog.transactions.orders.editing import OrderEditor
from callframe.dialog.transactions.orders.menu import Choice, Menu, OrderLine
from callframe.dialog.transactions.plan import Obstacle, TransactionPlan
from callframe.domain.spans import Value
from callframe.slu.frames.items import ITEMS, Edit
from callframe.slu.semantics.frames import Frame, SlotValue, fills_of
from callframe.turn import Row


class ItemsPlan(TransactionPlan):
    @cached_property
    def lines(self) -> list[Row]:
        return list(map(self._menu.described, self._lines))

    @property
    def price(self) -> float | None:
        """None while the menu does not give that of every line."""
        prices = [line["price"] for line in self.lines]
        return None if None in prices else round(sum(prices), 2)

    @cached_property
    def choice(self) -> Choice | None:
        """The first question that the lines raise."""
        return next(filter(None, map(self._menu.choice_in, self._lines)), None)

    @cached_property
    def lacks(self) -> str | None:
        is_complete = self._lines and not self.choice and self._value(self._fills).get("done")
        return self._first_lacking() if is_complete else self._slot

    @cached_property
    def obstacle(self) -> Obstacle | None:
        """The menu may have changed since an order was placed, or read back."""
        is_off = any(line.item and not self._menu.can_make(line) for line in self._lines)
        return Obstacle("unavailable", self._slot) if is_off else None

    @cached_property
    def order(self) -> BookingRequest:
        request = self._request()
        slots = {slot: value for slot, value in request.details["slots"].items() if slot != self._slot}
        kept = SlotValue(self._slot, ITEMS, {"lines": list(map(_saved, self._lines)), "done": True})
        others = without(self._values(*self._spec.collected), [self._slot, str(self._spec.holder)])
        return replace(
            request,
            title=", ".join(f"{line['count']} \N{MULTIPLICATION SIGN} {line['item']}" for line in self.lines),
            price=self.price,
            details={"slots": slots, self._spec.listed_as: self.lines} | self._saved((kept, *others)),
        )

    def all_described(self, saved: list[Row]) -> list[Row]:
        """Lines of the slot's value, as a record would keep them."""
        return [self._menu.described(OrderLine.of(line)) for line in saved]

    def meant(self, frame: Frame, heard: Mapping[str, Value]) -> Frame:
        context, said = self._context, self._value(frame.fills)
        # To go on ordering is to accept what was being checked.
        held = fills_of(context.pending) if heard.get("answer") != "no" else ()
        before = self._value(held) or self._value(self._fills)
        is_bare_no = heard.get("answer") == "no" and not (frame.fills or frame.leftovers or context.pending)
        if is_bare_no and context.expected == self._slot and self._lines and not self.choice:
            said = {"edits": [], "done": True}
        if not said:
            return frame
        lines = [OrderLine.of(line) for line in before.get("lines", ())]
        editor = OrderEditor(self._menu, lines, self.most, self._talked_of())
        editor.apply([Edit.of(edit) for edit in said["edits"]])
        new = [line for line in editor.lines if line not in lines]
        changed = {line.item for line in new}
        gone = [line for line in lines if line.item and line not in editor.lines and line.item not in changed]
        value = {
            "lines": list(map(_saved, editor.lines)),
            "done": bool(editor.lines and not editor.refusals and (said["done"] or before.get("done"))),
            "edits": said["edits"],
            "new": [_saved(line) for line in new if line.item],
            "gone": list(map(_saved, gone)),
            "refusals": list(map(asdict, dict.fromkeys(editor.refusals))),
        }
        heard_as = next(iter(values_of(frame.fills, self._slot)), SlotValue(self._slot, ITEMS, value))
        return replace(frame, fills=(*without(frame.fills, [self._slot]), replace(heard_as, value=value)))

    @property
    def _slot(self) -> str:
        return str(self._spec.items)

    @cached_property
    def _menu(self) -> Menu:
        spec, rows = self._spec, self._searches.source.rows
        return Menu(rows(str(spec.menu), []), rows(spec.options, []) if spec.options else [])

    @cached_property
    def _lines(self) -> list[OrderLine]:
        return [OrderLine.of(line) for line in self._value(self._fills).get("lines", ())]

    def _value(self, fills: tuple[SlotValue, ...]) -> dict[str, Any]:
        values = (fill.value for fill in values_of(fills, self._slot))
        return next((value for value in values if isinstance(value, dict)), {})

    def _talked_of(self) -> str | None:
        """The one item that the last answer was about."""
        context = self._context
        rows = context.listed or context.beside_rows
        names = {str(next(iter(row.values()))) for row in rows}
        return name if len(names) == 1 and self._menu.is_available(name := names.pop()) else None


def _saved(line: OrderLine) -> Row:
    """As JSON gives it back, so that a repeated request is seen to be the same."""
    return asdict(line) | {"options": list(line.options), "without": list(line.without)}
