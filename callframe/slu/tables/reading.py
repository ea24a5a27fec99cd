"""Reads a clause on a line of several tables: one question, for one table's rows."""

from collections.abc import Sequence
from dataclasses import replace

from callframe.domain.spans import Span, words_of
from callframe.slu.columns import cues
from callframe.slu.columns.questions import ENDS
from callframe.slu.columns.spec import (
    ASK,
    ASKED,
    EITHER,
    EXTREME,
    STANDING,
)
from callframe.slu.semantics.frames import UNKNOWN, Frame, SlotValue
from callframe.slu.semantics.mentions import AND, OPPOSITES, Mention
from callframe.slu.tables.choosing import Binder, TableChooser, TableReading
from callframe.slu.tables.in_hand import InHand
from callframe.slu.tables.sales import find_sales
from callframe.slu.tables.spec import (
    IT,
    NAMED,
    OF_ALL,
    POINTER,
    THE,
    THEY,
    UNSERVED,
)
from callframe.slu.tables.views import TableSchema


def read_tables(
    schema: TableSchema, spans: Sequence[Span], held: InHand, harmless: frozenset[str], bind: Binder
) -> TableReading:
    spans = _with_definite(schema, _without_units(schema, schema.with_numbers(spans)), held)
    whole = _read_question(schema, spans, held, harmless, bind)
    if not (cut := _second_question(schema, spans)):
        return whole
    first, second = (
        _read_question(schema, part, held, harmless, bind) for part in (spans[:cut], spans[cut + 1 :])
    )
    stands_alone = bool(second.clause.valued) and second.table != first.table
    told = {schema.columns[item.value].points_to for item in first.clause.mentions if item.slot == ASKED}
    is_told = any(
        schema.columns[item.value].points_to == first.table
        for item in whole.clause.mentions
        if item.slot == ASKED
    )
    if (first.table == whole.table or told == {whole.table} or is_told) and not stands_alone:
        return whole
    # One turn has one table, so the caller is told that the second question was passed over.
    rest = Span(spans[cut + 1].start, tuple(words_of(spans[cut + 1 :])), {})
    first.clause.spans, first.refused = [*first.clause.spans, spans[cut], rest], {*first.refused, cut + 1}
    first.clause.used.add(cut)
    first.clause.mentions.append(Mention(UNSERVED, UNSERVED, UNSERVED, 0, "", "refused"))
    return first


def _without_units(schema: TableSchema, spans: list[Span]) -> list[Span]:
    """In "how many bottles of Chai", a bottle is what one of them is, whatever a pack size says."""
    names = {kind for column in schema.columns.values() if column.names_row for kind in column.takes}
    for at, (counting, unit, of, name) in enumerate(
        zip(spans, spans[1:], spans[2:], spans[3:], strict=False), 1
    ):
        is_part = bool(unit.meanings) and unit.meanings.keys() <= {*schema.of_parts, STANDING}
        if (
            cues.HOW_MANY in counting.meanings
            and is_part
            and cues.OF in of.meanings
            and names & name.meanings.keys()
        ):
            return [*spans[:at], replace(unit, meanings={cues.FILLER: unit.text}), *spans[at + 1 :]]
    return spans


def _with_definite(schema: TableSchema, spans: list[Span], held: InHand) -> list[Span]:
    """After an answer about a product, "the supplier" is as good as "that supplier"."""
    nouns, relatives = schema.nouns_in(spans), schema.tables[held.table].relatives if held.table else {}
    at, table = next(iter(nouns.items()), (0, ""))
    if len(nouns) != 1 or not held.slots or table not in relatives or relatives[table].many:
        return spans
    values = {name for column in schema.columns.values() for name in (*column.takes, column.parts)}
    is_narrowed = any(
        name in values or name in (cues.DEGREE, UNKNOWN, THEY) or (name in schema.of_words and role in ENDS)
        for span in spans
        for name, role in span.meanings.items()
        if cues.FILLER not in span.meanings or name == THEY
        if span is not spans[at]
    )
    if is_narrowed or not at or THE not in spans[at - 1].meanings or cues.SEVERAL in spans[at].meanings:
        return spans
    pointer = replace(spans[at - 1], meanings={**spans[at - 1].meanings, POINTER: IT})
    return [*spans[: at - 1], pointer, *spans[at:]]


def _second_question(schema: TableSchema, spans: Sequence[Span]) -> int | None:
    """The place of an "and" between two questions."""
    asking = [
        at
        for at, span in enumerate(spans)
        if span.meanings.keys() & {cues.WHICH, cues.HOW_MANY}
        or any(role == ASK and name in schema.of_words for name, role in span.meanings.items())
    ]
    return next((at - 1 for at in asking[1:] if AND in spans[at - 1].meanings and at - asking[0] > 2), None)


def _read_question(
    schema: TableSchema, spans: Sequence[Span], held: InHand, harmless: frozenset[str], bind: Binder
) -> TableReading:
    if question := find_sales(schema, spans, schema.nouns_in(spans)):
        return TableChooser(schema, question.spans, held, harmless, bind).of_sales(question)
    return TableChooser(schema, spans, held, harmless, bind).best()


def of_table(frame: Frame, schema: TableSchema, table: str, mentions: Sequence[Mention]) -> Frame:
    """The table's own name is `named`. Of a relative, "A and B" needs a row for each."""
    spec = schema.tables[table]
    listed = {
        item.slot for item in mentions if item.joined_by == AND and not item.negated
    } & schema.columns.keys()
    many = {name for name, relative in spec.relatives.items() if relative.many}
    both = {
        slot for slot in listed if schema.columns[slot].table in many and schema.columns[slot].type == "name"
    }
    of_all = {item.slot for item in mentions if item.rule == OF_ALL}

    def own(fill: SlotValue) -> SlotValue:
        slot = NAMED if fill.slot == spec.named else fill.slot
        if slot == EXTREME:
            ((end, ranked),) = fill.value.items()
            if schema.table_of(ranked) != table:  # it chooses among relatives, so it is a condition here
                return replace(fill, slot=ranked, value=end)
        if slot in of_all:  # "no books over ten" was taken for "books of at most ten"
            relation = fill.relation if fill.negated else OPPOSITES.get(fill.relation, fill.relation)
            return replace(fill, relation=relation, negated=True, joint=True)
        if slot == EITHER:
            slots = [NAMED if one == spec.named else one for one in fill.value["slots"]]
            return replace(fill, value={"slots": slots})
        return replace(fill, slot=slot, joint=fill.joint or slot in both, rivals=tuple(map(own, fill.rivals)))

    problems = (replace(one, slot=NAMED) if one.slot == spec.named else one for one in frame.problems)
    return replace(frame, fills=tuple(map(own, frame.fills)), problems=tuple(problems), table=table)
