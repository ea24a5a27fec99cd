"""Derives the menu of an order form from its tables of items and options."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from callframe.domain.cell_notation import notation
from callframe.domain.files import Spec, mistake, read_spec
from callframe.domain.folder import LINE_FILE, PARTS
from callframe.domain.line_file import LineFile
from callframe.errors import DomainError
from callframe.tables.deriving.copies import csv_text, replace_text
from callframe.tables.deriving.forms import Form
from callframe.tables.deriving.inference import InferredColumn, is_serving
from callframe.tables.deriving.plan import TablePlan
from callframe.tables.deriving.templates import template, write_part
from callframe.tables.deriving.vocabulary import TEMPLATES, finds, header_words, read_vocabulary

PART = "taking_orders"
PRICED = "_priced"  # the group of the versions that are columns of prices, which has no name to say
MAX_ROWS = 1000  # of each table; every turn of an order reads them all


class MenuHeaders(Spec):
    price: str
    available: str
    sort: str
    goes_with: str


@dataclass(frozen=True)
class _Table:
    plan: TablePlan

    def cells(self, column: InferredColumn | None) -> list[Any]:
        if column is None:
            return [None] * len(self.plan.rows)
        return [values[self.plan.columns.index(column)] for _, values in self.plan.rows]

    def columns(self, *kinds: str) -> list[InferredColumn]:
        return [one for one in self.plan.columns if one.kind in kinds and one.header != self.plan.name.header]

    def first(self, pattern: str, *kinds: str) -> InferredColumn | None:
        return next((one for one in self.columns(*kinds) if finds(pattern, one.header)), None)


def write_order(
    target: Path, root: Path, forms: list[Form], line: LineFile, plans: Mapping[str, TablePlan], language: str
) -> None:
    orders = [form for form in forms if form.entry.items]
    for form in orders[1:]:
        raise mistake([root / LINE_FILE], ["collect", form.key], "only one form of a line can have `items`")
    for form in orders:
        menu, data = _MenuReader(root, form, plans, language), target / PARTS / PART / "data"
        items = list(menu.items())
        options = list(menu.options(items))
        replace_text(data / "_menu_items.csv", csv_text([_ITEM_HEADER, *items]))
        replace_text(data / "_menu_options.csv", csv_text([_OPTION_HEADER, *options]))
        versions = {value: None for row in items for value in json.loads(row[3]).values()}
        replace_text(data / "_menu_versions.csv", csv_text([["version"], *([one] for one in versions)]))
        replace_text(data / "schema.sql", template(f"{PART}/data/schema.sql.jinja").render())
        facts = {"form": form, "unit": menu.unit, "sample": items[0][0], "line": line, "priced": PRICED}
        write_part(target, PART, language, facts)


_ITEM_HEADER = ["item", "plural", "sort", "version", "price", "available"]
_OPTION_HEADER = ["option", "option_group", "goes_with", "price", "available", "required"]


class _MenuReader:
    def __init__(self, root: Path, form: Form, plans: Mapping[str, TablePlan], language: str) -> None:
        self._paths, self._form, self._plans = [root / LINE_FILE], form, plans
        self._headers = read_spec([TEMPLATES / PART / language / "headers.yaml"], MenuHeaders)
        self._words = read_vocabulary(language)
        self._variants = self._words.variants
        self._items = self._table("items", str(form.entry.items))
        self._prices = self._price_columns(self._items)
        facets = (
            one for one in self._items.plan.facets if self._prices and one.header == self._prices[0].header
        )
        self.unit = next((facet.said_unit for facet in facets), None) or ""

    def items(self) -> Iterator[list[Any]]:
        """Several columns of prices, such as Small and Large, are versions too."""
        table, versions = self._items, self._version_columns()
        sort = table.first(self._headers.sort, "category")
        sorts, available = table.cells(None if sort in versions else sort), self._available(table)
        cells = {" ".join(header_words(one.header)): table.cells(one) for one in versions}
        prices = {self._label(one): table.cells(one) for one in self._prices}
        for place, name in enumerate(table.plan.row_names):
            version = {group: str(own[place]) for group, own in cells.items() if own[place] is not None}
            priced = {label: own[place] for label, own in prices.items() if own[place] is not None}
            plural = (
                name if self._variants.singular(name.lower()) != name.lower() else self._variants.plural(name)
            )
            for label, price in (priced or {"": None}).items() if name else ():
                whole = version | ({PRICED: label} if len(priced) > 1 else {})
                yield [name, plural, sorts[place], json.dumps(whole), price, available[place]]

    def options(self, items: list[list[Any]]) -> Iterator[list[Any]]:
        entry = self._form.entry
        if not entry.options:
            return
        table, required = self._table("options", entry.options), set(map(str.casefold, entry.required))
        goes_with = table.first(self._headers.goes_with, "category", "list", "text")
        groups = [str(cell or "") for cell in table.cells(table.first(self._headers.sort, "category"))]
        if unknown := required - set(map(str.casefold, groups)):
            raise self._mistake("required", f"no option of {entry.options} is in the group {min(unknown)!r}")
        prices, available = table.cells(next(iter(table.columns("money")), None)), self._available(table)
        for place, (name, said) in enumerate(zip(table.plan.row_names, table.cells(goes_with), strict=True)):
            fitting, group = self._items_meant(name, str(said or ""), items), groups[place]
            if name:
                is_required = int(group.casefold() in required)
                yield [name, group, json.dumps(fitting), prices[place], available[place], is_required]

    def _items_meant(self, option: str, said: str, items: list[list[Any]]) -> list[str]:
        """By their names or sorts. None stands for all."""
        meant: list[str] = []
        for wanted in filter(None, map(str.strip, said.replace(";", ",").split(","))):
            key = self._variants.singular(wanted.lower())
            named = [
                row[0]
                for row in items
                if key in (self._variants.singular(str(one).lower()) for one in row[:3])
            ]
            if not named:
                raise self._mistake(
                    "options", f"{option} goes with {wanted!r}, which is no item or sort of item"
                )
            meant += named
        return list(dict.fromkeys(meant))

    def _version_columns(self) -> list[InferredColumn]:
        """The fewest that tell apart the rows of one name."""
        table, chosen = self._items, list[InferredColumn]()

        def distinct(columns: list[InferredColumn]) -> int:
            return len(set(zip(table.plan.row_names, *map(table.cells, columns), strict=True)))

        for column in table.columns("category", "code", "number"):
            if distinct([*chosen, column]) > distinct(chosen) and not finds(
                self._headers.available, column.header
            ):
                chosen.append(column)
        if distinct([*chosen, *self._prices]) > distinct(chosen):
            raise self._mistake(
                "items", "two rows have one name and different prices: add a column such as Size"
            )
        return chosen

    def _price_columns(self, table: _Table) -> list[InferredColumn]:
        money = table.columns("money")
        if not money and (sized := [one for one in table.columns("number") if is_serving(one, self._words)]):
            raise self._mistake(
                "items",
                f"if {sized[0].header} and the like are prices, give those columns the kind `money`"
                ", and otherwise hide them",
            )
        return [one for one in money if not self._label(one)][:1] or money

    def _label(self, column: InferredColumn) -> str:
        return " ".join(word for word in header_words(column.header) if not finds(self._headers.price, word))

    def _available(self, table: _Table) -> list[int]:
        """An empty cell does not say that it is off."""
        cells = table.cells(table.first(self._headers.available, "flag", "number"))
        return [
            int(cell is None or cell == notation().yes[0] or (not isinstance(cell, str) and cell > 0))
            for cell in cells
        ]

    def _table(self, key: str, name: str) -> _Table:
        plan = self._plans.get(name)
        if plan is None or plan.private:
            public = ", ".join(name for name, one in self._plans.items() if not one.private) or "none"
            raise self._mistake(key, f"there is no open table {name!r}: the line has {public}")
        if not 0 < sum(map(bool, plan.row_names)) <= MAX_ROWS:
            raise self._mistake(key, f"{name} needs from 1 to {MAX_ROWS:,} named rows")
        return _Table(plan)

    def _mistake(self, key: str, problem: str) -> DomainError:
        return mistake(self._paths, ["collect", self._form.key, key], problem)
