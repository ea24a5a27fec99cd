"""How a new frame changes the request: what it replaces, what it keeps, and when it starts afresh."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from callframe.db.query.rules import SqlRules
from callframe.dialog.context.pairs import ItemPair
from callframe.dialog.context.state import Topic
from callframe.dialog.spec import DialogFile, TaskSpec
from callframe.slu.columns.spec import EITHER
from callframe.slu.semantics.frames import ANY, Frame, SlotValue

_PLAIN_TASK = TaskSpec()


class Topics:
    def __init__(
        self,
        spec: DialogFile,
        slots_of: Mapping[str, set[str]],
        default: str,
        sql: SqlRules,
        parts: Mapping[str, Sequence[str]],
    ) -> None:
        self.parts = parts  # the slots that are filled along with another, as a first name is with a name
        self._spec, self._slots_of, self.default = spec, slots_of, default
        self.order_slot, self._top_slot = sql.order_slot, sql.top_slot
        self.pair = ItemPair(spec.second_item, spec.on_rows.one_item if spec.on_rows else {})
        self.row_slots = {self.row_slot(False), self.row_slot(True)}
        self._of_main_request = {spec.identity, spec.on_rows and spec.on_rows.holder}

    def row_slot(self, second: bool) -> str:
        """The slot that holds an item's chosen row."""
        return self.pair.slot_of_item(str(self._spec.identity), second)

    def task(self, topic: Topic) -> TaskSpec:
        task = self._spec.tasks.get(topic.task or "", _PLAIN_TASK)
        return task.by_table.get(topic.table or "", task)

    def active(self, topic: Topic) -> tuple[SlotValue, ...]:
        """The values that the current task uses."""
        if self.task(topic).aside:
            return topic.aside
        if self._spec.form_at(topic.task):
            return topic.fills
        usable = {*self._slots_of.get(topic.task or "", ()), self._spec.identity, *self.pair.slots}
        return tuple(fill for fill in topic.fills if fill.slot in usable)

    def missing(self, topic: Topic) -> list[str]:
        task, filled = self.task(topic), {fill.slot for fill in self.active(topic) if not fill.negated}
        return [] if filled.intersection(task.enough) else [slot for slot in task.needs if slot not in filled]

    def merged(self, topic: Topic, frame: Frame, amending: bool = False) -> Topic:
        """`amending` says that the caller is changing the request, as with "instead"."""
        if self._spec.form_at(task := frame.intent or topic.task):
            own = topic if topic.task == task else Topic(task)
            return replace(own, fills=_replaced(own.fills, frame.fills))
        if frame.table and frame.table != topic.table:
            kept = without(topic.fills, self._slots_of[self.default] | self.row_slots)
            topic = replace(topic, fills=kept if topic.table else topic.fills, table=frame.table)
        if not frame.intent and self._returns_to_search(topic, frame):
            topic = self.on_task(topic, self.default)
        # A row, or a name for a booking, is no part of a side question.
        if not frame.intent and self.task(topic).aside and slots_in(frame.fills) & self._of_main_request:
            topic = self.on_task(topic, topic.left or self.default)
        following = replace(topic, task=frame.intent or topic.task or self.default)
        if self.task(following).aside:
            left = topic.left if self.task(topic).aside else topic.task
            aside = _replaced(() if frame.intent else topic.aside, frame.fills)
            return self._with_borrowed(replace(following, aside=aside, left=left), topic)
        given = slots_in(frame.fills)
        second = not given.intersection(self._spec.subject) and (
            topic.second or (self.pair.only_second(given) and bool(topic.task) and not self.missing(topic))
        )
        kept = self._inherited(topic, frame, amending)
        second = second and not self.pair.wishing_one(frame.fills)
        fills = self.pair.as_second(frame.fills) if second else frame.fills
        kept = without(kept, self._outdated_choices(kept, fills, second, amending))
        return replace(following, fills=_replaced(kept, fills), aside=(), left=None, second=second)

    def on_task(self, topic: Topic, task: str) -> Topic:
        fills = without(topic.fills, self._spec.passing + self.task(topic).passing)
        return replace(topic, task=task, fills=fills, aside=(), left=None)

    def _returns_to_search(self, topic: Topic, frame: Frame) -> bool:
        """After a question about one row, "what about Sunday" is not that question again."""
        if topic.task == self.default or self.task(topic).aside:
            return False
        chosen = slots_in(topic.fills) & self.row_slots
        changes = slots_in(frame.fills) - {*self.task(topic).passing, self._spec.identity}
        same_question = set() if topic.goal else set(self._spec.beside_identity) - set(self.pair.slots)
        return bool((chosen or topic.goal) and changes - same_question)

    def _inherited(self, topic: Topic, frame: Frame, amending: bool) -> tuple[SlotValue, ...]:
        subject = set(self._spec.subject)
        old = [fill for slot in subject for fill in values_of(topic.fills, slot)]
        new = [fill for fill in frame.fills if fill.slot in subject and not fill.negated]
        changed = slots_in(fill for fill in new if fill not in old) & slots_in(old)
        if subject and not amending:
            restated = frame.intent and slots_in(new) == subject and (changed or slots_in(old) == subject)
            if changed == subject or (restated and not topic.goal):
                return ()
        gone = self._spec.passing + self.task(topic).passing if frame.intent else []
        # Alternatives stay alternatives, until one of them is given anew.
        groups = [fill.value["slots"] for fill in values_of(topic.fills, EITHER)]
        given = slots_in(frame.fills)
        if groups and given.isdisjoint([EITHER, *(slot for group in groups for slot in group)]):
            gone = [slot for slot in gone if slot != EITHER]
        elif groups:
            gone = [*gone, EITHER, *(slot for group in groups for slot in group)]
        gone += [slot for new in given for slot in self._spec.outdates.get(new, ())]
        if self.order_slot in slots_in(frame.fills):
            gone.append(self._top_slot)
        # A place that has moved to the other end is no longer at the first.
        gone += [fill.slot for fill in old if fill.value in [item.value for item in new] and fill not in new]
        gone += self.pair.overridden(slots_in(frame.fills))
        if self.pair.has_second(frame.fills):
            gone += self.pair.wishing_one(topic.fills)
        return without(topic.fills, gone)

    def _outdated_choices(
        self, kept: tuple[SlotValue, ...], new: tuple[SlotValue, ...], second: bool, amending: bool
    ) -> list[str]:
        """A condition that is new, or insisted on, unchooses the row. A chosen row ends "the cheapest"."""
        if not self._spec.identity:
            return []
        given = slots_in(fill for fill in new if fill not in kept) or slots_in(new if amending else ())
        given -= set(self._spec.beside_identity)
        if self._spec.timetable and self._spec.timetable.date not in slots_in(kept) and not second:
            given.discard(self._spec.timetable.date)  # the day for the chosen row, and not a new search
        if slots_in(new) & self.row_slots:
            return [self.order_slot]
        outdated = [self.row_slot(False)] if given - set(self.pair.slots) and not second else []
        if given & {*self._spec.subject, *self.pair.slots} or (given and second):
            outdated.append(self.row_slot(True))
        return outdated

    def _with_borrowed(self, topic: Topic, earlier: Topic) -> Topic:
        given = [fill for fill in earlier.aside + earlier.fills if fill.value != ANY]
        for slot in self.missing(topic):
            for source in self.task(topic).borrow.get(slot, []):
                found = [fill for fill in given if fill.slot == source]
                if found and not found[0].negated:
                    return replace(topic, aside=(*topic.aside, replace(found[0], slot=slot)))
        return topic


