"""A slot, as `frames.yaml` declares it."""

from typing import Literal

from callframe.domain.files import Spec


class Slot(Spec):
    type: Literal["name", "number", "date", "time", "text", "signal"] = "name"
    single: bool = False  # a second value replaces the first, unless a conjunction joins them
    joint: bool = False  # "A and B" means both at once, not either
    adds: bool = False  # for a number: "two adults and one child" is their sum
    after: str | None = None  # for a date: the slot that "the next day" counts from
    time: str | None = None  # for a date: the slot for its time of day
    intent: str | None = None  # reported in place of the frame's when this slot is filled
    tags: list[str] = []  # the slot tagger's labels for it
