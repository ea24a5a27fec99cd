"""The answer that each of a domain's questions calls for, derived from its slots, forms and facts."""

from callframe.dialog.context.identification import ASKS_FACT
from callframe.dialog.context.state import ASKS_DEPARTMENT, Context
from callframe.dialog.spec import DialogFile
from callframe.domain.lexicon import Lexicon
from callframe.expectation import AnswerKind, Expectation
from callframe.slu.columns.spec import ColumnSlot
from callframe.slu.frames.rules import FrameRules
from callframe.slu.identity.records import IdentitySpec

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
        self._slots = {slot: self._of_slot(slot, frames, dialog) for slot in frames.slots}
        self._facts = {
            fact.column: Expectation("digits" if fact.kind == "number" else fact.kind)
            for fact in (identity.facts if identity else ())
        }
        self._yes_no = Expectation("yes_no", self._rules("yes", "no"))

    def after(self, context: Context) -> Expectation | None:
        """None unless the last reply asked something in particular."""
        if context.asked == ASKS_DEPARTMENT:
            return None
        if context.expected == ASKS_FACT:
            return self._facts.get(context.identity.asking or "")
        if not context.candidates and (context.pending or context.asked or context.offers_more):
            return self._yes_no
        return self._slots.get(context.expected or "")

    def _of_slot(self, name: str, frames: FrameRules, dialog: DialogFile) -> Expectation:
        slot, forms = frames.slots[name], dialog.transactions.values()
        if any(name in form.verbatim for form in forms):
            return Expectation("text")
        if isinstance(slot, ColumnSlot):
            concepts = [*slot.takes, slot.parts]
        else:
            cases = (case for cases in frames.cases.values() for case in cases if case.slot == name)
            heads = (case.pattern.head for case in cases if case.constant is None)
            concepts = [concept for head in heads for concept, _ in head.options]
        if any(name == form.reference for form in forms) and isinstance(keys := dialog.keypad.get(name), int):
            return Expectation("digits", self._rules(*concepts), keys)
        return Expectation(_KIND_OF_TYPE.get(slot.type, "value"), self._rules(*concepts))

    def _rules(self, *names: str | None) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys(names) if name and name in self._known)
