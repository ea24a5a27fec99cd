"""Questions about what was sold: sums over a table of orders or of their lines, which need not be named."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from callframe.domain.spans import Span
from callframe.slu.columns import cues
from callframe.slu.columns.questions import MAX_TOP
from callframe.slu.columns.spec import (
    AMOUNT,
    ASK,
    AVERAGE,
    COUNTED,
    LEAST,
    LIKE,
    MOST,
    NAME,
    SUM,
    SUMMARY,
    TOP,
)
from callframe.slu.semantics.mentions import Mention
from callframe.slu.semantics.patterns import ARTICLE
from callframe.slu.tables.spec import BUYER, MONEY, SELLER, UNITS
from callframe.slu.tables.views import TableSchema

# Cues, and the values of the first.
SALES, LEADING, HOW_MUCH, PRESENT, PAST = "sales", "leading", "how_much", "present", "past"
SOLD, SELLS, SPENT, TAKINGS = "sold", "sells", "spent", "takings"
_UNIT, BUYING = "unit_of_sale", "buying"


@dataclass
class SalesQuestion:
    schema: TableSchema
    said: Sequence[Span]
    at: int
    measure: str = MONEY
    end: str | None = None
    top: int | None = None
    period: str | None = None  # where the groups are months or years
    groups: list[str] = field(default_factory=list)  # the columns that may be meant by "which country"
    used: set[int] = field(default_factory=set)

    @property
    def spans(self) -> list[Span]:
        """What is left to be read as conditions."""
        placed = enumerate(self.said)
        return [
            replace(one, meanings={cues.FILLER: one.text}) if at in self.used else one for at, one in placed
        ]

    def mentions(self, table: str) -> list[Mention] | None:
        """None if this table's rows cannot be added up so."""
        measure = self.schema.tables[table].sales.get(self.measure)
        by = min(self._groupings(table), default=None)
        if not measure or (self.groups and not by):
            return None
        summary = {"figure": SUM, "of": measure, SALES: self.measure}
        summary |= {cues.PERIOD: self.period} if self.period else {}
        summary |= ({"by": by[1]} if by else {}) | ({"end": self.end} if self.end else {})
        found = [Mention(COUNTED, SUMMARY, summary, self.at, self.said[self.at].text, "sales")]
        return found + [Mention(TOP, "number", self.top, self.at, "", "sales")] * bool(self.top)

    def _groupings(self, table: str) -> Iterator[tuple[int, str]]:
        """Each with its distance. A row may count for only one group."""
        schema, relatives = self.schema, self.schema.tables[table].relatives
        for slot in self.groups:
            other = schema.table_of(slot)
            if other == table or (other in relatives and not relatives[other].many):
                yield schema.distance(table, other), slot


def find_sales(schema: TableSchema, spans: Sequence[Span], nouns: Mapping[int, str]) -> SalesQuestion | None:
    is_kept = any(spec.sales for spec in schema.tables.values())
    return _Finder(schema, spans, nouns).question() if is_kept else None


