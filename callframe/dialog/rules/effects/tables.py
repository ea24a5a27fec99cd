"""Carries the talk from one table to another: "and what is their phone number"."""

from contextlib import suppress
from dataclasses import replace

from callframe.db.query.builder import Inexpressible
from callframe.db.query.relatives import Relatives
from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import effect, set_frames
from callframe.dialog.rules.effects.request import forget
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.columns.spec import ASKED, CHOSEN, EITHER, EXTREME, QUESTION_SLOTS, SUMMARY, TOP
from callframe.slu.semantics.frames import Frame, SlotValue
from callframe.slu.tables.in_hand import best_group
from callframe.slu.tables.sales import SALES
from callframe.slu.tables.spec import IT, NAMED, OTHERS, PICK, REFERS, THEY
from callframe.turn import Row

MAX_ROWS_CARRIED = 200


@effect
def follow_table(call: TurnState, searches: Searches) -> None:
    """A request for another table's rows starts afresh, but for the rows that it points back at."""
    held, frame = call.after.topic, call.frames[-1]
    if not frame.table or not held.table or call.before.pending:
        return
    with suppress(Inexpressible):
        talk = _FollowUp(call, searches, held, frame)
        if (carried := talk.carried()) is not None:
            forget(call, searches)
            own = without(frame.fills, [str(searches.spec.identity)])
            own = tuple(fill for fill in own if fill.slot != ASKED or fill.value not in slots_in(carried))
            if len(carried) > MAX_ROWS_CARRIED:
                carried, frame = (
                    [],
                    replace(frame, leftovers=(*frame.leftovers, str(call.heard.get(REFERS, "")))),
                )
            intent = frame.intent or searches.topics.default
            set_frames(call, [replace(frame, intent=intent, fills=(*carried, *own))])


