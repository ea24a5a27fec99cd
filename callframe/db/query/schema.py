"""Checks at start-up that a database has what a domain's SQL needs, so that no caller finds out later."""

from collections.abc import Iterator

from callframe.db.query.builder import PARAMETER, QueryBuilder
from callframe.db.query.database import Database, QueryError
from callframe.db.query.rules import COLUMN, SlotRules, SqlFragment
from callframe.domain.files import KeyPath, mistake
from callframe.domain.folder import Folder


def check_schema(folder: Folder, builder: QueryBuilder, database: Database) -> None:
    for keys, sql in _probes(builder):
        try:
            database.rows(f"{PARAMETER.sub('NULL', builder.expanded(sql).sql)} WHERE 1 = 0")
        except QueryError as error:
            problem = f"the database {database.name} does not fit this domain: {error}"
            raise mistake(folder.shared_files("sql.yaml"), keys, problem) from error


def _probes(builder: QueryBuilder) -> Iterator[tuple[KeyPath, str]]:
    rules = builder.rules
    for number, join in enumerate(rules.joins):
        tables = dict.fromkeys(table for table, _ in COLUMN.findall(join))
        yield ["joins", number], f"SELECT {join} FROM {', '.join(tables)}"
    yield from _slot_probes(["conditions"], rules.conditions)
    for table, slots in rules.when_joined.items():
        yield from _slot_probes(["when_joined", table], slots)
    for name, extreme in rules.extremes.items():
        yield from _fragment_probes(["extremes", name], extreme.least + extreme.most)
    for name, lookup in rules.lookups.items():
        others = [fragment for choices in lookup.extra.values() for fragment in choices]
        others += [lookup.tally] if lookup.tally else []
        yield from _fragment_probes(["lookups", name], lookup.select + lookup.where + lookup.sort + others)
        yield from _slot_probes(["lookups", name, "conditions"], lookup.conditions)


def _slot_probes(keys: KeyPath, slots: dict[str, SlotRules]) -> Iterator[tuple[KeyPath, str]]:
    for slot, kinds in slots.items():
        for kind, choices in kinds.items():
            yield from _fragment_probes([*keys, slot, kind], choices)


def _fragment_probes(keys: KeyPath, fragments: list[SqlFragment]) -> Iterator[tuple[KeyPath, str]]:
    if fragments:
        tables = dict.fromkeys(fragment.table for fragment in fragments)
        yield keys, f"SELECT {', '.join(fragment.sql for fragment in fragments)} FROM {', '.join(tables)}"
