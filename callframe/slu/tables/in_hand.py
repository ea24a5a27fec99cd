"""What the talk is about when a clause comes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from callframe.domain.spans import Span
from callframe.slu.columns import cues
from callframe.slu.columns.spec import ASKED, SUMMARY, ColumnSlot
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import SlotValue
from callframe.slu.tables.spec import IT, OTHERS, THEY
from callframe.slu.tables.views import TableSchema


class InHand(NamedTuple):
    table: str | None = None
    slots: frozenset[str] = frozenset()  # those that the request has values for


NOTHING_IN_HAND = InHand()


def in_hand(schema: TableSchema | None, state: DialogState, spans: Sequence[Span]) -> InHand:
    return InHand(_table(schema, state, spans), frozenset(fill.slot for fill in state.known))


def _table(schema: TableSchema | None, state: DialogState, spans: Sequence[Span]) -> str | None:
    """After "which product sells best", "it" is a product, though orders were added up.

    And after "where is the class", "is there parking there" is about that place.
    """
    pronouns = [span.meanings[THEY] for span in spans if THEY in span.meanings]
    if not schema or not pronouns or any(OTHERS in span.meanings for span in spans):
        return state.table
    found = [best_group(fill, schema.columns) for fill in state.known]
    if cues.WHETHER in spans[0].meanings or (
        spans[1:] and cues.WHICH in spans[0].meanings and THEY in spans[1].meanings
    ):
        asked = (schema.columns[fill.value] for fill in state.known if fill.slot == ASKED)
        told = (column.points_to for column in asked if column.points_to)
        found += [table for table in told if pronouns[-1] != IT or schema.tables[table].premises]
    return next(filter(None, found), state.table)


def best_group(fill: SlotValue, columns: Mapping[str, ColumnSlot]) -> str | None:
    """The table whose rows a summary ranks."""
    column = columns.get(fill.value.get("by")) if fill.kind == SUMMARY and "end" in fill.value else None
    return (column.points_to or (column.table if column.names_row else None)) if column else None