class _FollowUp:
    def __init__(self, call: TurnState, searches: Searches, held: Topic, frame: Frame) -> None:
        self._call, self._searches, self._held, self._frame = call, searches, held, frame
        self._columns = searches.source.builder.evidence.column_slots
        self._identity = str(searches.spec.identity)

    def carried(self) -> list[SlotValue] | None:
        """None if the request in hand simply goes on."""
        call, frame, held = self._call, self._frame, self._held
        refers = call.heard.get(REFERS)
        if refers and (best := self._best_groups()):
            return best
        if isinstance(refers, str) and refers in self._columns and frame.table == held.table:
            return self._by_link(refers)
        if frame.table == held.table and self._narrows_sales():
            return list(without(held.fills, slots_in(frame.fills)))
        if frame.table == held.table:
            return self._told_relative() if refers == THEY and self._asks_for_rows() else None
        has_conditions = bool(slots_in(frame.fills) - {*QUESTION_SLOTS, self._identity}) or bool(
            frame.problems
        )
        only_asks = not has_conditions and "noun" not in call.heard and slots_in(frame.fills) == {ASKED}
        points_back = refers or PICK in call.heard or (only_asks and len(self._rows()) == 1)
        slot = self._name_slot(str(held.table))
        if (NAMED in slots_in(frame.fills) and refers != THEY) or not points_back or not self._is_related():
            return []
        if refers and (told := self._told(str(frame.table))):
            return told
        named = values_of(held.fills, self._name_slot(str(frame.table)))
        if named and refers in (IT, None):  # back to the row that the last question was by way of
            return [
                replace(fill, slot=NAMED, standing="firm") if fill.kind != CHOSEN else self._as_choice(fill)
                for fill in named
            ]
        return [
            SlotValue(slot, CHOSEN, {"row": row[self._identity]}, words=self._name_of(row))
            for row in self._rows()
        ]

    def _best_groups(self) -> list[SlotValue]:
        """The rows that came top, as a condition on the table that is now asked for."""
        table = next(filter(None, (best_group(fill, self._columns) for fill in self._held.fills)), None)
        if (
            not table
            or NAMED in slots_in(self._frame.fills)
            or not (answers := self._searches.answers(self._held))
        ):
            return []
        slot = self._name_slot(table)
        own, kind = NAMED if table == self._frame.table else slot, self._columns[slot].takes[:1]
        names = [row["group"] for row in answers[0].rows[: MAX_ROWS_CARRIED + 1] if kind]
        return [SlotValue(own, kind[0], name, words=str(name)) for name in names]

    def _narrows_sales(self) -> bool:
        """ "And in March" asks for the same sum. An order's total is not all for one of its products."""
        held, slots = self._held, slots_in(self._frame.fills)
        is_sum = any(fill.kind == SUMMARY and SALES in fill.value for fill in held.fills)
        is_line = self._columns[self._name_slot(str(held.table))].points_to
        is_own = all(
            self._columns[slot].table == held.table for slot in slots - {NAMED} if slot in self._columns
        )
        goes_on = (
            "follows" in self._call.heard
            and "noun" not in self._call.heard
            and slots.isdisjoint(QUESTION_SLOTS)
        )
        return is_sum and bool(slots) and goes_on and bool(is_line or is_own)

    def _told(self, table: str) -> list[SlotValue]:
        """The rows of this table that the last answer named, as its field."""
        asked = ((fill.value, self._columns[fill.value]) for fill in values_of(self._held.fills, ASKED))
        keys = [column.key or slot for slot, column in asked if column.points_to == table]
        own = self._columns[self._name_slot(table)]
        names = dict.fromkeys(row[key] for key in keys for row in self._rows() if row[key])
        return [
            SlotValue(NAMED, own.takes[0], name, words=name) for name in names if own.unique and own.takes
        ]

    def _is_related(self) -> bool:
        builder = self._searches.source.builder
        start = builder.rules.lookups[
            str(builder.lookup_for(self._searches.topics.default, (), self._frame.table))
        ]
        relatives = Relatives(builder.rules, self._columns, start.select[0].table)
        return relatives.hop(self._name_slot(str(self._held.table))) is not None

    def _asks_for_rows(self) -> bool:
        """ "What else do they supply", and not "how much are they"."""
        return (
            not values_of(self._frame.fills, ASKED)
            and NAMED not in slots_in(self._frame.fills)
            and bool(self._frame.intent)
        )

    def _told_relative(self) -> list[SlotValue] | None:
        """After "who supplies it", "they" are the supplier."""
        asked = [fill.value for fill in values_of(self._held.fills, ASKED)]
        column = self._columns[asked[0]] if len(asked) == 1 else None
        if (
            not column
            or not column.points_to
            or not column.takes
            or (
                "follows" in self._call.heard
                and "noun" not in self._call.heard
                and slots_in(self._frame.fills) - set(QUESTION_SLOTS)
            )
        ):
            return None
        return self._by_link(asked[0])

    def _by_link(self, slot: str) -> list[SlotValue] | None:
        """The rows that point where those in hand do, or that point at them if it is the same table."""
        column = self._columns[slot]
        is_own = column.points_to == column.table and self._call.heard.get(REFERS) == slot
        names = dict.fromkeys(
            self._name_of(row) if is_own else row[column.key or slot] for row in self._rows()
        )
        told = [
            SlotValue(slot, kind, name, words=name) for name in names if name for kind in column.takes[:1]
        ]
        known = values_of(self._held.fills, NAMED) if OTHERS in self._call.heard else []
        return [*told, *(replace(fill, negated=True, standing="firm") for fill in known)] if told else None

    def _rows(self) -> list[Row]:
        """The one that was pointed at, or else all that the last answer was about."""
        picked = values_of(self._frame.fills, self._identity)
        questions = [slot for slot in self._searches.spec.passing if slot not in (EXTREME, TOP, EITHER)]
        fills = picked or without(self._held.fills, questions)
        answers = self._searches.answers(replace(self._held, fills=tuple(fills)))
        return list(answers[0].rows[: MAX_ROWS_CARRIED + 1]) if answers else []

    def _name_slot(self, table: str) -> str:
        return next(
            slot for slot, column in self._columns.items() if column.names_row and column.table == table
        )

    def _name_of(self, row: Row) -> str:
        return str(next(iter(row.values())) or "")

    def _as_choice(self, fill: SlotValue) -> SlotValue:
        return SlotValue(self._identity, self._identity, fill.value["row"])
