"""A slot, as `frames.yaml` declares it."""

from typing import Literal, get_args

from callframe.domain.files import Spec

ContactType = Literal["phone", "postcode", "email"]
CONTACT_TYPES: tuple[ContactType, ...] = get_args(ContactType)


class Slot(Spec):
    type: str = "name"  # a key of `slot_types.RESOLVERS`
    single: bool = False  # a second value replaces the first, unless a conjunction joins them
    joint: bool = False  # "A and B" means both at once, not either
    adds: bool = False  # for a number: "two adults and one child" is their sum
    after: str | None = None  # for a date: the slot that "the next day" counts from
    near: bool = False  # for a date: "the next day" counts from its own, and the dialog places a bare weekday
    time: str | None = None  # for a date: the slot for its time of day
    intent: str | None = None  # reported in place of the frame's when this slot is filled
    split_into: tuple[str, str] | None = None  # for a person's name: the slots for its first and last part
    opens: str | None = None  # for the same: the frame that a caller enters by saying only who they are
    tags: list[str] = []  # the slot tagger's labels for it

    @property
    def is_dictated(self) -> bool:
        """No grammar lists its values, so every word of one counts."""
        return self.type in ("text", *CONTACT_TYPES)

    @property
    def is_signal(self) -> bool:
        """The dialog rules see its values, and the context never keeps them."""
        return self.type == "signal"
