"""Conditions on the rows of other tables. Each is a subquery, so no row comes twice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from callframe.db.query.rules import COLUMN, SqlRules
from callframe.slu.columns.spec import ColumnSlot
from callframe.slu.semantics.frames import SlotValue

TestsOn = Callable[[str, list[SlotValue]], list[str]]  # the conditions that some values make on a table


class Relatives:
    """Those of one table."""

    def __init__(self, rules: SqlRules, columns: Mapping[str, ColumnSlot], table: str) -> None:
        self._rules, self._columns, self._hops = rules, columns, rules.relatives.get(table, {})

    def hop(self, slot: str) -> tuple[str, str] | None:
        """The first step towards a relative's slot: this table's column, and the next table's."""
        column = self._columns.get(slot)
        if not self._hops or not column or not column.table:
            return None
        return self._hops.get(next(iter(self._rules.conditions[slot].values()))[0].table)

    def joins(self, slot: str) -> dict[str, str]:
        """By table, those on the way to a relative's slot. Only grouping by it needs them."""
        if not (hop := self.hop(slot)):
            return {}
        table = COLUMN.findall(hop[1])[0][0]
        return {table: f"JOIN {table} ON {' = '.join(hop)}"} | Relatives(
            self._rules, self._columns, table
        ).joins(slot)

    def conditions(self, fills: Sequence[SlotValue], tests_on: TestsOn) -> Iterator[str]:
        """Values that are reached the same way must fit one and the same row."""
        together: dict[tuple[str, str], list[SlotValue]] = {}
        for fill in fills:
            if hop := self.hop(fill.slot):
                column = self._columns[fill.slot]
                is_of_all = column.type == "name" or (fill.joint and column.type in ("number", "flag"))
                if is_of_all and fill.negated:  # no relative may have it
                    yield f"NOT {_exists(hop, [replace(fill, negated=False)], tests_on)}"
                else:
                    together.setdefault(hop, []).append(fill)
        for hop, group in together.items():
            each = [fill for fill in group if self._needs_own_row(fill)]
            shared = [fill for fill in group if fill not in each]
            for own in [[replace(fill, joint=False)] for fill in each] or [[]]:
                yield _exists(hop, [*shared, *own], tests_on)

    def _needs_own_row(self, fill: SlotValue) -> bool:
        """No one product is both seafood and a beverage."""
        column = self._columns[fill.slot]
        return fill.joint and column.type == "name" and not column.joint and fill.kind != column.parts


def _exists(hop: tuple[str, str], fills: list[SlotValue], tests_on: TestsOn) -> str:
    """True, false, or null where the relatives' cells do not say."""
    near, far = hop
    table = COLUMN.findall(far)[0][0]
    test = " AND ".join(tests_on(table, fills))
    rows = f"SELECT {far} FROM {table} WHERE {far} IS NOT NULL AND ({test})"
    return f"({near} IN ({rows}) OR ({near} IN ({rows} IS NULL) AND NULL))"
