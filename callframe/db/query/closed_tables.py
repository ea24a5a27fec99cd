"""Limits every statement to one caller's rows: each closed table is shadowed by a limited one of its name."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import Engine, inspect

OWNER_COLUMN = "_caller"  # in each closed table, the key of the record that the row belongs to
CALLER = "callframe_caller"  # the parameter

_GAP = r"(?:\s|--[^\n]*|/\*.*?\*/)*"
_OPENING = re.compile(rf"{_GAP}WITH\b(?P<recursive>{_GAP}RECURSIVE\b)?", re.IGNORECASE | re.DOTALL)
# What tells of a table's rows without naming it, or names it in a way that no shadow covers.
_BEHIND_TABLES = (
    r"\b(?:sqlite_stat\d|sqlite_dbpage|dbstat|pg_stat\w*|pg_class|\w+_to_xml\w*|dblink\w*)\b|\bU&\""
)


class ClosedTables:
    def __init__(self, engine: Engine, names: Sequence[str]) -> None:
        self.names, self.views = list(names), list[str]()  # views that read one, and so pass its shadow by
        if not names:
            return
        inspector, quoted = inspect(engine), engine.dialect.identifier_preparer.quote_identifier
        views = {name: inspector.get_view_definition(name) for name in inspector.get_view_names()}
        while more := [view for view in views if _naming([*names, *self.views]).search(views[view])]:
            self.views += more
            views = {view: sql for view, sql in views.items() if view not in more}
        self._named = _naming(names)
        schemas = _naming(inspector.get_schema_names()).pattern
        qualified = rf"{schemas}['\"`\]]?{_GAP}\.{_GAP}['\"`\[]?{self._named.pattern}"
        ways = [qualified, _BEHIND_TABLES, *([_naming(self.views).pattern] if self.views else [])]
        self._way_round = re.compile("|".join(ways), re.IGNORECASE | re.DOTALL)
        schema = quoted(str(engine.dialect.default_schema_name))

        def shadows(columns: str) -> str:
            source = f"SELECT {columns} FROM {schema}.%s WHERE {quoted(OWNER_COLUMN)} = :{CALLER}"
            return ", ".join(f"{quoted(name)} AS ({source % quoted(name)})" for name in names)

        self._shadows = shadows("*")
        self._with_rowid = shadows("*, rowid AS rowid") if engine.dialect.name == "sqlite" else self._shadows

    def are_in(self, sql: str) -> bool:
        """Whether the statement reads one. It is limited whatever this says."""
        return bool(self.names) and any(
            self._named.fullmatch(source)
            for source in re.findall(r'(?i)(?:\bFROM|\bJOIN|,)\s+"?(\w+)\b"?(?!\.)', sql)
        )

    def way_round(self, sql: str) -> str | None:
        found = self._way_round.search(sql)
        return found[0] if found else None

    def limited(self, sql: str) -> str:
        shadows = self._with_rowid if "rowid" in sql.lower() else self._shadows
        if own := _OPENING.match(sql):
            return f"WITH {'RECURSIVE ' * bool(own['recursive'])}{shadows}, {sql[own.end() :]}"
        return f"WITH {shadows} {sql}"


def _naming(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
