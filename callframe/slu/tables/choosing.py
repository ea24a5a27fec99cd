"""Reads a clause as a request for each likely table, and keeps the best reading."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from callframe.domain.spans import Span
from callframe.slu.columns import cues
from callframe.slu.columns.clause import ColumnClause
from callframe.slu.columns.spec import (
    ASK,
    ASKED,
    COUNTED,
    EXTREME,
    LIKE,
    NAME,
    ColumnSlot,
)
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import Mention
from callframe.slu.tables.checking import RelativesCheck
from callframe.slu.tables.contents import contents_wanted
from callframe.slu.tables.in_hand import InHand
from callframe.slu.tables.pointing import bind_pronoun, bind_siblings
from callframe.slu.tables.sales import SalesQuestion
from callframe.slu.tables.shape import ClauseShape
from callframe.slu.tables.spec import (
    POINTER,
    UNSERVED,
)
from callframe.slu.tables.views import ELSEWHERE, TableSchema

# What speaks for a reading.
_UNEXPLAINED = -3.0  # each word that it leaves over
_HEAD = 2.0  # the clause names its rows: "which suppliers"
_OF_NAMED_ROW = 2.0  # or asks for them as a field of one row: "the supplier of Chai"
_TALLY = 2.5  # it has a column for what is counted of each row
_IDLE_RANK = -2.0  # "the dearest that Acme makes" ranks nothing if Acme is the row asked for
_NAMED, _BORROWED = 0.6, 0.1  # a name is of its own rows, or is one that they take from a relative
_GOODS = 0.45  # "something from Italy" is a product, and not its supplier
_IN_HAND, _WHAT_ABOUT = 0.5, 0.3
_SAME_SLOT = 1.5  # "what about dairy" gives a condition of the request in hand anew
_SUBJECT = 1.0  # "does she teach in Leeds" is about her
_STEP, _PART = -0.3, -0.4  # each table on the way to a condition, and each name that is said only in part

_ASKING = (ASK, NAME, LIKE)

Binder = Callable[[Sequence[Span], Mapping[str, ColumnSlot]], ColumnClause]


@dataclass
class TableReading:
    table: str
    clause: ColumnClause
    refused: set[int]  # the positions of words that it cannot serve, whatever else they might be
    unexplained: int
    score: float

    @property
    def spans(self) -> list[Span]:
        placed = enumerate(self.clause.spans)
        return [
            replace(span, meanings={ELSEWHERE: span.text}) if at in self.refused else span
            for at, span in placed
        ]


class TableChooser:
    def __init__(
        self,
        schema: TableSchema,
        spans: Sequence[Span],
        held: InHand,
        harmless: frozenset[str],
        bind: Binder,
    ) -> None:
        self._shape = ClauseShape(schema, spans, held)
        self._schema, self._harmless, self._bind = schema, harmless, bind

    def best(self) -> TableReading:
        shape = self._shape
        first, *others = sorted(self._candidates(), key=lambda table: -self._promise(table))
        best = self._read(first, shape.head)
        for table in others:
            if self._promise(table) > best.score:
                best = max(best, self._read(table, shape.head), key=lambda one: one.score)
        if contents := contents_wanted(shape, best.table, best.clause):
            other = self._read(contents, None, shape.head if best.table in shape.heads else None)
            best = other if other.unexplained <= best.unexplained else best
        if not bind_siblings(shape, best.table, best.clause):
            bind_pronoun(shape, best.table, best.clause)
        return best

    def of_sales(self, question: SalesQuestion) -> TableReading:
        """An order's total is not all for one of its products, so no condition may be on several rows."""
        schema, readings = self._schema, []
        for table in (name for name, spec in schema.tables.items() if spec.sales):
            reading, mentions = self._read(table, None), question.mentions(table)
            clause, relatives = reading.clause, schema.tables[table].relatives
            others = {schema.table_of(item.slot) for item in clause.valued.values()} - {table}
            is_ranked = any(item.slot in (EXTREME, COUNTED) for item in clause.mentions)
            if not mentions or is_ranked or any(relatives[other].many for other in others):
                mentions = [Mention(UNSERVED, UNSERVED, UNSERVED, 0, "", "refused")]
                reading.refused |= question.used
                reading.score += _UNEXPLAINED * len(self._shape.spans)
            clause.mentions[:] = [*(item for item in clause.mentions if item.slot != ASKED), *mentions]
            clause.used = (clause.used | question.used) - reading.refused
            readings.append(reading)
        best = max(readings, key=lambda one: one.score)
        bind_pronoun(self._shape, best.table, best.clause)
        return best

    def _promise(self, table: str) -> float:
        """The most that a reading can score, so that hopeless ones need not be made."""
        shape = self._shape
        own = [column for column in self._schema.columns.values() if column.table == table]
        name = self._schema.columns[self._schema.tables[table].named]
        is_named = any(shape.has(at, *name.takes, name.parts or "") for at in range(len(shape.spans)))
        is_linked = (is_named or table == shape.held) and any(one.points_to in shape.heads for one in own)
        return (
            _HEAD * (table in shape.heads)
            + _NAMED * is_named
            + _OF_NAMED_ROW * is_linked
            + _TALLY * (table == shape.tallied)
            + _GOODS * (table == shape.goods)
            + _SAME_SLOT * (table == shape.held and shape.is_fragment())
            + (_IN_HAND + _WHAT_ABOUT + _SUBJECT * shape.is_subject()) * (table == shape.held)
        )

    def _candidates(self) -> list[str]:
        shape = self._shape
        schema = self._schema
        slots = (schema.of_concepts.get(concept) for span in shape.spans for concept in span.meanings)
        spoken = {schema.table_of(slot) for slot in slots if slot}
        has_figures = any(isinstance(value, dict) for span in shape.spans for value in span.meanings.values())
        usual = [shape.held or next(iter(schema.tables)), *[next(iter(schema.tables))] * has_figures]
        return [table for table in schema.tables if table in spoken or table in (*usual, shape.goods)]

    def _read(self, table: str, head: int | None, holder: int | None = None) -> TableReading:
        shape = self._shape
        view = self._schema.view(table, shape.spans, shape.nouns, table == shape.tallied)
        clause = self._bind(view.spans, view.columns)
        check = RelativesCheck(self._schema, table, clause, shape.nouns)
        pointed = (
            shape.pronoun + 1 if shape.pronoun is not None and shape.has(shape.pronoun, POINTER) else None
        )
        check.run(head, pointed if holder is None and pointed != head else holder)
        clause.used -= check.refused
        if check.is_unserved:
            clause.mentions.append(Mention(UNSERVED, UNSERVED, UNSERVED, 0, "", "refused"))
        left = {at for at in clause.free() if self._harmless.isdisjoint(view.spans[at].meanings)}
        unexplained = len(left | check.refused) + sum(item.kind == UNKNOWN for item in clause.mentions)
        score = _UNEXPLAINED * unexplained + _STEP * check.steps + self._fitness(table, clause)
        return TableReading(table, clause, check.refused, unexplained, score)

    def _fitness(self, table: str, clause: ColumnClause) -> float:
        shape = self._shape
        columns = self._schema.columns
        named = [item for item in clause.named_rows() if item.kind != UNKNOWN]
        is_borrowed = columns[self._schema.tables[table].named].points_to is not None
        asked = [columns[item.value] for item in clause.mentions if item.slot == ASKED]
        picks = any(
            shape.has(at, cues.POSITION) and shape.has(at + 1, cues.ONE) for at in range(len(shape.spans))
        )
        points_back = not named and (shape.pronoun is not None or picks) and table == shape.held
        score = _HEAD * (table in shape.heads) + bool(named) * (_BORROWED if is_borrowed else _NAMED)
        links = [column for column in asked if column.points_to in shape.heads]
        if (named or points_back) and not is_borrowed and any(map(self._is_all_that_is_asked, links)):
            score += _OF_NAMED_ROW
        ranked = (slot for item in clause.mentions if item.slot == EXTREME for slot in item.value.values())
        if named and any(columns[slot].table != table for slot in ranked):
            score += _IDLE_RANK
        if table == shape.tallied and any(column.counts for column in asked):
            score += _TALLY
        score += _GOODS * (table == shape.goods)
        if table == shape.held and (not shape.heads or points_back):
            score += _IN_HAND + _WHAT_ABOUT * shape.is_fragment() + _SUBJECT * shape.is_subject()
            is_anew = bool(clause.valued) and shape.known.issuperset(
                item.slot for item in clause.valued.values()
            )
            score += _SAME_SLOT * (is_anew and shape.is_fragment())
        return score + _PART * sum(item.kind == columns[item.slot].parts for item in clause.valued.values())

    def _is_all_that_is_asked(self, link: ColumnSlot) -> bool:
        """Not so in "where is the supplier of Chai"."""
        schema = self._schema
        return not any(
            schema.table_of(slot) == link.points_to and not schema.columns[slot].names_row and role in _ASKING
            for span in self._shape.spans
            if link.words not in span.meanings
            for concept, role in span.meanings.items()
            if (slot := schema.of_words.get(concept))
        )
