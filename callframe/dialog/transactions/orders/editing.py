"""Applies what a caller said to the lines of an order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from callframe.dialog.transactions.orders.menu import Menu, OrderLine
from callframe.slu.frames.items import ADD, AMEND, CHANGE, MORE, REMOVE, Edit

MAX_LINES = 30


@dataclass(frozen=True)
class Refusal:
    reason: str  # unavailable, option, count, full, not_ordered, which or no_item
    item: str = ""
    option: str = ""


class OrderEditor:
    """An edit is applied whole or refused, except that an item is taken without an option that it lacks."""

    def __init__(self, menu: Menu, lines: Sequence[OrderLine], most: int, talked_of: str | None) -> None:
        """`talked_of` is the item that a side question has just been about."""
        self._menu, self._most, self._talked_of = menu, most, talked_of
        self.lines = list(lines)
        self.refusals: list[Refusal] = []

    def apply(self, edits: Sequence[Edit]) -> None:
        for edit in (one for said in edits for one in self._apart(said)):
            earlier = list(self.lines)
            self._apply(edit)
            if len(self.lines) > MAX_LINES:
                self.lines = earlier
                self._refuse("full")
            elif wrong := [line for line in self._merged() if not 1 <= line.count <= self._most]:
                self.lines = earlier
                self._refuse("count", wrong[0].item or wrong[0].part)
        self.lines = self._merged()

    def _apart(self, edit: Edit) -> list[Edit]:
        """A "pepperoni pizza" is one thing, and "a latte, muffin" two."""
        is_one = not edit.sort or edit.item in self._menu.named(edit.sort)
        return [edit] if is_one else [edit, Edit(edit.verb, part=edit.sort)]

    def _apply(self, edit: Edit) -> None:
        if edit.count == 0 and edit.verb != MORE:
            edit = replace(edit, verb=REMOVE, count=None)
        may_answer = not edit.count and any(map(self._menu.choice_in, self.lines))
        if not (edit.is_named or edit.into or may_answer) and self._talked_of and edit.verb in (None, ADD):
            edit = replace(edit, item=self._talked_of)
        if edit.verb == REMOVE:
            self._remove(edit)
        elif edit.into:
            for place in self._targets(edit):
                self._change(place, edit.into, edit.count, replacing=True)
        elif not edit.is_named:
            self._adjust(edit)
        elif edit.verb in (None, CHANGE) and (asking := self._open_to(edit)) is not None:
            self._change(asking, edit, None)
        elif (edit.verb in (CHANGE, AMEND) or edit.some or self._is_about_ordered(edit)) and self._places(
            edit
        ):
            for place in self._targets(replace(edit, options=self._telling(edit))):
                self._change(place, edit, edit.count if edit.some else None, replacing=edit.verb != ADD)
        elif edit.verb == CHANGE and self.lines:
            self._change(len(self.lines) - 1, edit, None)
        elif line := self._new(edit):
            self.lines.append(line)

    def _telling(self, edit: Edit) -> list[str]:
        """In "add sugar to the large latte", it is "large" that tells which."""
        held = {option for place in self._places(edit) for option in self.lines[place].options}
        return [option for option in edit.options[: edit.before_name] if option in held][-1:]

    def _is_about_ordered(self, edit: Edit) -> bool:
        """ "Add sugar to the latte" orders no second one."""
        return edit.count is None and not edit.single and bool(edit.options or edit.without)

    def _open_to(self, edit: Edit) -> int | None:
        """The line whose open question this answers."""
        for place, line in enumerate(self.lines):
            if (choice := self._menu.choice_in(line)) and choice.group is None:
                return place if set(self._items(edit)) & set(choice.values) else None
            if choice:
                is_answer = line.item in self._items(edit) and set(edit.options) & set(choice.values)
                return place if is_answer and edit.count in (None, line.count) else None
        return None

    def _adjust(self, edit: Edit) -> None:
        """With no item named, it is about the line that has a question open, or else the latest that fits."""
        if not self.lines:
            self._refuse("no_item")
            return
        said, places = [*edit.options, *edit.without], range(len(self.lines))
        fitting = [at for at in places if all(self._goes_with(self.lines[at], one) for one in said)]
        asking = [at for at in fitting if self._lacks_any(self.lines[at], edit.options)]
        chosen = fitting if edit.each else asking[:1] or fitting[-1:] or [places[-1]]
        for place in reversed(chosen):
            line = self.lines[place]
            if edit.verb == MORE or (edit.verb == ADD and edit.count and not said):
                self.lines.append(self._with_options(replace(line, count=edit.count or 1), edit, True))
            else:
                is_share = bool(said and edit.count and (edit.some or edit.verb != CHANGE))
                self._change(
                    place, edit, edit.count if is_share else None, replacing=edit.verb in (CHANGE, AMEND)
                )

    def _remove(self, edit: Edit) -> None:
        is_about_options = bool(edit.options) and not edit.is_named
        if is_about_options or (edit.without and not edit.options):
            self._adjust(Edit(without=[*edit.options, *edit.without], each=edit.each))
            return
        for place in self._targets(edit):
            line = self.lines[place]
            left = line.count - (edit.count or (1 if edit.single else line.count))
            self.lines[place : place + 1] = [replace(line, count=left)] if left > 0 else []

    def _change(self, place: int, edit: Edit, share: int | None, replacing: bool = True) -> None:
        """`share` is how many of the line are meant, if not all."""
        old = self.lines[place]
        line = replace(old, count=share or edit.count or old.count)
        if edit.is_named and old.item not in self._items(edit):
            within = self._menu.named(old.part) if old.item is None else None
            if not (new := self._new(Edit(item=edit.item, part=edit.part), within)):
                return
            # What was said of an open item holds for it. Of another item's options, those that fit stay.
            kept = [one for one in old.options if old.item is None or self._goes_with(new, one)]
            line = self._with_options(
                replace(new, count=line.count), Edit(options=kept, without=[*old.without])
            )
        line = self._with_options(line, edit, replacing)
        rest = [replace(old, count=old.count - share)] if share and share < old.count else []
        self.lines[place : place + 1] = [line, *rest] if self._menu.choice_in(old) else [*rest, line]

    def _new(self, edit: Edit, within: list[str] | None = None) -> OrderLine | None:
        named = [item for item in self._items(edit) if within is None or item in within]
        items = [item for item in named if self._menu.is_available(item)]
        if not items:
            self._refuse("unavailable", named[0] if len(named) == 1 else edit.item or edit.part or "")
            return None
        # One that is left of several is still asked about, since the caller may have meant another.
        line = OrderLine(items[0]) if len(named) == 1 else OrderLine(None, part=edit.part or "")
        return self._with_options(replace(line, count=edit.count or 1), edit)

    def _with_options(self, line: OrderLine, edit: Edit, replacing: bool = False) -> OrderLine:
        menu, item = self._menu, line.item or ""
        for option in edit.without:
            group = menu.group_of(item, option)
            is_noted = option not in line.options and not (group and menu.is_single(item, group))
            without = dict.fromkeys([*line.without, *[option] * is_noted])
            line = replace(line, options=_but(line.options, option), without=tuple(without))
        earlier = line.options
        for option in edit.options:
            group = menu.group_of(item, option)
            rivals = [one for one in line.options if group and menu.group_of(item, one) == group]
            is_swap = replacing and len(rivals) == 1 and rivals[0] in earlier
            gone = rivals if group and (menu.is_single(item, group) or is_swap) else []
            options = (*_but(line.options, option, *gone), option)
            wanted = replace(line, options=options, without=_but(line.without, option))
            if line.item and (group is None or not menu.can_make(wanted)):
                self._refuse("option", item, option)
            else:
                line = wanted
        return line

    def _targets(self, edit: Edit) -> list[int]:
        """The lines that are meant, last first. Where that is not clear, there is none."""
        places = self._places(edit)
        places = [at for at in places if set(edit.options) <= set(self.lines[at].options)]
        if not edit.is_named and not edit.each:
            places = places[-1:]
        if not places or (places[1:] and not edit.each):
            name = " ".join([*edit.options, edit.item or edit.part or ""]).strip()
            self._refuse("which" if places else "not_ordered" if name else "no_item", name)
            return []
        return places[::-1]

    def _places(self, edit: Edit) -> list[int]:
        items = self._items(edit)
        return [
            place
            for place, line in enumerate(self.lines)
            if not edit.is_named or line.item in items or (line.item is None and line.part == edit.part)
        ]

    def _items(self, edit: Edit) -> list[str]:
        return [edit.item] if edit.item else self._menu.named(edit.part) if edit.part else []

    def _goes_with(self, line: OrderLine, option: str) -> bool:
        return line.item is None or self._menu.group_of(line.item, option) is not None

    def _lacks_any(self, line: OrderLine, options: list[str]) -> bool:
        choice = self._menu.choice_in(line)
        return bool(choice and not set(options).isdisjoint(choice.values))

    def _merged(self) -> list[OrderLine]:
        counts: dict[OrderLine, int] = {}
        for line in self.lines:
            same = replace(line, count=1, options=tuple(sorted(line.options)))
            counts[same] = counts.get(same, 0) + line.count
        return [replace(line, count=count) for line, count in counts.items()]

    def _refuse(self, reason: str, item: str = "", option: str = "") -> None:
        self.refusals.append(Refusal(reason, item, option))


def _but(options: tuple[str, ...], *gone: str) -> tuple[str, ...]:
    return tuple(option for option in options if option not in gone)
