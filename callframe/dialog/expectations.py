"""The answer that each of a domain's questions calls for, derived from its slots, forms and facts."""

from collections.abc import Iterable
from functools import partial

from callframe.dialog.context.identification import ASKS_FACT
from callframe.dialog.context.state import ASKS_DEPARTMENT, Context
from callframe.dialog.spec import DialogFile
from callframe.domain.lexicon import Lexicon
from callframe.expectation import AnswerKind, Expectation
from callframe.slu.columns.spec import ColumnSlot
from callframe.slu.frames.rules import Case, FrameRules
from callframe.slu.identity.records import IdentitySpec

_CONTROL = ("command", "answer")  # the signals that any question may get
_KIND_OF_TYPE: dict[str, AnswerKind] = {
    "text": "name",
    "phone": "phone",
    "postcode": "postcode",
    "email": "email",
    "date": "date",
    "calendar": "date",
    "weekday": "date",
    "time": "time",
    "number": "number",
}


class Expectations:
    def __init__(
        self, lexicon: Lexicon, frames: FrameRules, dialog: DialogFile, identity: IdentitySpec | None
    ) -> None:
        self._known = {*lexicon.entities, *lexicon.cues}
        self._frames, self._dialog = frames, dialog
        self._cases = [case for cases in frames.cases.values() for case in cases]
        commands = self._heads(case for case in self._cases if case.slot in _CONTROL)
        self._expect = partial(Expectation, commands=commands)
        self._facts = {
            fact.column: self._expect("digits" if fact.kind == "number" else fact.kind)
            for fact in (identity.facts if identity else ())
        }

    def after(self, context: Context) -> Expectation | None:
        """None unless the last reply asked something in particular."""
        if context.asked == ASKS_DEPARTMENT:
            return None
        if context.expected == ASKS_FACT:
            return self._facts.get(context.identity.asking or "")
        if not context.candidates and (context.pending or context.asked or context.offers_more):
            return self._expect("yes_no", self._heads(case for case in self._cases if case.slot == "answer"))
        return self._of_slot(context.expected) if context.expected in self._frames.slots else None

    def _of_slot(self, name: str) -> Expectation:
        slot, forms = self._frames.slots[name], self._dialog.transactions.values()
        if any(name in form.verbatim for form in forms):
            return self._expect("text")
        if isinstance(slot, ColumnSlot):
            concepts = tuple(concept for concept in (*slot.takes, slot.parts) if concept)
        else:
            concepts = self._heads(
                case for case in self._cases if case.slot == name and case.constant is None
            )
        keys = self._dialog.keypad.get(name)
        if isinstance(keys, int) and any(name == form.reference for form in forms):
            return self._expect("digits", concepts, keys)
        return self._expect(_KIND_OF_TYPE.get(slot.type, "value"), concepts)

    def _heads(self, cases: Iterable[Case]) -> tuple[str, ...]:
        concepts = (concept for case in cases for concept, _ in case.pattern.head.options)
        return tuple(concept for concept in dict.fromkeys(concepts) if concept in self._known)