class _Finder:
    def __init__(self, schema: TableSchema, spans: Sequence[Span], nouns: Mapping[int, str]) -> None:
        self._schema, self._spans, self._nouns = schema, spans, nouns

    def question(self) -> SalesQuestion | None:
        is_word = (at for at in self._with(SALES) if self._schema.of_wholes.keys().isdisjoint(self._at(at)))
        at, degree = next(is_word, None), next(filter(self._ranks_sales, self._with(cues.DEGREE)), None)
        if at is None:
            at = degree = next(filter(self._ranks_traders, self._with(LEADING)), None)
        counting = next((one for one in self._with(cues.HOW_MANY, HOW_MUCH) if self._asks_figure(one)), None)
        is_average = any(self._at(one)[cues.TOTAL] == AVERAGE for one in self._with(cues.TOTAL))
        if at is None or is_average or not self._is_asked(at, degree, counting):
            return None
        question = SalesQuestion(self._schema, self._spans, at)
        question.used = {
            *self._with(SALES, cues.TOTAL, _UNIT),
            at,
            *(one for one in (degree, counting) if one is not None),
        }
        if degree is not None:
            question.end = self._at(degree).get(LEADING) or self._at(degree)[cues.DEGREE]
            self._take_top(question, degree)
        self._take_group(question)
        question.measure = self._measure(question, counting)
        return question if question.groups or not question.end else None

    def _at(self, at: int) -> Mapping[str, Any]:
        return self._spans[at].meanings if 0 <= at < len(self._spans) else {}

    def _with(self, *concepts: str) -> list[int]:
        return [at for at, span in enumerate(self._spans) if not span.meanings.keys().isdisjoint(concepts)]

    def _after(self, at: int) -> int:
        return at + 1 + (self._count(at + 1) is not None)

    def _count(self, at: int) -> int | None:
        amount = self._at(at).get(AMOUNT) or {}
        return (
            amount["value"]
            if amount.keys() == {"value"} and amount["value"] in range(2, MAX_TOP + 1)
            else None
        )

    def _ranks_sales(self, at: int) -> bool:
        """As in "best selling" and "bought the most", but not in "sells the most products"."""
        before = at - 1 - (ARTICLE in self._at(at - 1))
        is_beside = SALES in self._at(self._after(at)) or (
            any(one <= before for one in self._with(SALES)) and at + 1 not in self._nouns
        )
        following = self._at(at + 1)
        is_field = any(
            name in self._schema.of_words and role in (NAME, LIKE) for name, role in following.items()
        )
        is_other = is_field and following.keys().isdisjoint((SALES, _UNIT))
        return self._at(at)[cues.DEGREE] in (LEAST, MOST) and is_beside and not is_other

    def _ranks_traders(self, at: int) -> bool:
        """ "Our biggest customer" has nothing but its orders to be big by."""
        table, columns = self._nouns.get(self._after(at)), self._schema.columns.values()
        has_figures = any(
            one.table == table and one.type == "number" and one.counts is None for one in columns
        )
        sellers = (spec.relatives.get(str(table)) for spec in self._schema.tables.values() if spec.sales)
        return not has_figures and any(one and not one.many for one in sellers)

    def _asks_figure(self, at: int) -> bool:
        """ "How many customers bought it" and "how many sales" count rows."""
        return at + 1 not in self._nouns and self._at(at + 1).get(SALES) != TAKINGS

    def _is_asked(self, at: int, degree: int | None, counting: int | None) -> bool:
        word = self._at(at).get(SALES)
        if degree is not None:  # "who sells the most seafood" is about the range
            return word != SELLS or bool(self._with(PAST, BUYING)) or degree == len(self._spans) - 1
        if counting is None:
            is_noun = word == TAKINGS and at not in self._nouns and cues.IN not in self._at(at - 1)
            is_total = word in (SPENT, TAKINGS) and bool(self._with(cues.TOTAL, PAST))
            return (is_noun or is_total) and not self._with(cues.HOW_MANY)
        return bool(self._with(PAST)) or word == TAKINGS or (word != SELLS and not self._with(PRESENT))

    def _take_top(self, question: SalesQuestion, degree: int) -> None:
        for at in (degree - 1, degree + 1):
            if count := self._count(at):
                question.top = count
                question.used.add(at)
        question.used.update(
            at for at in self._with(cues.DEGREE) if abs(at - degree) <= 2
        )  # "top three best"

    def _take_group(self, question: SalesQuestion) -> None:
        for at in self._with(cues.PERIOD):
            columns = self._schema.columns.items()
            dates = (
                slot
                for slot, one in columns
                if one.type == "calendar" and self._schema.tables[str(one.table)].sales
            )
            question.groups, question.period = list(islice(dates, 1)), self._at(at)[cues.PERIOD]
            question.used.add(at)
            return
        leads = (cues.APIECE, *[cues.WHICH] * bool(question.end))
        places = [at + 1 for at in self._with(*leads) if at + 1 not in question.used]
        places += [at for at in self._nouns if question.end and at not in question.used]
        for at in places:
            if groups := self._columns_at(at):
                question.groups = groups
                question.used.add(at)
                return
        if question.end:
            asking = [at for at, span in enumerate(self._spans) if self._schema.speaking_of(span, ASK)]
            tables = self._doers(question.at) if asking else []
            tables = tables or [
                table for table, spec in self._schema.tables.items() if spec.goods and not asking
            ]
            question.groups = [self._schema.tables[table].named for table in tables]
            question.used.update(asking)

    def _doers(self, at: int) -> list[str]:
        """Buyers for "who bought the most", and otherwise whoever handles the orders."""
        role = BUYER if self._at(at).get(SALES) == SPENT or BUYING in self._at(at) else SELLER
        return [table for table, spec in self._schema.tables.items() if spec.trades == role]

    def _columns_at(self, at: int) -> list[str]:
        schema = self._schema
        if table := self._nouns.get(at):
            is_marker = any(schema.names_row_of(span, table) for span in self._spans[max(at - 1, 0) : at + 2])
            return [] if is_marker else [schema.tables[table].named]
        slots = (schema.of_words.get(name) for name, role in self._at(at).items() if role in (NAME, LIKE))
        return [
            slot
            for slot in slots
            if slot and schema.columns[slot].type == "name" and schema.columns[slot].takes
        ]

    def _measure(self, question: SalesQuestion, counting: int | None) -> str:
        schema = self._schema
        if self._at(question.at).get(SALES) in (SPENT, TAKINGS, None):
            return MONEY
        goods = [spec.named for spec in schema.tables.values() if spec.goods]
        is_named = any(self._with(*schema.columns[slot].takes) for slot in goods)
        is_counted = counting is not None and cues.HOW_MANY in self._at(counting)
        has_money = any(MONEY in spec.sales for spec in schema.tables.values())
        of_goods = is_named or question.groups == goods or bool(self._with(_UNIT))
        return UNITS if of_goods or is_counted or not has_money else MONEY
