"""Whose diary a booking is in, where each row of the domain's search has one, as restaurants do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.transactions.diary.steering import STEP
from callframe.dialog.transactions.diary.wish import note, noted
from callframe.domain.spans import Value
from callframe.slu.semantics.frames import ANY, Frame, SlotValue
from callframe.turn import Row

ALTERNATIVE = "alternative"  # a signal: some other row
_ELSE = ("later", "other_time")  # the steps that "anything else" is, among times


class DiaryOwners:
    def __init__(
        self, searches: Searches, found_by: Sequence[str], held: Sequence[SlotValue], in_hand: Sequence[Row]
    ) -> None:
        """`in_hand` are the rows that the caller last heard outside the booking."""
        self._searches, self._found_by, self._held, self._in_hand = searches, found_by, held, in_hand
        self.slot = str(searches.spec.identity)

    def suggested(self) -> Row | None:
        """The one row in hand, or else the first that fits the conditions and was not turned down."""
        wishes = tuple(fill for fill in self._held if fill.slot in self._found_by)
        rows = self._in_hand if len(self._in_hand) == 1 else ()
        if wishes and not rows:
            rows = self._searches.answers(Topic(self._searches.topics.default, wishes))[0].rows
        refused = [None, *(fill.value for fill in self._held if fill.slot == self.slot and fill.negated)]
        return next((row for row in rows if row.get(self.slot) not in refused), None)

    def meant(self, frame: Frame, heard: Mapping[str, Value]) -> Frame:
        """The turn's frame, with the row that it takes or turns down."""
        slot, said = self.slot, slots_in(frame.fills)
        if slot in said or heard.get("goal", "book") != "book":
            return frame
        chosen, reopened = values_of(self._held, slot), note(slot, ANY)
        is_no = heard.get("answer") == "no"
        if wishes := [fill.words for fill in frame.fills if fill.slot in self._found_by]:
            if not chosen:
                return frame
            if is_no or ALTERNATIVE in heard or "amend" in heard:
                return _with(frame, reopened)
            # "One of us is vegetarian" asks for no other place.
            fills = without(frame.fills, self._found_by)
            return replace(frame, fills=fills, leftovers=(*frame.leftovers, *wishes))
        if chosen:
            return _with(frame, reopened, replace(chosen[0], negated=True)) if ALTERNATIVE in heard else frame
        if "move" in heard or not (row := self.suggested()):
            return frame
        if ALTERNATIVE in heard or noted(frame.fills, STEP) in _ELSE or (is_no and not said):
            rest = replace(frame, fills=without(frame.fills, [STEP]))
            return _with(rest, replace(note(slot, row[slot]), negated=True))
        agrees = not is_no and (frame.intent or heard.get("answer") == "yes" or "pick" in heard)
        return _with(frame, note(slot, row[slot])) if agrees else frame


def _with(frame: Frame, *fills: SlotValue) -> Frame:
    return replace(frame, fills=(*frame.fills, *fills))
