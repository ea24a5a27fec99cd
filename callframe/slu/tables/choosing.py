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
    QUESTION_SLOTS,
    ROW,
    SOME,
    VERB,
    ColumnSlot,
)
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import AND, Mention
from callframe.slu.semantics.patterns import ARTICLE
from callframe.slu.tables.checking import RelativesCheck
from callframe.slu.tables.in_hand import InHand
from callframe.slu.tables.sales import BUYING, SALES, SalesQuestion
from callframe.slu.tables.spec import (
    DOES,
    GOODS,
    HOLDER,
    IT,
    OTHERS,
    PICK,
    POINTER,
    REFERS,
    SAME,
    THERE,
    THEY,
    UNSERVED,
    VAGUE,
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
        self._schema, self._spans, self._harmless, self._bind = schema, spans, harmless, bind
        self._held, self._known = held.table if held.table in schema.tables else None, held.slots
        self._nouns = schema.nouns_in(spans)
        self._pronoun = self._find_pronoun()
        self._head = next((at for at in self._nouns if self._is_head(at)), None)
        self._heads = self._asked_by_who() if self._head is None else [self._nouns[self._head]]
        is_among = self._has(0, cues.WHICH) and self._has(1, cues.THOSE, cues.ONE) and 2 not in self._nouns
        if self._held and is_among:
            self._head, self._heads = None, [self._held]  # "which of them sell meat"
        self._tallied = self._find_tallied()
        is_vague = (
            self._has(0, cues.WHICH) and self._has(1, DOES) and self._pronoun is None
        )  # "what do you have"
        wants_goods = not self._heads and (is_vague or any(GOODS in span.meanings for span in spans))
        self._goods = next((name for name, spec in schema.tables.items() if spec.goods and wants_goods), None)

    def best(self) -> TableReading:
        first, *others = sorted(self._candidates(), key=lambda table: -self._promise(table))
        best = self._read(first, self._head)
        for table in others:
            if self._promise(table) > best.score:
                best = max(best, self._read(table, self._head), key=lambda one: one.score)
        if contents := self._contents(best):
            other = self._read(contents, None, self._head if best.table in self._heads else None)
            best = other if other.unexplained <= best.unexplained else best
        return best if self._find_siblings(best) else self._with_pronoun(best)

    def _find_siblings(self, reading: TableReading) -> bool:
        """In "other books by the author of Iron Crown", the name stands for its author."""
        clause, columns = reading.clause, self._schema.columns
        links = [item for item in clause.mentions if item.slot == ASKED and columns[item.value].points_to]
        named = [item for item in clause.named_rows() if item.kind in columns[item.slot].takes]
        link = next((item for item in links if item.position in self._nouns), None)
        is_same = link is not None and self._has(link.position - 1, SAME)
        if not link or len(named) != 1 or (link.position > named[0].position and not is_same):
            return False
        is_other = any(self._has(at, OTHERS) for at in range(len(self._spans)))
        is_wanted = any(at < link.position and table == reading.table for at, table in self._nouns.items())
        if not (is_other or is_wanted or is_same):
            return False
        (name,) = named
        sibling = replace(name, slot=link.value, kind=ROW, value={"kind": name.kind, "name": name.value})
        kept = [item for item in clause.mentions if item is not name and item.value != link.value]
        clause.mentions[:] = [*kept, sibling, *[replace(name, negated=True)] * is_other]
        return True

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
                reading.score += _UNEXPLAINED * len(self._spans)
            clause.mentions[:] = [*(item for item in clause.mentions if item.slot != ASKED), *mentions]
            clause.used = (clause.used | question.used) - reading.refused
            readings.append(reading)
        return self._with_pronoun(max(readings, key=lambda one: one.score))

    def _with_pronoun(self, best: TableReading) -> TableReading:
        earlier = [item for item in best.clause.valued.values() if item.position < (self._pronoun or 0)]
        is_own = any(item.kind != SOME for item in earlier) and not self._has(0, cues.WHETHER)
        is_own |= any(item in best.clause.named_rows() for item in earlier)  # "Ann and her books"
        if (at := self._pronoun) is not None and not is_own:
            value = self._spans[at].meanings.get(THEY) or self._spans[at].meanings[POINTER]
            if link := self._link_before(best, at):
                best.clause.mentions[:] = [item for item in best.clause.mentions if item.value != link]
                value = link
            is_bare = at + 1 not in self._nouns and not self._has(at, cues.THAT_ONE)
            for slot in (REFERS, *[PICK] * (is_bare and value == IT)):
                best.clause.mentions.append(Mention(slot, slot, value, at, "", "pronoun"))
            if value == THEY and not self._has(at, cues.THOSE):
                best.clause.used.add(at)  # as a filler, it would leave "what did he write" a bare "what"
        return best

    def _link_before(self, reading: TableReading, at: int) -> str | None:
        """In "who reports to him" and "what else is in that category", that column is given and not asked."""
        before = reading.clause.beside(at, -1)
        is_given = self._has(before, HOLDER) and reading.table == self._held
        for item in reading.clause.mentions:
            if (
                is_given
                and (item.slot, item.position) == (ASKED, at + 1)
                and self._schema.columns[item.value].points_to
            ):
                return str(item.value)
        asked = (
            item.value for item in reading.clause.mentions if item.slot == ASKED and item.position == at - 1
        )
        return next((slot for slot in asked if self._schema.columns[slot].points_to == reading.table), None)

    def _promise(self, table: str) -> float:
        """The most that a reading can score, so that hopeless ones need not be made."""
        own = [column for column in self._schema.columns.values() if column.table == table]
        name = self._schema.columns[self._schema.tables[table].named]
        is_named = any(self._has(at, *name.takes, name.parts or "") for at in range(len(self._spans)))
        is_linked = (is_named or table == self._held) and any(one.points_to in self._heads for one in own)
        return (
            _HEAD * (table in self._heads)
            + _NAMED * is_named
            + _OF_NAMED_ROW * is_linked
            + _TALLY * (table == self._tallied)
            + _GOODS * (table == self._goods)
            + _SAME_SLOT * (table == self._held and self._is_fragment())
            + (_IN_HAND + _WHAT_ABOUT + _SUBJECT * self._is_subject()) * (table == self._held)
        )

    def _has(self, at: int, *concepts: str) -> bool:
        return 0 <= at < len(self._spans) and not self._spans[at].meanings.keys().isdisjoint(concepts)

    def _find_pronoun(self) -> int | None:
        """ "They" or "that supplier", unless it follows another question of the same sentence."""
        for at, span in enumerate(self._spans):
            if at and AND in span.meanings:
                break
            exists = span.meanings.get(THEY) == THERE and (
                self._has(at - 1, cues.WHETHER) or self._has(at + 1, cues.WHETHER)
            )
            points = POINTER in span.meanings and (at + 1 in self._nouns or at + 1 == len(self._spans) > 1)
            points |= span.meanings.get(POINTER) == IT and self._has(
                at - 1, cues.WHETHER
            )  # "who is that from"
            if points or (THEY in span.meanings and not exists):
                return at
        return None

    def _find_tallied(self) -> str | None:
        """The clinics, in "how many doctors does each clinic have"."""
        counts = any(self._has(at - 1, cues.HOW_MANY) for at in self._nouns)
        each = (at for at in self._nouns if counts and self._has(at - 1, cues.APIECE))
        # "Per supplier country" is not for each supplier.
        return next((self._nouns[at] for at in each if not self._is_field(at + 1)), None)

    def _is_field(self, at: int) -> bool:
        meanings = self._spans[at].meanings if at < len(self._spans) else {}
        return any(role == NAME and concept in self._schema.of_words for concept, role in meanings.items())

    def _is_head(self, at: int) -> bool:
        """Not so in "order 11018", "the seafood category", or the first of "product categories"."""
        table = self._nouns[at]
        is_marker = any(
            self._schema.names_row_of(span, table) for span in self._spans[max(at - 1, 0) : at + 2]
        )
        parts = self._schema.columns[self._schema.tables[table].named].parts or ""
        is_marker |= self._has(at - 1, parts) and self._has(at - 2, ARTICLE) and self._has(at - 3, HOLDER)
        is_pointed = self._pronoun == at - 1 and self._has(at - 1, POINTER) and len(self._nouns) > 1
        return not is_marker and not is_pointed and at + 1 not in self._nouns

    def _asked_by_who(self) -> list[str]:
        """The tables that "who" may ask for. A verb chooses among them."""
        asked = [table for span in self._spans for table in self._schema.speaking_of(span, ASK)]
        doing = {table for span in self._spans for table in self._schema.speaking_of(span, VERB)}
        return [table for table in asked if table in doing] or asked

    def _candidates(self) -> list[str]:
        schema = self._schema
        slots = (schema.of_concepts.get(concept) for span in self._spans for concept in span.meanings)
        spoken = {schema.table_of(slot) for slot in slots if slot}
        has_figures = any(isinstance(value, dict) for span in self._spans for value in span.meanings.values())
        usual = [self._held or next(iter(schema.tables)), *[next(iter(schema.tables))] * has_figures]
        return [table for table in schema.tables if table in spoken or table in (*usual, self._goods)]

    def _read(self, table: str, head: int | None, holder: int | None = None) -> TableReading:
        view = self._schema.view(table, self._spans, self._nouns, table == self._tallied)
        clause = self._bind(view.spans, view.columns)
        check = RelativesCheck(self._schema, table, clause, self._nouns)
        pointed = (
            self._pronoun + 1 if self._pronoun is not None and self._has(self._pronoun, POINTER) else None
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
        columns = self._schema.columns
        named = [item for item in clause.named_rows() if item.kind != UNKNOWN]
        is_borrowed = columns[self._schema.tables[table].named].points_to is not None
        asked = [columns[item.value] for item in clause.mentions if item.slot == ASKED]
        picks = any(
            self._has(at, cues.POSITION) and self._has(at + 1, cues.ONE) for at in range(len(self._spans))
        )
        points_back = not named and (self._pronoun is not None or picks) and table == self._held
        score = _HEAD * (table in self._heads) + bool(named) * (_BORROWED if is_borrowed else _NAMED)
        links = [column for column in asked if column.points_to in self._heads]
        if (named or points_back) and not is_borrowed and any(map(self._is_all_that_is_asked, links)):
            score += _OF_NAMED_ROW
        ranked = (slot for item in clause.mentions if item.slot == EXTREME for slot in item.value.values())
        if named and any(columns[slot].table != table for slot in ranked):
            score += _IDLE_RANK
        if table == self._tallied and any(column.counts for column in asked):
            score += _TALLY
        score += _GOODS * (table == self._goods)
        if table == self._held and (not self._heads or points_back):
            score += _IN_HAND + _WHAT_ABOUT * self._is_fragment() + _SUBJECT * self._is_subject()
            is_anew = bool(clause.valued) and self._known.issuperset(
                item.slot for item in clause.valued.values()
            )
            score += _SAME_SLOT * (is_anew and self._is_fragment())
        return score + _PART * sum(item.kind == columns[item.slot].parts for item in clause.valued.values())

    def _is_subject(self) -> bool:
        return self._pronoun == 1 and self._has(0, cues.WHETHER) and self._head is None

    def _is_fragment(self) -> bool:
        """ "What about Acme" and "no, Acme" go on with the request in hand."""
        asks = (cues.WHICH, cues.CALLED, cues.WHETHER, cues.OPENER)
        return not any(self._has(at, *asks) for at in range(len(self._spans)))

    def _is_all_that_is_asked(self, link: ColumnSlot) -> bool:
        """Not so in "where is the supplier of Chai"."""
        schema = self._schema
        return not any(
            schema.table_of(slot) == link.points_to and not schema.columns[slot].names_row and role in _ASKING
            for span in self._spans
            if link.words not in span.meanings
            for concept, role in span.meanings.items()
            if (slot := schema.of_words.get(concept))
        )

    def _contents(self, reading: TableReading) -> str | None:
        """ "What is in order 12", "what does she sell" and "any seafood" ask for the rows that it holds."""
        clause, spec = reading.clause, self._schema.tables[reading.table]
        if any(
            item.slot in QUESTION_SLOTS and item.slot not in (COUNTED, EXTREME) for item in clause.mentions
        ):
            return None
        is_bought = self._has(1, DOES) and any(BUYING in span.meanings for span in self._spans)
        if spec.sales and spec.numbered and self._head is None and self._has(0, cues.WHICH) and is_bought:
            return spec.contents  # "what did Acme buy in March"
        named = [item.position for item in clause.named_rows() if item.kind != UNKNOWN]
        at = next(iter(named), self._pronoun if self._head is None else self._head)
        if reading.table in self._heads and self._head != at:
            return None
        if spec.sorts and clause.valued and reading.table not in self._heads:
            is_called = any(self._has(place, cues.CALLED) for place in range(min(clause.valued)))
            return None if is_called else spec.contents
        if at is None:
            return None
        if named and reading.table not in self._heads and self._is_common_noun(clause, at):
            return spec.contents
        nouns = (place for place in self._nouns if not self._has(place, HOLDER))
        described = {*nouns, *(item.position for item in clause.mentions if item.slot != COUNTED)}
        earlier = [
            place for place in range(at) if not self._has(place, ARTICLE, POINTER) and place not in described
        ]
        before = at if self._has(at, DOES) else max(earlier, default=-1)
        is_vague = any(self._has(place, VAGUE) for place in range(before))
        if is_vague and self._has(before, DOES):
            doers = [
                table
                for span in self._spans[at + 1 : at + 2]
                for table in self._schema.speaking_of(span, VERB)
            ]
            doer = reading.table if named or not doers else doers[0]
            return self._goods_of(doer, at) or self._schema.tables[doer].contents
        return spec.contents if self._has(before, HOLDER) and (is_vague or at != self._head) else None

    def _is_common_noun(self, clause: ColumnClause, at: int) -> bool:
        """ "How many Fords" and "which Ford" ask for cars."""
        name, said = str(clause.valued[at].value).lower(), self._spans[at].text
        is_inflected = said != name and said.startswith(name) and " " not in said[len(name) :]
        return is_inflected or self._has(at - 1, cues.WHICH, cues.HOW_MANY)

    def _goods_of(self, table: str, at: int) -> str | None:
        """ "What has Acme ordered" asks for the products, and not for the orders."""
        tables = self._schema.tables
        is_bought = tables[table].trades and any(
            self._has(place, SALES) for place in range(at, len(self._spans))
        )
        return next((name for name in tables[table].relatives if is_bought and tables[name].goods), None)
