"""What `new` writes in line.yaml for several tables: a line for each, with what cannot be inferred again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from callframe.domain.cell_notation import CellStyle
from callframe.domain.line_file import HIDDEN, IdentifyEntry
from callframe.errors import CallframeError
from callframe.tables.deriving.line_plan import LineTable
from callframe.tables.deriving.links import stated_form
from callframe.tables.deriving.own_rows import plan_for_callers
from callframe.tables.deriving.plan import OwnerChoices
from callframe.tables.deriving.relation_words import is_named, read_relations
from callframe.tables.deriving.sources import SourceSheet, find_table
from callframe.tables.deriving.vocabulary import TableVocabulary
from callframe.tables.reading.grid import Sheet, column_key


class NewTables:
    def __init__(
        self,
        sources: Mapping[str, SourceSheet],
        style: CellStyle,
        choices: OwnerChoices,
        vocabulary: TableVocabulary,
        identify: IdentifyEntry | None,
        apart: Collection[str],
    ) -> None:
        self._sources, self._vocabulary = sources, vocabulary
        self._opened = [find_table(name, list(sources)) for name in choices.opened]
        sheets = {name: source.sheet for name, source in sources.items()}
        self.choices = _shared_out(choices, sheets)
        tables = {
            name: LineTable(sheet, style, self.choices[name], name in self._opened or None)
            for name, sheet in sheets.items()
        }
        self.plan = plan_for_callers(tables, vocabulary, identify, apart)

    def in_order(self, named: bool) -> list[str]:
        """The first is the one that a question is about if nothing in it says. Closed ones come last."""
        plan, sorts = self.plan, read_relations(self._vocabulary.language).sorts

        def rank(name: str) -> tuple[int, ...]:
            table = plan.tables.get(name)
            if not table or named:
                return name in plan.closed, not table
            is_record = table.name.kind == "code" or bool(table.name.header in plan.named_links.values())
            has_price = any(facet.kind == "money" for facet in table.facets)
            ranks = (is_record, is_named(sorts, table.nouns[0]), not has_price, -len(table.facets))
            return name in plan.closed, False, *(ranks if self._sources[name].of_database else ())

        return sorted(self._sources, key=rank)

    def entry(self, name: str) -> dict[str, Any]:
        plan, choices = self.plan, self.choices[name]
        links = (stated_form(link, plan.sheets) for link in plan.links if link.table == name)
        asked = set(map(column_key, [*choices.include, *choices.kinds]))
        columns: dict[str, Any] = dict.fromkeys(choices.exclude, HIDDEN)
        for column in plan.plans[name].columns if name in plan.plans else ():
            if column_key(column.header) in asked:
                columns[column.header] = (
                    {"kind": column.kind, "public": True} if column.public else column.kind
                )
        keys = {"row": choices.noun, "name_column": choices.name, "links": dict(links), "columns": columns}
        is_stated = name in plan.closed or name in self._opened
        return ({"open": name not in plan.closed} if is_stated else {}) | {
            key: value for key, value in keys.items() if value
        }


def _shared_out(choices: OwnerChoices, sheets: Mapping[str, Sheet]) -> dict[str, OwnerChoices]:
    """A column is `TABLE.COLUMN`, or else that of every table which has it. The noun is the first table's."""

    def found(given: str) -> dict[str, str]:
        table, _, header = given.partition(".")
        own = {
            name: sheet.find(header)
            for name, sheet in sheets.items()
            if column_key(name) == column_key(table)
        }
        headers = {name: sheet.find(given) or own.get(name) for name, sheet in sheets.items()}
        if not any(headers.values()):
            raise CallframeError(f"no table has a column {given!r}")
        return {name: header for name, header in headers.items() if header}

    def of(name: str, given: Sequence[str]) -> list[str]:
        return [found(one)[name] for one in given if name in found(one)]

    shared = {
        name: OwnerChoices(
            name=next(iter(of(name, [choices.name] if choices.name else [])), None),
            include=of(name, choices.include),
            exclude=of(name, choices.exclude),
            kinds={header: kind for given, kind in choices.kinds.items() for header in of(name, [given])},
        )
        for name in sheets
    }
    first = next(iter(shared))
    return shared | {first: replace(shared[first], noun=choices.noun)}
