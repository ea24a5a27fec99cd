"""Builds the SQL for a request from the domain's rules. Callers' values only ever travel as parameters."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from callframe.db.query.evidence import CellEvidence
from callframe.db.query.relatives import Relatives
from callframe.db.query.rules import (
    ANY_VALUE,
    COLUMN,
    WHOLE_COLUMN,
    Lookup,
    SlotRules,
    SqlFragment,
    SqlRules,
    When,
)
from callframe.db.query.summaries import MAX_ITEMS, summary_sql
from callframe.slu.columns.spec import AFTER, APIECE, CHECKED, EITHER, EXTREME, LEAST, NTH, ROW, SOME, SUMMARY
from callframe.slu.semantics.frames import ANY, SlotValue

OPERATORS = {"is": "=", "under": "<", "at_most": "<=", "over": ">", "at_least": ">="}
PARAMETER = re.compile(r"(?<![:\w]):(\w+)")
IF_JOINED = "if_joined"  # the kind of a value that is a condition only if the query has its table anyway
_TERM = re.compile(r"\{(\w+)\}")
_DAYS_IN_WEEK = 7
_IN_SUBQUERY = re.compile(r"\bIN\s*\(\s*SELECT\b", re.IGNORECASE)
_MAX_CHAIN = 20  # SQLite nests each term of a chain one level deeper, and refuses 1,000 levels


@dataclass(frozen=True)
class Query:
    """One SELECT statement, in parts."""

    lookup: str
    columns: tuple[str, ...]
    source: str  # from FROM to any GROUP BY
    ordering: str  # ORDER BY and LIMIT
    params: dict[str, Any]
    distinct: bool = False
    counts: bool = False  # it gives the number of rows, as the column `count`
    key: str | None = None  # where extra columns can repeat a row, the column that tells rows apart
    most: int | None = None  # how many rows were asked for; ties may give more

    @property
    def sql(self) -> str:
        return f"SELECT {'DISTINCT ' * self.distinct}{', '.join(self.columns)} {self.source}{self.ordering}"

    def for_counting(self) -> "Query":
        """As many rows, without the columns that the key decides: DISTINCT over those is most of the cost."""
        key, *others = self.columns
        if self.key and self.distinct:
            table = COLUMN.findall(key)[0][0]
            others = [name for name in others if not (bare := COLUMN.fullmatch(name)) or bare[1] != table]
        return replace(self, columns=(key, *others), ordering="")


class ExpandedSql(NamedTuple):
    """A fragment of `sql.yaml` with its terms written out."""

    sql: str
    has_subquery: bool  # it chooses rows by the result of another SELECT


class Inexpressible(Exception):
    """The rules have no SQL for this value in this request."""

    def __init__(self, fill: SlotValue) -> None:
        super().__init__(fill.slot)
        self.fill = fill


class QueryBuilder:
    def __init__(
        self, rules: SqlRules, backend: str = "sqlite", evidence: CellEvidence | None = None
    ) -> None:
        self.rules, self.evidence = rules, evidence or CellEvidence({}, {})
        self.backend = backend
        self.expanded = cache(self._expand)
        self._neighbours: dict[str, list[tuple[str, str]]] = {}
        for join in rules.joins:
            left, right = dict.fromkeys(table for table, _ in COLUMN.findall(join))
            self._neighbours.setdefault(left, []).append((right, join))
            self._neighbours.setdefault(right, []).append((left, join))
        self.routes = {name: self._routes_from(lookup) for name, lookup in rules.lookups.items()}

    def lookup_for(self, intent: str, fills: Sequence[SlotValue], table: str | None = None) -> str | None:
        """The first lookup that serves this intent with these slots."""
        lookups = (one for one in self.rules.lookups.items() if not table or one[1].table in (None, table))
        return next(
            (name for name, item in lookups if intent in item.intent and holds(item.when, fills)), None
        )

    def build(self, lookup: str, fills: Sequence[SlotValue], prefix: str = "") -> Query:
        """Raises Inexpressible, so that no part of a question is left out in silence."""
        return _Statement(self, lookup, fills, prefix).query()

    def undecided(self, lookup: str, fills: Sequence[SlotValue]) -> Query:
        """The rows of a plain table whose cells do not say whether they fit."""
        return _Statement(self, lookup, fills, "").undecided()

    def _expand(self, sql: str) -> ExpandedSql:
        sql = _TERM.sub(lambda match: self.rules.terms.get(match[1], match[0]).strip(), sql)
        return ExpandedSql(sql, bool(_IN_SUBQUERY.search(sql)))

    def _routes_from(self, lookup: Lookup) -> dict[str, list[str]]:
        """For each table, the shortest chain of joins that reaches it."""
        root = lookup.select[0].table
        routes: dict[str, list[str]] = {root: []}
        queue = deque([root])
        while queue:
            table = queue.popleft()
            for neighbour, join in self._neighbours.get(table, []):
                if neighbour not in routes and (lookup.tables is None or neighbour in lookup.tables):
                    kind = "LEFT JOIN" if neighbour in lookup.optional else "JOIN"
                    routes[neighbour] = [*routes[table], f"{kind} {neighbour} ON {join}"]
                    queue.append(neighbour)
        return routes


def holds(when: When, fills: Sequence[SlotValue]) -> bool:
    given = [fill for fill in fills if fill.value != ANY and not fill.negated]
    for slot, wanted in when.items():
        own = [fill for fill in given if fill.slot == slot]
        fits = (
            bool(own) == wanted if isinstance(wanted, bool) else any(wanted in (f.value, f.kind) for f in own)
        )
        if not fits:
            return False
    return True


class _Statement:
    """One query while it is being put together."""

    def __init__(self, builder: QueryBuilder, name: str, fills: Sequence[SlotValue], prefix: str) -> None:
        self._params: dict[str, Any] = {}
        self._names: dict[tuple[str, str], str] = {}  # so that a value said again gives the same SQL
        self._builder, self._name, self._routes, self._prefix = builder, name, builder.routes[name], prefix
        self._rules, self._lookup = builder.rules, builder.rules.lookups[name]
        self._all_fills = fills
        ignored = [*self._rules.ignore, *self._lookup.ignore, self._rules.top_slot, EITHER, CHECKED, AFTER]
        given = [fill for fill in fills if fill.value != ANY and fill.slot not in ignored]
        self._fills = [fill for fill in given if fill.kind != IF_JOINED]
        self._if_joined = [fill for fill in given if fill.kind == IF_JOINED]
        self._joins: dict[str, None] = {}
        self._relatives = Relatives(self._rules, builder.evidence.column_slots, self._lookup.select[0].table)

    def query(self) -> Query:
        ranked = [fill for fill in self._fills if fill.slot == self._rules.order_slot]
        plain = [fill for fill in self._fills if fill not in ranked and fill.slot != self._rules.count_slot]
        counted = next((fill for fill in self._fills if fill.slot == self._rules.count_slot), None)
        counts = counted is not None
        columns = self._applicable(self._lookup.select[:1] if counts else self._lookup.select)
        if not counts and not ranked and any(fill.slot == CHECKED for fill in self._all_fills):
            checked = [fill for fill in plain if fill.slot != self._rules.row_slot]
            plain = [fill for fill in plain if fill not in checked]
            tests = self._conditions(checked, self._rules.conditions, required=True)
            columns += [f"({' AND '.join(tests)}) AS {CHECKED}"] if tests else []
        conditions = self._applicable(self._lookup.where)
        conditions += self._conditions(plain, self._rules.conditions | self._lookup.conditions, required=True)
        extremes = [self._extreme(fill) for fill in ranked]
        for table, slots in self._rules.when_joined.items():
            if self._is_joined(table):
                conditions += self._conditions(
                    [fill for fill in plain if fill.slot in slots], slots, required=False
                )
        applying = [fill for fill in self._if_joined if self._has_table_of(fill)]
        conditions += self._conditions(applying, self._rules.conditions, required=False)
        source = self._tables()
        top = next((fill for fill in self._all_fills if fill.slot == self._rules.top_slot), None)
        ranking = None
        for function, column in extremes:
            if top and top.kind == APIECE:
                group = self._column(top.value, top)
                best = (
                    f"SELECT {group}, {function}({column}) FROM {source}{_where(conditions)} GROUP BY {group}"
                )
                conditions.append(f"({group}, {column}) IN ({best})")
            elif top and not ranking:
                ranking = column, "" if function == "MIN" else " DESC"
                known = _where([*conditions, f"{column} IS NOT NULL"])
                best = f"SELECT DISTINCT {column} FROM {source}{known} ORDER BY 1{ranking[1]}"
                place = self._bind(top, "value")
                limit = f"1 OFFSET {place} - 1" if top.kind == NTH else place
                conditions.append(f"{column} IN ({best} LIMIT {limit})")
            else:
                best = f"SELECT {function}({column}) FROM {source}{_where(conditions)}"
                conditions.append(f"{column} = ({best})")
        if top and top.kind in (NTH, APIECE):
            if counted or not extremes:
                raise Inexpressible(top)
            top = None
        if counted and counted.kind == SUMMARY:
            return self._summary(counted, source, conditions, None if extremes else top)
        columns, grouping, order = (
            ([self._count(counted, columns[0])], "", []) if counted else self._listing(columns, ranking)
        )
        ordering, most = self._order_by(order), top.value if top and ranking else None
        if top and ranking and not counts and not self._lookup.distinct:  # each row is one of those asked for
            ordering += f" LIMIT {self._bind(top, 'value')}"
        key = (
            COLUMN.findall(columns[0])[0][1].strip('"').lower() if self._lookup.extra and not counts else None
        )
        source = f"FROM {source}{_where(conditions)}{grouping}"
        distinct = self._lookup.distinct and not counts and not grouping
        return Query(self._name, tuple(columns), source, ordering, self._params, distinct, counts, key, most)

    def undecided(self) -> Query:
        fills = [fill for fill in self._fills if fill.slot in self._rules.conditions]
        tests = self._conditions(fills, self._rules.conditions | self._lookup.conditions, required=True)
        conditions = [*self._applicable(self._lookup.where), f"({_chain('AND', tests)}) IS NULL"]
        for test in tests:  # the same again for plain comparisons, in a form that can use an index
            if len(cells := {found[0] for found in COLUMN.finditer(test)}) == 1 and "CASE" not in test:
                conditions.append(f"({test} OR {cells.pop()} IS NULL)")
        columns, order = self._applicable(self._lookup.select), self._applicable(self._lookup.sort)
        source = f"FROM {self._tables()}{_where(conditions)}"
        return Query(self._name, tuple(columns), source, self._order_by(order), self._params)

    def _tables(self) -> str:
        return " ".join([self._lookup.select[0].table, *self._joins])

    def _order_by(self, keys: Sequence[str]) -> str:
        """Rows come in SQLite's order everywhere: an empty cell is less than any other."""
        if self._builder.backend == "postgresql":
            keys = [f"{key} NULLS {'LAST' if key.upper().endswith(' DESC') else 'FIRST'}" for key in keys]
        return f" ORDER BY {', '.join(keys)}" if keys else ""

    def _count(self, fill: SlotValue, identity: str) -> str:
        if fill.value in self._builder.evidence.column_slots:
            return f"COUNT(DISTINCT {self._column(fill.value, fill)}) AS count"
        return f"COUNT(DISTINCT {identity}) AS count" if self._lookup.distinct else "COUNT(*) AS count"

    def _summary(self, fill: SlotValue, tables: str, conditions: list[str], top: SlotValue | None) -> Query:
        slot, items = fill.value.get("by"), list[Any]()
        if (grouping := self._builder.evidence.columns.get(slot)) and grouping.joint:
            days = self._rules.codes["weekday"].values() if grouping.type == "weekday" else ()
            items = list(days) or self._builder.evidence.values_of(slot)
        if len(items) > MAX_ITEMS:
            raise Inexpressible(fill)
        listed = [self._bind(SlotValue(slot, slot, item), "value") for item in items]
        most = self._bind(top, "value") if top and "end" in fill.value else "1"
        if slot and self._relatives.hop(slot):
            joins = self._relatives.joins(slot)
            tables += "".join(f" {join}" for join in joins.values())
            self._routes = self._routes | {table: [] for table in joins}
        columns, source, order = summary_sql(
            fill.value, lambda slot: self._column(slot, fill), tables, conditions, listed, most
        )
        return Query(self._name, columns, source, self._order_by(order), self._params, counts=True)

    def _column(self, slot: str, fill: SlotValue) -> str:
        kinds = self._rules.conditions.get(slot, {})
        fragment = self._nearest(kinds.get(WHOLE_COLUMN) or kinds.get(ANY_VALUE, []))
        if fragment is None or not COLUMN.fullmatch(fragment.sql):
            raise Inexpressible(fill)
        return self._use(fragment)

    def _listing(
        self, columns: list[str], ranking: tuple[str, str] | None
    ) -> tuple[list[str], str, list[str]]:
        """The select list, any GROUP BY, and the keys to sort by. A ranking's column sorts first."""
        selected = {match[2]: column for column in columns if (match := COLUMN.fullmatch(column))}
        for name, choices in self._lookup.extra.items():
            if (fragment := self._nearest(choices)) and self._is_joined(fragment.table):
                columns = [*columns, f"{fragment.sql} AS {name}"]
                selected[name] = fragment.sql
        if ranking and self._lookup.distinct:  # which can be sorted only by what it selects
            columns = [*columns, f"{ranking[0]} AS ranked_by"]
        grouping = ""
        if self._lookup.tally:
            selected["count"] = f"COUNT(DISTINCT {self._lookup.tally.sql})"
            grouping = f" GROUP BY {', '.join(columns)}"
            columns = [*columns, f"{selected['count']} AS count"]
        keys = (key.partition(" ") for key in self._lookup.order)
        named = [selected[name] + space + way for name, space, way in keys if name in selected]
        first = ["".join(ranking)] if ranking else []
        return columns, grouping, first + (self._applicable(self._lookup.sort) or named)

    def _applicable(self, fragments: Iterable[SqlFragment]) -> list[str]:
        return [self._use(fragment) for fragment in fragments if holds(fragment.when, self._all_fills)]

    def _conditions(self, fills: list[SlotValue], slots: dict[str, SlotRules], required: bool) -> list[str]:
        groups = [fill.value["slots"] for fill in self._all_fills if fill.slot == EITHER]
        either = {slot: f"{EITHER} {number}" for number, slots in enumerate(groups) for slot in slots}
        alternatives: dict[str, list[str]] = {}
        conditions, with_subquery = list(self._relatives.conditions(fills, self._tests_on)), set()
        for fill in (fill for fill in fills if not self._relatives.hop(fill.slot)):
            condition = self._condition(fill, slots.get(fill.slot, {}))
            if condition is None:
                if required:
                    raise Inexpressible(fill)
                continue
            condition = self._builder.evidence.condition(
                fill, condition, lambda other: self._condition(other, slots.get(other.slot, {}))
            )
            bracketed, group = f"{'NOT ' * fill.negated}({condition})", either.get(fill.slot, fill.slot)
            if fill.slot not in either and (fill.negated or fill.joint or fill.relation != "is"):
                conditions.append(bracketed)
                continue
            alternatives.setdefault(group, []).append(bracketed if fill.slot in either else condition)
            fragment = self._fragment(fill, slots.get(fill.slot, {}))
            if fragment and self._builder.expanded(fragment.sql).has_subquery:
                with_subquery.add(group)
        return [
            self._any_of(tests, group in with_subquery) for group, tests in alternatives.items()
        ] + conditions

    def _tests_on(self, table: str, fills: list[SlotValue]) -> list[str]:
        """For a subquery, which shares this statement's parameters."""
        inner = copy(self)
        inner._routes = {table: []}
        inner._relatives = Relatives(self._rules, self._builder.evidence.column_slots, table)
        if compared := next((fill for fill in fills if fill.kind == ROW), None):
            raise Inexpressible(compared)
        return inner._conditions(fills, self._rules.conditions, required=True)

    def _best_relative(self, fill: SlotValue) -> str:
        """The cheapest product is sought among those of the suppliers that fit the rest of the request."""
        rules, columns = self._rules, self._builder.evidence.column_slots
        own = next(slot for slot, one in columns.items() if one.names_row and one.table == self._lookup.table)
        rest = [one for one in self._fills if one.kind != EXTREME and one.slot != rules.count_slot]
        rest = [replace(one, slot=own) if one.slot == rules.row_slot else one for one in rest]
        if any(one.slot not in columns or one.negated for one in rest):
            raise Inexpressible(fill)
        column = self._column(fill.slot, fill)
        table = COLUMN.findall(column)[0][0]
        best = f"{'MIN' if fill.value == LEAST else 'MAX'}({column})"
        return f"{column} = (SELECT {best} FROM {table}{_where(self._tests_on(table, rest))})"

    def _any_of(self, tests: list[str], has_subquery: bool) -> str:
        """SQLite takes every subquery for 25 rows, and without a hint would start from the wrong table."""
        hint = "unlikely" if has_subquery and self._builder.backend == "sqlite" else ""
        return f"{hint}({_chain('OR', tests)})"

    def _condition(self, fill: SlotValue, kinds: SlotRules) -> str | None:
        if fill.kind == ROW and (slot := self._rules.row_slot):
            named = SlotValue(slot, fill.value["kind"], fill.value["name"])
            column, row = self._column(fill.slot, fill), self._condition(named, self._rules.conditions[slot])
            edge, table = "MIN" if fill.relation == "under" else "MAX", self._lookup.select[0].table
            return f"{column} {OPERATORS[fill.relation]} (SELECT {edge}({column}) FROM {table} WHERE {row})"
        if fill.kind == EXTREME:
            return self._best_relative(fill)
        if fill.kind == SOME and SOME not in kinds:
            return f"{self._column(fill.slot, fill)} <> 0"
        if (compared := f"{fill.kind}_{fill.relation}") in kinds:  # the domain has SQL for this comparison
            fill = replace(fill, kind=compared, relation="is")
        fragment = self._fragment(fill, kinds)
        return self._compare(self._use(fragment), fill) if fragment else None

    def _fragment(self, fill: SlotValue, kinds: SlotRules) -> SqlFragment | None:
        # A table's cells are the user's text, and must not be taken for the name of a rule.
        is_cell = fill.slot in self._builder.evidence.column_slots
        keys = (fill.kind, ANY_VALUE) if is_cell else (str(fill.value), fill.kind, ANY_VALUE)
        return self._nearest(next((kinds[key] for key in keys if key in kinds), []))

    def _compare(self, sql: str, fill: SlotValue) -> str:
        """A bare column is compared in the way that suits the value. Other SQL is a whole condition."""
        if COLUMN.fullmatch(sql):
            if fill.kind == "time":
                wraps = fill.value["from"] > fill.value["to"]
                sql = f"{sql} >= :from OR {sql} <= :to" if wraps else f"{sql} BETWEEN :from AND :to"
            else:
                sql = f"{sql} {OPERATORS[fill.relation]} :{'date' if fill.kind == 'date' else 'value'}"
        elif fill.relation != "is":
            raise Inexpressible(fill)
        return PARAMETER.sub(lambda match: self._bind(fill, match[1]), sql)

    def _bind(self, fill: SlotValue, field: str) -> str:
        fields = dict(fill.value) if isinstance(fill.value, dict) else {"value": fill.value}
        if "weekday" in fields:
            fields["weekday_before"] = (fields["weekday"] - 2) % _DAYS_IN_WEEK + 1
            fields["weekday_after"] = fields["weekday"] % _DAYS_IN_WEEK + 1
        if field not in fields:
            raise Inexpressible(fill)
        value = self._rules.codes.get(field, {}).get(fields[field], fields[field])
        slot = re.sub(r"\W+", "_", fill.slot, flags=re.ASCII)
        name = base = f"{self._prefix}{slot}" + ("" if field == "value" else f"_{field}")
        name = self._names.get((base, repr(value)), name)
        while self._params.setdefault(name, value) != value:
            name = f"{base}_{len(self._params)}"
        self._names[base, repr(value)] = name
        return f":{name}"

    def _extreme(self, fill: SlotValue) -> tuple[str, str]:
        if fill.kind == EXTREME:
            ((end, slot),) = fill.value.items()
            return "MIN" if end == LEAST else "MAX", self._column(slot, fill)
        extreme = self._rules.extremes.get(str(fill.value))
        fragment = extreme and self._nearest(extreme.least or extreme.most)
        if not extreme or not fragment or fill.negated:
            raise Inexpressible(fill)
        return "MIN" if extreme.least else "MAX", self._use(fragment)

    def _nearest(self, choices: list[SqlFragment]) -> SqlFragment | None:
        """Of the fragments that apply, the first of those whose table is fewest joins away."""
        usable = [
            item for item in choices if item.table in self._routes and holds(item.when, self._all_fills)
        ]
        return min(usable, key=lambda fragment: len(self._routes[fragment.table]), default=None)

    def _use(self, fragment: SqlFragment) -> str:
        self._joins |= dict.fromkeys(self._routes[fragment.table])
        return self._builder.expanded(fragment.sql).sql

    def _has_table_of(self, fill: SlotValue) -> bool:
        fragment = self._fragment(fill, self._rules.conditions.get(fill.slot, {}))
        return fragment is not None and self._is_joined(fragment.table)

    def _is_joined(self, table: str) -> bool:
        return table in self._routes and all(join in self._joins for join in self._routes[table])


def _where(conditions: list[str]) -> str:
    return f" WHERE {_chain('AND', conditions)}" if conditions else ""


def _chain(operator: str, terms: list[str]) -> str:
    """Each term once. A long chain, such as the days of a year, is bracketed in parts."""
    terms = list(dict.fromkeys(terms))
    if len(terms) <= _MAX_CHAIN:
        return f" {operator} ".join(terms)
    parts = (terms[start : start + _MAX_CHAIN] for start in range(0, len(terms), _MAX_CHAIN))
    return _chain(operator, [f"({_chain(operator, part)})" for part in parts])
