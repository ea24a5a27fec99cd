"""`sql.yaml`: where names come from, how tables join, and the SQL of each request and slot."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, field_validator, model_validator

from callframe.domain.files import Spec

COLUMN = re.compile(r'("[^"]+"|[A-Za-z_]\w*)\.("[^"]+"|[A-Za-z_]\w*)')
ANY_VALUE = "*"
WHOLE_COLUMN = "column"  # in a slot's conditions: what to rank or count, where "*" is not a bare column

When = dict[str, str | int | bool]  # slots that must be filled; `true` stands for any value


class SqlFragment(Spec):
    """A piece of SQL. Unless `table` says, it belongs to that of the first `table.column` in it."""

    sql: str
    table: str
    when: When = {}

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        fields = {"sql": given} if isinstance(given, str) else given
        if not isinstance(fields, dict) or not isinstance(fields.get("sql"), str):
            return fields
        first = COLUMN.search(fields["sql"])
        if not first and "table" not in fields:
            raise ValueError("name a column with its table, as in table.column")
        return {"table": first and first[1], **fields, "sql": " ".join(fields["sql"].split())}


def _as_list(given: Any) -> Any:
    return given if isinstance(given, list) else [given]


def _by_kind(given: Any) -> Any:
    return given if isinstance(given, dict) and "sql" not in given else {ANY_VALUE: given}


FragmentChoices = Annotated[list[SqlFragment], BeforeValidator(_as_list)]
SlotRules = Annotated[dict[str, FragmentChoices], BeforeValidator(_by_kind)]


class Extreme(Spec):
    least: FragmentChoices = []
    most: FragmentChoices = []


class Lookup(Spec):
    intent: Annotated[list[str], BeforeValidator(_as_list)] = []
    when: When = {}
    table: str | None = None  # it serves only requests for this table's rows
    select: list[SqlFragment]  # the first is the column that identifies a row
    order: list[str] = []  # names of selected columns
    sort: list[SqlFragment] = []  # in place of `order`: any columns, selected or not
    where: list[SqlFragment] = []
    extra: dict[str, FragmentChoices] = {}  # more columns, for when their table is part of the query anyway
    tally: SqlFragment | None = None  # counts this column's values for each row, as `count`
    tables: list[str] | None = None  # the only other tables that it may join
    optional: list[str] = []  # tables that a row may have nothing in
    ignore: list[str] = []  # slots that make no difference to this lookup
    conditions: dict[str, SlotRules] = {}  # in place of the general ones

    @property
    def distinct(self) -> bool:
        """Whether equal rows are given once. SQL cannot do that and sort by a column that is not selected."""
        return not self.sort


class SqlRules(Spec):
    names: dict[str, str] = {}
    joins: list[str] = []
    # From each table towards each of its relatives: its own column, and the next table's.
    relatives: dict[str, dict[str, tuple[str, str]]] = {}
    codes: dict[str, dict[int | str, int | str]] = {}  # a parameter's values, as the database writes them
    terms: dict[str, str] = {}  # SQL that fragments share, as {name}
    conditions: dict[str, SlotRules] = {}
    when_joined: dict[str, dict[str, SlotRules]] = {}
    order_slot: str = "order"  # the slot whose values name extremes
    count_slot: str = "count"  # the slot that asks how many rows there are
    row_slot: str | None = None  # the column that names a row, for "cheaper than the latte"
    top_slot: str = "top"  # the slot that asks for several of an extreme, as in "the three earliest"
    extremes: dict[str, Extreme] = {}
    ignore: list[str] = []  # slots that make no difference to any lookup
    lookups: dict[str, Lookup] = {}

    def knows(self, slot: str) -> bool:
        """Some condition is for this slot."""
        own = (lookup.conditions for lookup in self.lookups.values())
        return any(slot in conditions for conditions in (self.conditions, *self.when_joined.values(), *own))

    @field_validator("joins")
    @classmethod
    def _join_two_tables(cls, joins: list[str]) -> list[str]:
        for join in joins:
            if len({table for table, _ in COLUMN.findall(join)}) != 2:
                raise ValueError(f"{join!r} must compare columns of two tables")
        return joins
