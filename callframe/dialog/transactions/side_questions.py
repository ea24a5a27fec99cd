"""A question in the middle of a form is answered in a context of its own, while the form waits."""

from collections.abc import Sequence
from dataclasses import replace

from callframe.dialog.context.state import Context
from callframe.dialog.spec import DialogFile
from callframe.slu.semantics.frames import Frame

_OF_THE_FORM = ("topic", "history", "expected", "asked", "offer", "listed", "chosen_from", "shown", "said")


def for_turn(context: Context, frames: Sequence[Frame], spec: DialogFile) -> Context:
    """The context that these frames belong in."""
    intents = {frame.intent for frame in frames if frame.intent}
    if any(map(spec.form_at, intents)):
        return resumed(context)
    if not intents or not spec.form_at(context.topic.task):
        return context
    blank = Context(topic=context.beside, listed=context.beside_rows)
    return replace(
        context,
        **{name: getattr(blank, name) for name in _OF_THE_FORM},
        pending=(),
        candidates=(),
        waiting=context if context.topic.goal else None,
    )


def resumed(context: Context) -> Context:
    """With the waiting form's question open again."""
    if not (form := context.waiting):
        return context
    return replace(
        context,
        **{name: getattr(form, name) for name in _OF_THE_FORM},
        pending=(),
        candidates=(),
        next_row=0,
        waiting=None,
        beside=context.topic,
        beside_rows=context.listed,
    )


def is_over(context: Context, act: str) -> bool:
    """The reply to a side question leaves nothing open, so the form's question can follow it."""
    is_open = context.pending or context.faq or context.errand or context.expected
    return not (is_open or act in ("repeat", "wait") or (act == "answer" and context.offers_more))
