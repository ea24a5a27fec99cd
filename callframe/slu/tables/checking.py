"""Refuses the parts of a reading that one table's rows cannot answer, so that none is lost in silence."""

from collections.abc import Mapping

from callframe.slu.columns import cues
from callframe.slu.columns.clause import ColumnClause
from callframe.slu.columns.conditions import opens_with_whether
from callframe.slu.columns.spec import (
    AMOUNT,
    ASK,
    ASKED,
    AVERAGE,
    CHECKED,
    COUNT,
    COUNTED,
    EITHER,
    EXTREME,
    MAX_PLAIN_COUNT,
    NONE,
    SOME,
    SUMMARY,
    TOP,
    VERB,
)
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import NOT, OR, Mention
from callframe.slu.semantics.patterns import ARTICLE
from callframe.slu.tables.spec import BOUGHT, DEALS, HOLDER, OF_ALL
from callframe.slu.tables.views import TableSchema


class RelativesCheck:
    def __init__(
        self, schema: TableSchema, table: str, clause: ColumnClause, nouns: Mapping[int, str]
    ) -> None:
        self._schema, self._table, self._clause, self._nouns = schema, table, clause, nouns
        self._relatives = schema.tables[table].relatives
        self.refused: set[int] = set()  # positions
        self.is_unserved = False  # a condition, a count or a rank is among them

    @property
    def conditions(self) -> list[Mention]:
        """Those on the rows of other tables."""
        return [item for item in self._clause.mentions if self._is_foreign(_column_of(item))]

    @property
    def steps(self) -> int:
        """How many tables lie on the ways to its conditions."""
        return sum(len(self._way(item)) for item in self.conditions)

    def run(self, head: int | None, holder: int | None) -> None:
        """`head` is where the rows that are asked for are named, and `holder` what they are said to be in."""
        clause = self._clause
        self._check_flags()
        for item in list(clause.mentions):
            is_served = (
                item.slot in self._schema.columns
                or self._ranks_relatives(item)
                or self._groups_by_relative(item)
            )
            if not is_served and any(map(self._is_foreign, _slots_in(item))):
                self._refuse(
                    item,
                    *(at for at in range(len(clause.spans)) if item.slot == EITHER and clause.has(at, OR)),
                )
        for item in self.conditions:
            if item.kind == UNKNOWN:
                self._refuse(item)
        for item in [item for item in clause.valued.values() if self._counts_relatives(item)]:
            self._refuse(item)
        for item in self._to_many():
            self._settle_denial(item)
            if self._is_far_fetched(item):
                item.standing = "guess"
        self._refuse_narrowed_tallies()
        for item in [item for item in clause.mentions if item.slot == COUNTED and self._miscounts(item)]:
            self._refuse(item)
        for at, table in self._nouns.items():
            if table != self._table and at != holder:
                self._explain_noun(at, table, at == head)
        clause.mentions[:] = [item for item in clause.mentions if not self._only_leads_on(item, head)]
        self._want_in_stock()

    def _check_flags(self) -> None:
        """ "Is that wine organic" is a yes or a no, though it is the winery that has the column."""
        clause, named = self._clause, self._clause.named_rows()
        for item in [item for item in clause.mentions if item.slot == ASKED and self._is_foreign(item.value)]:
            if (
                clause.columns[item.value].type == "flag"
                and named
                and opens_with_whether(clause, named[0].position)
            ):
                item.slot, item.kind, item.value = item.value, SOME, SOME
                if all(other.slot != CHECKED for other in clause.mentions):
                    clause.mentions.append(Mention(CHECKED, CHECKED, CHECKED, item.position, "", "whether"))

    def _is_far_fetched(self, item: Mention) -> bool:
        """ "Employees in London" are not those who sent an order there. But doctors are at their clinics."""
        clause, schema, way = self._clause, self._schema, self._way(item)
        column = schema.columns[item.slot]
        if not column.proper or column.names_row or column.points_to or schema.tables[way[-1]].premises:
            return False
        doing = (table for span in clause.spans for table in schema.speaking_of(span, VERB))
        is_spoken_of = not {*self._nouns.values(), *doing}.isdisjoint(way) or any(
            item.slot in clause.roles(at) and not clause.has(at, HOLDER) and not clause.roles(at, ASK)
            for at in range(len(clause.spans))
        )
        return not is_spoken_of

    def _want_in_stock(self) -> None:
        """A shop that has run out of lavender does not have it."""
        clause = self._clause
        spoken = {slot for item in clause.mentions for slot in (item.slot, *_slots_in(item))}
        for item in [item for item in clause.valued.values() if item in clause.mentions and not item.negated]:
            for table in [self._table] if item in clause.named_rows() else self._way(item):
                if (stock := self._schema.stock_of(table)) and stock not in spoken:
                    spoken.add(stock)
                    clause.mentions.append(Mention(stock, SOME, SOME, item.position, "", "in stock"))

    def _ranks_relatives(self, item: Mention) -> bool:
        """As "the cheapest product" does. "The three cheapest" and "the next" are not served so."""
        others = (other.slot for other in self._clause.mentions if other is not item)
        return item.slot == EXTREME and item.relation == "is" and {TOP, EXTREME}.isdisjoint(others)

    def _counts_relatives(self, item: Mention) -> bool:
        """In "fewer than two mysteries", two is no price and no stock."""
        clause, following = self._clause, self._clause.valued.get(item.position + 1)
        if item.kind != "number" or not following or not self._way(following):
            return False
        has_unit = clause.has(item.position, *(set(clause.columns[item.slot].takes) - {AMOUNT}))
        is_small = not has_unit and item.value <= MAX_PLAIN_COUNT
        return is_small and clause.columns[following.slot].type == "name"

    def _groups_by_relative(self, item: Mention) -> bool:
        """Only where no row would count twice for one group."""
        if item.kind != SUMMARY or [slot for slot in _slots_in(item) if self._is_foreign(slot)] != [
            item.value.get("by")
        ]:
            return False
        column = self._schema.columns[item.value["by"]]
        relative = self._relatives[str(column.table)]
        return not relative.many or (relative.paired and column.names_row)

    def _miscounts(self, item: Mention) -> bool:
        """It counts other rows than those asked for, or gives one figure where each was to have its own."""
        clause, summary = self._clause, item.value if item.kind == SUMMARY else {"figure": COUNT}
        column = None if item.kind == SUMMARY else self._schema.columns.get(item.value)
        is_count, counted = summary["figure"] == COUNT, column.points_to if column else self._table
        by = self._schema.columns.get(summary.get("by", ""))
        if (
            by
            and by.points_to
            and self._schema.tables[by.points_to].numbered
            and summary["figure"] == AVERAGE
        ):
            return "end" not in summary  # "on average per order" is one figure, and not that of the lines
        for at, table in self._nouns.items():
            is_rank = clause.has(at - 1, cues.DEGREE) and "end" in summary
            if is_count and table != counted and (is_rank or clause.has(at - 1, cues.HOW_MANY)):
                return True
            is_each = clause.has(at - 1, cues.APIECE) and at + 1 not in clause.valued
            if is_each and "by" not in summary and (is_count or table != self._table):
                return True
        return False

    def _is_foreign(self, slot: object) -> bool:
        return (
            isinstance(slot, str)
            and slot in self._schema.columns
            and self._schema.table_of(slot) != self._table
        )

    def _way(self, item: Mention) -> list[str]:
        column = self._schema.columns.get(item.slot)
        if column and column.points_to:
            return [column.points_to]
        slot = _column_of(item)
        return self._relatives[self._schema.table_of(slot)].way if self._is_foreign(slot) else []

    def _to_many(self) -> list[Mention]:
        valued = (item for item in self.conditions if item.slot != EXTREME)
        return [item for item in valued if self._relatives[self._schema.table_of(item.slot)].many]

    def _refuse(self, item: Mention, *positions: int) -> None:
        self._clause.mentions[:] = [other for other in self._clause.mentions if other is not item]
        self.is_unserved |= item.slot != ASKED and item.kind != UNKNOWN
        self.refused.update(positions if item.slot == EITHER else (item.position, *positions))

    def _settle_denial(self, item: Mention) -> None:
        """ "With no products in stock" is about all of them, and "with products not in stock" about one.

        A name can be denied only in the first way, so "with products that are not seafood" is refused.
        """
        clause = self._clause
        start = max((at for at in clause.valued if at < item.position), default=0)
        deniers = [at for at in range(start + 1, item.position) if clause.has(at, NOT, cues.LACKING)]
        if not deniers:
            return
        is_inner = any(at < deniers[-1] and table in self._way(item) for at, table in self._nouns.items())
        kind = self._schema.columns[item.slot].type
        is_name, alike = kind == "name", [other.slot == item.slot for other in self._to_many()]
        lacks = clause.spans[item.position].meanings.get(clause.columns[item.slot].words or "") == NONE
        is_figure = kind in ("number", "flag") and len(alike) == 1 and not lacks
        if (is_name or is_figure) and not is_inner and all(alike):
            item.negated, item.rule = True, item.rule if is_name else OF_ALL
            clause.used.update(deniers)
        elif is_name or not is_inner:
            self._refuse(item, *deniers)

    def _refuse_narrowed_tallies(self) -> None:
        """A count of all of a row's products does not say which row has the most seafood."""
        for item in list(self._clause.mentions):
            columns = (self._schema.columns.get(slot) for slot in (item.slot, *_slots_in(item)))
            counted = {column.counts for column in columns if column and column.counts}
            if any(counted.intersection(self._way(other)) for other in self.conditions):
                self._refuse(item)

    def _explain_noun(self, at: int, table: str, is_head: bool) -> None:
        clause = self._clause
        told = [item for item in clause.mentions if item.position == at and item.slot in (ASKED, COUNTED)]
        grouped = (
            self._schema.columns.get(one.value.get("by")) for one in clause.mentions if one.kind == SUMMARY
        )
        is_told = bool(told) or any(
            one and table == (one.points_to or (one.names_row and one.table)) for one in grouped
        )
        leads_on = any(table in self._way(item) for item in clause.mentions)
        if is_head:
            self.refused |= set() if is_told else {at}
        elif (
            clause.has(at - 1, cues.OF)
            and table == self._schema.tables[self._table].contents
            and clause.has(at - 2, cues.NOUN)
        ):
            clause.used.add(at)  # "classes of car"
        elif not leads_on and at not in clause.used and not self._is_own_name(table):
            before = clause.beside(at, -1, (ARTICLE,))
            deniers = [
                place for place in clause.leading(at) if place and clause.has(place, NOT, cues.LACKING)
            ]
            is_done = clause.has(before, DEALS)  # "placed an order"
            has_some = deniers or is_done or clause.has(before, cues.WITH) or clause.has(at, BOUGHT)
            if table in self._relatives and has_some:
                item = Mention(
                    self._schema.tables[table].named, SOME, SOME, at, clause.spans[at].text, "has some"
                )
                item.negated = bool(deniers)
                clause.mentions.append(item)
                clause.used.update([at, *deniers])
            else:
                self.refused.add(at)

    def _is_own_name(self, table: str) -> bool:
        return self._schema.columns[self._schema.tables[self._table].named].points_to == table

    def _only_leads_on(self, item: Mention, head: int | None) -> bool:
        """In "products from suppliers in Spain", nobody asks who the supplier is."""
        column = self._schema.columns.get(item.value) if item.slot == ASKED else None
        is_on_the_way = column and any(column.points_to in self._way(other) for other in self.conditions)
        return bool(is_on_the_way) and item.position != head and item.position in self._nouns


def _column_of(item: Mention) -> str:
    return str(next(iter(item.value.values()))) if item.slot == EXTREME else item.slot


def _slots_in(item: Mention) -> list[str]:
    """The columns that a question is about."""
    values = item.value.values() if isinstance(item.value, dict) else [item.value]
    named = (one for value in values for one in (value if isinstance(value, list) else [value]))
    return [one for one in named if isinstance(one, str)]