def without(fills: Iterable[SlotValue], slots: Iterable[str]) -> tuple[SlotValue, ...]:
    unwanted = set(slots)
    return tuple(fill for fill in fills if fill.slot not in unwanted)


def slots_in(fills: Iterable[SlotValue]) -> set[str]:
    return {fill.slot for fill in fills}


def values_of(fills: Iterable[SlotValue], slot: str) -> list[SlotValue]:
    return [fill for fill in fills if fill.slot == slot and not fill.negated and fill.value != ANY]


def _replaced(old: tuple[SlotValue, ...], new: tuple[SlotValue, ...]) -> tuple[SlotValue, ...]:
    """A value replaces the slot's old ones. "Not X" only takes X away, and adds to other exclusions."""
    given = slots_in(fill for fill in new if not fill.negated)
    denied = [(fill.slot, fill.value) for fill in new if fill.negated]
    kept = [fill for fill in old if fill.slot not in given and (fill.slot, fill.value) not in denied]
    # A day that is taken out of a choice of days leaves the others, and they say it all.
    days = (fill for fill in old if fill.kind == "date" and not fill.negated)
    choices = [(fill.slot, fill.value) for fill in days if values_of(kept, fill.slot)]
    return (*kept, *(fill for fill in new if not fill.negated or (fill.slot, fill.value) not in choices))
