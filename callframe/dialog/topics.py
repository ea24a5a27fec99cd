"""How a new frame changes the request: what it replaces, what it keeps, and when it starts afresh."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from callframe.dialog.context import Topic
from callframe.dialog.spec import DialogFile, Task
from callframe.slu.frames import ANY, Fill, Frame


class Topics:
    def __init__(
        self, spec: DialogFile, slots_of: Mapping[str, set[str]], default: str, order_slot: str
    ) -> None:
        self._spec, self._slots_of, self._default, self._order_slot = spec, slots_of, default, order_slot

    def task(self, topic: Topic) -> Task:
        return self._spec.tasks.get(topic.task or "", Task())

    def active(self, topic: Topic) -> tuple[Fill, ...]:
        """The values that the current task uses."""
        if self.task(topic).aside:
            return topic.aside
        usable = self._slots_of.get(topic.task or "", set()) | {self._spec.identity}
        return tuple(fill for fill in topic.fills if fill.slot in usable)

    def missing(self, topic: Topic) -> list[str]:
        task, filled = self.task(topic), {fill.slot for fill in self.active(topic) if not fill.negated}
        return [] if filled.intersection(task.enough) else [slot for slot in task.needs if slot not in filled]

    def merged(self, topic: Topic, frame: Frame) -> Topic:
        following = replace(topic, task=frame.intent or topic.task or self._default)
        if self.task(following).aside:
            aside = _replaced(() if frame.intent else topic.aside, frame.fills)
            return self._with_borrowed(replace(following, aside=aside), topic)
        return replace(following, fills=_replaced(self._inherited(topic, frame), frame.fills), aside=())

    def _inherited(self, topic: Topic, frame: Frame) -> tuple[Fill, ...]:
        subject = self._spec.subject
        old = [fill for fill in topic.fills if fill.slot in subject and fill.value != ANY]
        new = [fill for fill in frame.fills if fill.slot in subject and not fill.negated]
        changed = any(fill not in old and fill.slot in _slots(old) for fill in new)
        restated = bool(subject) and _slots(new) == set(subject) and (changed or _slots(old) == set(subject))
        if restated:
            return ()
        if changed and frame.intent:
            return tuple(fill for fill in old if fill.value not in [item.value for item in new])
        dropped = set(self._spec.passing + self.task(topic).passing) if frame.intent else set()
        if self._spec.identity in _slots(frame.fills):
            dropped.add(self._order_slot)  # the row is chosen, so "cheapest" has done its work
        elif frame.fills and self._spec.identity:
            dropped.add(self._spec.identity)
        return tuple(fill for fill in topic.fills if fill.slot not in dropped)

    def _with_borrowed(self, topic: Topic, earlier: Topic) -> Topic:
        for slot in self.missing(topic):
            for source in self.task(topic).borrow.get(slot, []):
                found = [
                    fill
                    for fill in earlier.aside + earlier.fills
                    if fill.slot == source and fill.value != ANY
                ]
                if found and not found[0].negated:
                    return replace(topic, aside=(*topic.aside, replace(found[0], slot=slot)))
        return topic


def without(fills: Iterable[Fill], slots: Iterable[str]) -> tuple[Fill, ...]:
    unwanted = set(slots)
    return tuple(fill for fill in fills if fill.slot not in unwanted)


def _slots(fills: Iterable[Fill]) -> set[str]:
    return {fill.slot for fill in fills}


def _replaced(old: tuple[Fill, ...], new: tuple[Fill, ...]) -> tuple[Fill, ...]:
    """A value replaces the slot's old ones. "Not X" only takes X away, and adds to other exclusions."""
    given = _slots(fill for fill in new if not fill.negated)
    denied = [(fill.slot, fill.value) for fill in new if fill.negated]
    return (*(fill for fill in old if fill.slot not in given and (fill.slot, fill.value) not in denied), *new)
